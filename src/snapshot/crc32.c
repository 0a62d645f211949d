#include "snapshot/crc32.h"

#include <endian.h>
#include <pthread.h>
#include <string.h>

#define POLYNOMIAL 0xedb88320u
#define WORD sizeof(uint64_t)
#define STEP (2 * WORD)

/* tables[n][byte] is what @byte adds when n more follow it, so a step can take whole words. */
static uint32_t tables[STEP][256];

static uint32_t add_byte(uint32_t crc, uint8_t byte)
{
	return crc >> 8 ^ tables[0][(crc ^ byte) & 0xff];
}

static void fill_tables(void)
{
	for (uint32_t byte = 0; byte < 256; byte++) {
		uint32_t crc = byte;

		for (int bit = 0; bit < 8; bit++)
			crc = crc >> 1 ^ (crc & 1 ? POLYNOMIAL : 0);
		tables[0][byte] = crc;
	}
	for (size_t n = 1; n < STEP; n++)
		for (size_t byte = 0; byte < 256; byte++)
			tables[n][byte] = add_byte(tables[n - 1][byte], 0);
}

static inline uint32_t add_word(uint32_t crc, const uint8_t *bytes, size_t following)
{
	uint32_t(*last)[256] = &tables[following];
	uint64_t word;

	memcpy(&word, bytes, sizeof(word));
	word = le64toh(word) ^ crc;
	return last[7][word & 0xff] ^ last[6][word >> 8 & 0xff] ^ last[5][word >> 16 & 0xff] ^
	       last[4][word >> 24 & 0xff] ^ last[3][word >> 32 & 0xff] ^
	       last[2][word >> 40 & 0xff] ^ last[1][word >> 48 & 0xff] ^ last[0][word >> 56];
}

uint32_t tgpi_crc32(const void *bytes, size_t size)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	const uint8_t *next = bytes;
	uint32_t crc = UINT32_MAX;

	pthread_once(&once, fill_tables);
	for (; size >= STEP; size -= STEP, next += STEP)
		crc = add_word(0, next + WORD, 0) ^ add_word(crc, next, WORD);
	while (size--)
		crc = add_byte(crc, *next++);
	return ~crc;
}
