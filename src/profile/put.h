/* Writing the fields of tagperf-profile(5). A want of memory is left in the buffer. */
#ifndef TGPI_PROFILE_PUT_H
#define TGPI_PROFILE_PUT_H

#include "base/buffer.h"
#include <stdint.h>

#define TGPI_MAX_NUMBER_SIZE ((size_t)10)

/* Return: how many bytes it took. */
static inline size_t tgpi_store_number(char *place, uint64_t number)
{
	size_t size = 0;

	for (; number >= 0x80; number >>= 7)
		place[size++] = (char)(number | 0x80);
	place[size++] = (char)number;
	return size;
}

static inline uint64_t tgpi_fold_sign(int64_t number)
{
	return (uint64_t)number << 1 ^ (number < 0 ? UINT64_MAX : 0);
}

void tgpi_put_number(struct tgpi_buffer *out, uint64_t number);
void tgpi_put_signed(struct tgpi_buffer *out, int64_t number);
void tgpi_put_text(struct tgpi_buffer *out, const char *text);

/* Little-endian, in @size bytes. */
void tgpi_put_fixed(struct tgpi_buffer *out, uint64_t number, size_t size);
void tgpi_store_fixed(char *place, uint64_t number, size_t size);

/* What is put between these two gets its length in front. They nest. */
size_t tgpi_put_begin(struct tgpi_buffer *out);
void tgpi_put_end(struct tgpi_buffer *out, size_t begun);

/* The same beginning, for a section that is not required and has @count items. */
size_t tgpi_put_begin_section(struct tgpi_buffer *out, unsigned int type, size_t count);

#endif
