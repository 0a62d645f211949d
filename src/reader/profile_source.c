/* Opening one process of a profile. It is read, not mapped: a file that shrinks must not kill us.
 */
#include "reader/error.h"
#include "reader/profile_sections.h"
#include "reader/source.h"
#include "snapshot/crc32.h"
#include "snapshot/profile_format.h"
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define TRUNCATED "the profile is truncated: "

struct profile {
	int fd;
	uint64_t size;
	uint64_t process_count;
	bool wants_trace;
};

struct profile_source {
	struct tgpi_source source;
	struct tgpi_snapshot *snapshot; /* NULL once the reader has it */
};

static int corrupt(const char *cause)
{
	return tgpi_reader_fail(-EBADMSG, TGPI_CORRUPT_PROFILE "%s", cause);
}

static int read_at(const struct profile *profile, uint64_t offset, uint8_t *out, size_t size)
{
	for (size_t done = 0; done < size;) {
		ssize_t got = pread(profile->fd, out + done, size - done, (off_t)(offset + done));

		if (got < 0)
			return -errno;
		if (!got)
			return tgpi_reader_fail(-EBADMSG, TRUNCATED "it shrank while it was read");
		done += (size_t)got;
	}
	return 0;
}

/* @size includes the checksum, which comes last. */
static bool is_intact(const uint8_t *bytes, size_t size)
{
	size -= TGPI_PROFILE_CRC_SIZE;
	return tgpi_crc32(bytes, size) == tgpi_load_fixed(bytes + size, TGPI_PROFILE_CRC_SIZE);
}

static int check_head(struct profile *profile, const uint8_t *head)
{
	uint64_t version = tgpi_load_fixed(head + TGPI_PROFILE_VERSION_AT, sizeof(uint32_t));
	uint64_t size = tgpi_load_fixed(head + TGPI_PROFILE_SIZE_AT, sizeof(uint64_t));

	if (!is_intact(head, TGPI_PROFILE_HEAD_SIZE))
		return corrupt("the checksum of its head is wrong");
	if (version != TGPI_PROFILE_VERSION)
		return tgpi_reader_fail(
			-EPROTONOSUPPORT,
			"the profile needs a newer reader, which knows version %" PRIu64, version);
	if (profile->size < size)
		return tgpi_reader_fail(-EBADMSG,
					TRUNCATED "it has %" PRIu64 " of %" PRIu64 " bytes",
					profile->size, size);
	if (profile->size > size)
		return corrupt("something follows its end");
	profile->process_count = tgpi_load_fixed(head + TGPI_PROFILE_COUNT_AT, sizeof(uint32_t));
	return 0;
}

static int read_head(struct profile *profile)
{
	uint8_t head[TGPI_PROFILE_HEAD_SIZE] = { 0 };
	struct stat status;

	if (fstat(profile->fd, &status) < 0)
		return -errno;
	profile->size = (uint64_t)status.st_size;

	ssize_t got = pread(profile->fd, head, sizeof(head), 0);

	if (got < 0)
		return -errno;
	if (memcmp(head, TGPI_PROFILE_MAGIC,
		   got < TGPI_PROFILE_MARK_SIZE ? (size_t)got : TGPI_PROFILE_MARK_SIZE) != 0)
		return -ENODATA;
	if (got < TGPI_PROFILE_HEAD_SIZE)
		return tgpi_reader_fail(-EBADMSG, TRUNCATED "it ends inside its head");
	return check_head(profile, head);
}

static uint64_t place_in_table(uint64_t block)
{
	return TGPI_PROFILE_HEAD_SIZE + block * TGPI_PROFILE_OFFSET_SIZE;
}

static int check_end(const struct profile *profile)
{
	uint8_t mark[TGPI_PROFILE_MARK_SIZE];

	if (place_in_table(profile->process_count + 2) + sizeof(mark) > profile->size)
		return corrupt("it is too short for its number of processes");

	int rc = read_at(profile, profile->size - sizeof(mark), mark, sizeof(mark));

	if (rc == 0 && memcmp(mark, TGPI_PROFILE_END, sizeof(mark)) != 0)
		return corrupt("its end marker is wrong");
	return rc;
}

static int load_range(const struct profile *profile, uint64_t start, uint64_t size,
		      struct tgpi_snapshot *snapshot)
{
	uint8_t *bytes = size == (size_t)size ? malloc((size_t)size) : NULL;

	if (!bytes)
		return -ENOMEM;
	tgpi_prefer_huge_pages(bytes, (size_t)size);

	struct tgpi_cursor block = { bytes, bytes + size - TGPI_PROFILE_CRC_SIZE, NULL };
	int rc = read_at(profile, start, bytes, (size_t)size);

	if (rc == 0)
		rc = is_intact(bytes, (size_t)size)
			     ? tgpi_profile_take_sections(block, profile->wants_trace, snapshot)
			     : corrupt("the checksum of a block is wrong");
	free(bytes);
	return rc;
}

static int load_block(const struct profile *profile, uint64_t block, struct tgpi_snapshot *snapshot)
{
	uint8_t offsets[2 * TGPI_PROFILE_OFFSET_SIZE] = { 0 };
	int rc = read_at(profile, place_in_table(block), offsets, sizeof(offsets));
	uint64_t start = tgpi_load_fixed(offsets, TGPI_PROFILE_OFFSET_SIZE);
	uint64_t end =
		tgpi_load_fixed(offsets + TGPI_PROFILE_OFFSET_SIZE, TGPI_PROFILE_OFFSET_SIZE);

	if (rc != 0)
		return rc;
	if (start < place_in_table(profile->process_count + 2) || start > end ||
	    end - start < TGPI_PROFILE_CRC_SIZE || end > profile->size - TGPI_PROFILE_MARK_SIZE)
		return corrupt("the offset of a block is wrong");
	return load_range(profile, start, end - start, snapshot);
}

static int sample(struct tgpi_source *source, struct tgpi_snapshot **out)
{
	struct profile_source *self = (struct profile_source *)source;

	*out = self->snapshot;
	self->snapshot = NULL;
	return 0;
}

static void close_source(struct tgpi_source *source)
{
	tgpi_snapshot_free(((struct profile_source *)source)->snapshot);
	free(source);
}

static int load_process(const struct profile *profile, size_t index, struct tgpi_source **out)
{
	if (index >= profile->process_count)
		return tgpi_reader_fail(-ERANGE,
					"there is no process %zu: the profile holds %" PRIu64,
					index, profile->process_count);

	struct profile_source *self = malloc(sizeof(*self));

	if (!self)
		return -ENOMEM;
	*self = (struct profile_source){ { .sample = sample, .close = close_source },
					 tgpi_snapshot_new() };

	int rc =
		self->snapshot ? load_block(profile, (uint64_t)index + 1, self->snapshot) : -ENOMEM;

	if (rc == 0)
		*out = &self->source;
	else
		close_source(&self->source);
	return rc;
}

int tgpi_profile_source_open(const struct tgpi_source_file *file, struct tgpi_source **out)
{
	struct profile profile = { .fd = file->fd, .wants_trace = file->wants_trace };
	int rc = read_head(&profile);

	if (rc == 0)
		rc = check_end(&profile);
	if (rc == 0)
		rc = load_block(&profile, 0, NULL);
	if (rc == 0)
		rc = load_process(&profile, file->index, out);
	if (rc == 0)
		close(file->fd);
	return rc;
}
