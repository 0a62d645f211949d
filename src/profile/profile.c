/* What is around the sections: the head, the table of blocks, the checksums and the end. */
#include "profile/profile.h"

#include "profile/put.h"
#include "snapshot/crc32.h"
#include "snapshot/profile_format.h"
#include <errno.h>

void tgpi_profile_add(struct tgpi_buffer *out, struct tgpi_buffer *ends,
		      const struct tgp_snapshot *process, const struct tgpi_trace *trace)
{
	size_t start = out->length;

	tgpi_profile_put_sections(out, process);
	if (trace)
		tgpi_profile_put_trace(out, trace);
	tgpi_put_fixed(out, tgpi_crc32(out->bytes + start, out->length - start),
		       TGPI_PROFILE_CRC_SIZE);
	tgpi_buffer_add(ends, &out->length, sizeof(out->length));
}

static void store_head(char *file, size_t size, size_t count)
{
	size_t checked = TGPI_PROFILE_HEAD_SIZE - TGPI_PROFILE_CRC_SIZE;

	memcpy(file, TGPI_PROFILE_MAGIC, TGPI_PROFILE_MARK_SIZE);
	tgpi_store_fixed(file + TGPI_PROFILE_VERSION_AT, TGPI_PROFILE_VERSION, sizeof(uint32_t));
	tgpi_store_fixed(file + TGPI_PROFILE_COUNT_AT, count, sizeof(uint32_t));
	tgpi_store_fixed(file + TGPI_PROFILE_SIZE_AT, size, sizeof(uint64_t));
	tgpi_store_fixed(file + checked, tgpi_crc32(file, checked), TGPI_PROFILE_CRC_SIZE);
}

static void store_offset(char *file, size_t block, size_t offset)
{
	tgpi_store_fixed(file + TGPI_PROFILE_HEAD_SIZE + block * TGPI_PROFILE_OFFSET_SIZE, offset,
			 TGPI_PROFILE_OFFSET_SIZE);
}

int tgpi_profile_finish(struct tgpi_buffer *out, const struct tgpi_buffer *ends)
{
	size_t count = ends->length / sizeof(size_t);
	/* The common block has no sections yet, so it is only a checksum. */
	size_t common = TGPI_PROFILE_HEAD_SIZE + (count + 2) * TGPI_PROFILE_OFFSET_SIZE;
	size_t first = common + TGPI_PROFILE_CRC_SIZE;

	tgpi_buffer_add_text(out, TGPI_PROFILE_END);
	if (!tgpi_buffer_reserve(out, first) || out->failed || ends->failed)
		return -ENOMEM;
	memmove(out->bytes + first, out->bytes, out->length);
	out->length += first;
	store_head(out->bytes, out->length, count);
	store_offset(out->bytes, 0, common);
	store_offset(out->bytes, 1, first);
	for (size_t i = 0, end; i < count; i++) {
		memcpy(&end, ends->bytes + i * sizeof(end), sizeof(end));
		store_offset(out->bytes, i + 2, first + end);
	}
	tgpi_store_fixed(out->bytes + common, tgpi_crc32("", 0), TGPI_PROFILE_CRC_SIZE);
	return 0;
}

int tgpi_profile_encode(struct tgpi_buffer *out, const struct tgp_snapshot *const *processes,
			const struct tgpi_trace *const *traces, size_t count)
{
	TGPI_BUFFER(ends, 64);

	for (size_t i = 0; i < count; i++)
		tgpi_profile_add(out, &ends, processes[i], traces ? traces[i] : NULL);
	return tgpi_profile_finish(out, &ends);
}
