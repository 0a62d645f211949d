#include "base/identity.h"

#include "base/text.h"
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static size_t read_start(const char *path, char *out, size_t size)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	ssize_t length = fd < 0 ? 0 : read(fd, out, size);

	if (fd >= 0)
		close(fd);
	return length < 0 ? 0 : (size_t)length;
}

void tgpi_identity_read(pid_t pid, struct tgpi_identity *out)
{
	char path[32] = "/proc/self/cmdline";

	if (pid)
		snprintf(path, sizeof(path), "/proc/%d/cmdline", (int)pid);

	size_t length = read_start(path, out->command, sizeof(out->command) - 1);

	while (length && !out->command[length - 1])
		length--;
	out->command[length] = '\0';

	const char *program = basename(out->command);

	*(char *)mempcpy(out->program, program, tgpi_utf8_cut(program, TGPI_MAX_NAME)) = '\0';
	for (size_t i = 0; i < length; i++)
		if (!out->command[i])
			out->command[i] = ' ';
}

void tgpi_boot_id_read(char out[TGPI_BOOT_ID_SIZE])
{
	memset(out, 0, TGPI_BOOT_ID_SIZE);
	read_start("/proc/sys/kernel/random/boot_id", out, TGPI_BOOT_ID_SIZE);
}

/* Each thread is a subdirectory, and so adds a link to the two of an empty directory. */
bool tgpi_is_only_thread(void)
{
	struct stat status;

	return stat("/proc/self/task", &status) == 0 && status.st_nlink == 3;
}
