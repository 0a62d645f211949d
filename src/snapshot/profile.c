/* What is around the sections: the head, the table of blocks, the checksums and the end. */
#include "snapshot/profile.h"

#include "snapshot/crc32.h"
#include "snapshot/profile_format.h"
#include "snapshot/put.h"
#include <errno.h>

static void note_offset(struct tgpi_buffer *out, size_t block)
{
	if (!out->failed)
		tgpi_store_fixed(out->bytes + TGPI_PROFILE_HEAD_SIZE +
					 block * TGPI_PROFILE_OFFSET_SIZE,
				 out->length, TGPI_PROFILE_OFFSET_SIZE);
}

/* With no @snapshot, it is the common block, which has no sections yet. */
static int put_block(struct tgpi_buffer *out, size_t block, const struct tgp_snapshot *snapshot)
{
	size_t start = out->length;

	note_offset(out, block);

	int rc = snapshot ? tgpi_profile_put_sections(out, snapshot) : 0;

	tgpi_put_fixed(out, tgpi_crc32(out->bytes + start, out->length - start),
		       TGPI_PROFILE_CRC_SIZE);
	return rc;
}

static void finish_head(struct tgpi_buffer *out)
{
	size_t checked = TGPI_PROFILE_HEAD_SIZE - TGPI_PROFILE_CRC_SIZE;

	tgpi_store_fixed(out->bytes + TGPI_PROFILE_SIZE_AT, out->length, sizeof(uint64_t));
	tgpi_store_fixed(out->bytes + checked, tgpi_crc32(out->bytes, checked),
			 TGPI_PROFILE_CRC_SIZE);
}

int tgpi_profile_encode(struct tgpi_buffer *out, const struct tgp_snapshot *const *processes,
			size_t count)
{
	tgpi_buffer_add_text(out, TGPI_PROFILE_MAGIC);
	tgpi_put_fixed(out, TGPI_PROFILE_VERSION, sizeof(uint32_t));
	tgpi_put_fixed(out, count, sizeof(uint32_t));
	tgpi_put_fixed(out, 0, sizeof(uint64_t));
	tgpi_put_fixed(out, 0, TGPI_PROFILE_CRC_SIZE);
	for (size_t i = 0; i < count + 2; i++)
		tgpi_put_fixed(out, 0, TGPI_PROFILE_OFFSET_SIZE);

	int rc = put_block(out, 0, NULL);

	for (size_t i = 0; rc == 0 && i < count; i++)
		rc = put_block(out, i + 1, processes[i]);
	note_offset(out, count + 1);
	tgpi_buffer_add_text(out, TGPI_PROFILE_END);
	if (rc != 0 || out->failed)
		return -ENOMEM;
	finish_head(out);
	return 0;
}
