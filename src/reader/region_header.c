#include "reader/region_header.h"

#include "reader/error.h"
#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

int tgpi_region_fail_truncated(int fd, uint64_t used)
{
	struct stat status = { 0 };

	fstat(fd, &status);
	return tgpi_reader_fail(-EBADMSG,
				"the region is truncated: it has %jd bytes, and needs %" PRIu64,
				(intmax_t)status.st_size, used);
}

int tgpi_region_header_read(int fd, struct tgpi_region_header *out)
{
	*out = (struct tgpi_region_header){ 0 };

	ssize_t length = pread(fd, out, sizeof(*out), 0);

	if (length < 0)
		return tgpi_reader_fail(-errno, "%m");
	if (out->magic == __builtin_bswap64(TGPI_REGION_MAGIC))
		return tgpi_reader_fail(
			-EPROTONOSUPPORT,
			"the region has the other byte order: use --save on a machine of its kind");
	if (out->magic != TGPI_REGION_MAGIC)
		return -ENODATA;
	if (length < (ssize_t)sizeof(*out))
		return tgpi_region_fail_truncated(fd, sizeof(*out));
	if (out->version > TGPI_REGION_VERSION)
		return tgpi_reader_fail(-EPROTONOSUPPORT,
					"the region's format is version %" PRIu32
					", which is newer than this reader's %d",
					out->version, TGPI_REGION_VERSION);
	if (out->version != TGPI_REGION_VERSION)
		return tgpi_reader_fail(-EBADMSG, "the region is corrupt: its version is 0");
	if (out->pid < 0)
		return tgpi_reader_fail(-EBADMSG, "the region is corrupt: its pid is negative");
	if (out->used < sizeof(*out) || out->used > TGPI_MAX_REGION_SIZE)
		return tgpi_reader_fail(
			-EBADMSG, "the region is corrupt: its header claims %" PRIu64 " bytes",
			out->used);
	return 0;
}
