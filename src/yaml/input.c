#include "yaml/input.h"

#include "base/retry.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_BYTES ((size_t)1 << 20)

/* Pipes and devices tell no size, so this reads one byte past the limit and no further. */
static int read_bounded(int fd, struct tgpi_yaml_text *out)
{
	ssize_t count = 1;

	out->bytes = malloc(MAX_BYTES + 1);
	if (!out->bytes)
		return ENOMEM;
	while (count > 0 && out->length <= MAX_BYTES) {
		count = TEMP_FAILURE_RETRY(
			read(fd, out->bytes + out->length, MAX_BYTES + 1 - out->length));
		if (count < 0)
			return errno;
		out->length += (size_t)count;
	}
	return 0;
}

int tgpi_yaml_input_read(const char *path, struct tgpi_yaml_text *out,
			 struct tgpi_yaml_fault *fault)
{
	const struct tgpi_yaml_culprit whole_file = { 0 };
	/* Opening must not wait for a FIFO's writer, but reading waits for one that is there. */
	int fd = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
	struct stat status = { 0 };

	*out = (struct tgpi_yaml_text){ 0 };
	if (fd < 0)
		return tgpi_yaml_fail(fault, errno);

	int error =
		fstat(fd, &status) < 0 || fcntl(fd, F_SETFL, 0) < 0 ? errno : read_bounded(fd, out);

	close(fd);
	if (error)
		return tgpi_yaml_fail(fault, error);
	if (out->length > MAX_BYTES) {
		tgpi_yaml_refuse(fault, whole_file, "larger than the limit of 1 MiB");
		return -EFBIG;
	}
	/* Taken for an empty file, a drained pipe would undo its options at the first reload. */
	if (out->length == 0 && S_ISFIFO(status.st_mode))
		return tgpi_yaml_refuse(fault, whole_file, "nothing is writing to this pipe");
	return 0;
}
