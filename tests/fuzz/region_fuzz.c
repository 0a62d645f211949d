/* Kept regions, with their traces. Each must make a profile, whose own target does the rest. */
#include "exercise.h"
#include "fuzz.h"
#include <stdlib.h>
#include <string.h>

#define WINDOW 16

/* A region is mostly zeroes, and full of offsets. So change bytes that are in use, and move none.
 */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned int seed)
{
	static const uint8_t zeroes[WINDOW];
	size_t at = 0;

	if (size <= WINDOW || rand_r(&seed) % 32 == 0)
		return LLVMFuzzerMutate(data, size, max_size);
	for (int tries = 0; tries < 1000; tries++) {
		at = (size_t)rand_r(&seed) % (size - WINDOW);
		if (memcmp(data + at, zeroes, WINDOW) != 0)
			break;
	}
	LLVMFuzzerMutate(data + at, WINDOW, WINDOW);
	return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct tgpi_snapshot *process = load_process(data, size);

	if (process)
		save_and_load(process);
	tgpi_snapshot_free(process);
	return 0;
}
