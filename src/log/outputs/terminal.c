#include "log/outputs/terminal.h"

#include "format/integers.h"
#include "log/outputs/output.h"
#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define DESCRIPTORS "/proc/thread-self/fd/"

/* Growing the table takes milliseconds, which must not pass while we hold a low number. */
static void make_room_for_a_high_copy(int fd)
{
	int copy = fcntl(fd, F_DUPFD_CLOEXEC, TGPI_LOWEST_DESCRIPTOR);

	if (copy >= 0)
		close(copy);
}

struct tgpi_descriptor tgpi_terminal_reopen(int fd)
{
	char path[sizeof(DESCRIPTORS) + 32];
	struct tgpi_descriptor own = { .fd = -1 };
	unsigned int device, other;

	/* Only the master of a pseudoterminal has a number, and opening it makes a new one. */
	if (!isatty(fd) || ioctl(fd, TIOCGDEV, &device) < 0 || ioctl(fd, TIOCGPTN, &other) == 0)
		return own;
	*tgpi_write_signed(stpcpy(path, DESCRIPTORS), fd) = '\0';
	make_room_for_a_high_copy(fd);

	int opened = open(path, O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);

	/* /dev/tty and /dev/console may stand for another terminal by now. */
	if (tgpi_descriptor_adopt(opened, TGPI_LOWEST_DESCRIPTOR, &own) == 0 &&
	    (ioctl(own.fd, TIOCGDEV, &other) < 0 || other != device))
		tgpi_descriptor_close(&own);
	return own;
}
