#include "log/outputs/terminal.h"

#include "format/integers.h"
#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define DESCRIPTORS "/proc/thread-self/fd/"

int tgpi_terminal_reopen(int fd)
{
	char path[sizeof(DESCRIPTORS) + 32];
	unsigned int device, other;

	/* Only the master of a pseudoterminal has a number, and opening it makes a new one. */
	if (!isatty(fd) || ioctl(fd, TIOCGDEV, &device) < 0 || ioctl(fd, TIOCGPTN, &other) == 0)
		return -1;
	*tgpi_write_signed(stpcpy(path, DESCRIPTORS), fd) = '\0';

	int own = open(path, O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);

	/* /dev/tty and /dev/console may stand for another terminal by now. */
	if (own >= 0 && (ioctl(own, TIOCGDEV, &other) < 0 || other != device)) {
		close(own);
		return -1;
	}
	return own;
}
