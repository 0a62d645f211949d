#include "reader/error.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <tagperf/reader.h>

static __thread char cause[512];
static __thread int named_error;

static const char *usual_cause(int error)
{
	switch (-error) {
	case ESRCH:
		return "no such process, or it has ended";
	case EBADF:
		return "no counters can be read: the process has closed their descriptor, as some daemons do";
	case EACCES:
		return "permission denied: only the process's own user, or root, may read it";
	case ENODATA:
		return "no counters: the process does not use tagperf, has not used it yet, or runs with -Xperf:off; nor is it a JVM with an hsperfdata file";
	case EPROTONOSUPPORT:
		return "the counters are in a format that is newer than this reader";
	case EBADMSG:
		return "the counter region is corrupt";
	default:
		return strerror(-error);
	}
}

int tgpi_reader_fail(int error, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(cause, sizeof(cause), format, arguments);
	va_end(arguments);
	named_error = error;
	return error;
}

void tgpi_reader_begin(void)
{
	named_error = 0;
}

int tgpi_reader_finish(int rc)
{
	return rc < 0 && rc != named_error ? tgpi_reader_fail(rc, "%s", usual_cause(rc)) : rc;
}

const char *tgp_reader_error(void)
{
	return cause;
}
