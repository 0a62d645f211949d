#include "log/outputs/terminal.h"

#include "format/integers.h"
#include "log/outputs/output.h"
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define DESCRIPTORS "/proc/thread-self/fd/"

/* Growing the table takes milliseconds, which must not pass while we hold a low number. */
static void make_room_for_a_high_copy(int fd)
{
	int copy = fcntl(fd, F_DUPFD_CLOEXEC, TGPI_LOWEST_DESCRIPTOR);

	if (copy >= 0)
		close(copy);
}

/* Not ioctl(), whose request is signed in musl and unsigned in glibc. */
static bool ask(int fd, unsigned long request, unsigned int *answer)
{
	return syscall(SYS_ioctl, fd, request, answer) == 0;
}

struct tgpi_descriptor tgpi_terminal_reopen(int fd)
{
	char path[sizeof(DESCRIPTORS) + 32];
	struct tgpi_descriptor own = { .fd = -1 };
	unsigned int device, other;

	/* Only the master of a pseudoterminal has a number, and opening it makes a new one. */
	if (!isatty(fd) || !ask(fd, TIOCGDEV, &device) || ask(fd, TIOCGPTN, &other))
		return own;
	*tgpi_write_signed(stpcpy(path, DESCRIPTORS), fd) = '\0';
	make_room_for_a_high_copy(fd);

	int opened = open(path, O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);

	/* /dev/tty and /dev/console may stand for another terminal by now. */
	if (tgpi_descriptor_adopt(opened, TGPI_LOWEST_DESCRIPTOR, &own) == 0 &&
	    (!ask(own.fd, TIOCGDEV, &other) || other != device))
		tgpi_descriptor_close(&own);
	return own;
}
