#include "base/write.h"

#include "base/buffer.h"
#include "base/guard.h"
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

static int write_patiently(int fd, struct tgpi_span *rest)
{
	while (rest->length > 0) {
		ssize_t written = write(fd, rest->text, rest->length);

		if (written > 0)
			*rest = tgpi_span_after(*rest, (size_t)written);
		else if (written == 0)
			return -EIO;
		else if (errno == EAGAIN)
			poll(&(struct pollfd){ .fd = fd, .events = POLLOUT }, 1, -1);
		else if (errno != EINTR)
			return -errno;
	}
	return 0;
}

static void consume(int signal_number)
{
	sigset_t one;

	sigemptyset(&one);
	sigaddset(&one, signal_number);
	while (sigtimedwait(&one, NULL, &(struct timespec){ 0 }) < 0 && errno == EINTR)
		continue;
}

static int write_with_signals_blocked(int fd, struct tgpi_span *rest)
{
	sigset_t signals, previous;

	sigemptyset(&signals);
	sigaddset(&signals, SIGPIPE);
	sigaddset(&signals, SIGXFSZ);
	pthread_sigmask(SIG_BLOCK, &signals, &previous);

	/* Only a signal that the host blocks itself can be pending, and that one is the host's. */
	sigemptyset(&signals);
	if (sigismember(&previous, SIGPIPE) || sigismember(&previous, SIGXFSZ))
		sigpending(&signals);

	int rc = write_patiently(fd, rest);
	int raised = rc == -EPIPE ? SIGPIPE : rc == -EFBIG ? SIGXFSZ : 0;

	if (raised && !sigismember(&signals, raised))
		consume(raised);
	pthread_sigmask(SIG_SETMASK, &previous, NULL);
	return rc;
}

int tgpi_write_all(int fd, struct tgpi_span *rest, bool may_signal)
{
	return may_signal ? write_with_signals_blocked(fd, rest) : write_patiently(fd, rest);
}

void tgpi_print(int fd, const char *format, ...)
{
	TGPI_BUFFER(text, 512);
	struct tgpi_guard guard;
	va_list arguments;

	tgpi_guard_enter(&guard);
	va_start(arguments, format);
	tgpi_buffer_vprintf(&text, INT_MAX, format, arguments);
	va_end(arguments);
	tgpi_write_all(fd, &(struct tgpi_span){ text.bytes, text.length }, true);
	tgpi_guard_leave(&guard);
}
