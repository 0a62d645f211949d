#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

void break_promise(const char *file, int line, const char *promise)
{
	fprintf(stderr, "%s:%d: broken promise: %s\n", file, line, promise);
	abort();
}

const char *file_of(const void *bytes, size_t size)
{
	static char path[32];
	static int fd = -1;

	/* A new file, since a reader may still have the last one mapped. */
	if (fd >= 0)
		close(fd);
	fd = memfd_create("input", MFD_CLOEXEC);
	require(write(fd, bytes, size) == (ssize_t)size);
	snprintf(path, sizeof(path), "/proc/self/fd/%d", fd);
	return path;
}

bool is_one_safe_line(const char *text, size_t size)
{
	size_t length = strnlen(text, size);

	for (size_t i = 0; i < length; i++)
		if ((unsigned char)text[i] < ' ' || text[i] == '\x7f')
			return false;
	return length > 0 && length < size;
}
