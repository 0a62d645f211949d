/*
 * Profiles. An input with the magic is a file, whose head gets the right checksum. Any other is
 * the sections of a process, and gets a sound frame.
 */
#include "../profile/framing.h"
#include "exercise.h"
#include "profile/put.h"
#include "profile_mutator.h"
#include "snapshot/crc32.h"
#include "snapshot/profile_format.h"
#include <stdlib.h>
#include <string.h>

#define HEAD_CRC_AT (TGPI_PROFILE_HEAD_SIZE - TGPI_PROFILE_CRC_SIZE)

static bool is_file(const uint8_t *data, size_t size)
{
	return size >= TGPI_PROFILE_MARK_SIZE &&
	       memcmp(data, TGPI_PROFILE_MAGIC, TGPI_PROFILE_MARK_SIZE) == 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned int seed)
{
	return is_file(data, size) ? LLVMFuzzerMutate(data, size, max_size)
				   : mutate_sections(data, size, max_size, seed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	char *file = NULL;
	size_t file_size = 0;
	FILE *out = open_memstream(&file, &file_size);

	require(out);
	if (is_file(data, size))
		fwrite(data, 1, size, out);
	else
		write_framed(out, 1, (struct bytes)BYTES(""),
			     (struct bytes){ (const char *)data, size });
	require(fclose(out) == 0);
	if (file_size >= TGPI_PROFILE_HEAD_SIZE)
		tgpi_store_fixed(file + HEAD_CRC_AT, tgpi_crc32(file, HEAD_CRC_AT),
				 TGPI_PROFILE_CRC_SIZE);

	struct tgpi_snapshot *process = load_process(file, file_size);

	if (process)
		exercise(process);
	tgpi_snapshot_free(process);
	free(file);
	return 0;
}
