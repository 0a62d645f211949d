#include "tools/counterstat/top/messages.h"

#include "tools/common/usage.h"
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

static int held = -1, original = -1;

bool messages_hold(void)
{
	original = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
	held = memfd_create("messages", MFD_CLOEXEC);
	if (held >= 0 && dup2(held, STDERR_FILENO) >= 0)
		return true;
	complain(NULL, "cannot hold back messages: %m");
	return false;
}

const char *messages_latest(void)
{
	static char tail[1024];
	off_t start = MAX(lseek(held, 0, SEEK_CUR) - (off_t)sizeof(tail), 0);
	ssize_t length = pread(held, tail, sizeof(tail), start);

	tail[MAX(length - 1, 0)] = '\0';

	const char *newline = strrchr(tail, '\n');

	return newline ? newline + 1 : tail;
}

void messages_release(void)
{
	char piece[4096];

	if (held < 0)
		return;
	if (original >= 0 && dup2(original, STDERR_FILENO) >= 0) {
		lseek(held, 0, SEEK_SET);
		for (ssize_t length; (length = read(held, piece, sizeof(piece))) > 0;)
			fwrite(piece, 1, (size_t)length, stderr);
		close(original);
	}
	close(held);
	held = -1;
}
