/*
 * Reading the fields of tagperf-profile(5). After a fault a cursor gives zeroes and empty text, so
 * a caller checks once, at the end of a record.
 */
#ifndef TGPI_READER_TAKE_H
#define TGPI_READER_TAKE_H

#include "snapshot/model.h"

struct tgpi_cursor {
	const uint8_t *next;
	const uint8_t *end;
	const char *fault; /* the first one, or NULL */
};

/* The fault that is not the file's. */
extern const char tgpi_no_memory[];

/* Return: @holds. */
static inline bool tgpi_expect(struct tgpi_cursor *in, bool holds, const char *fault)
{
	if (!holds && !in->fault)
		*in = (struct tgpi_cursor){ in->end, in->end, fault };
	return holds;
}

uint64_t tgpi_take_long_varint(struct tgpi_cursor *in);

static inline uint64_t tgpi_take_varint(struct tgpi_cursor *in)
{
	const uint8_t *next = in->next;

	if (next != in->end && next[0] < 0x80)
		return *in->next++;
	if (in->end - next < 2 || next[1] >= 0x80)
		return tgpi_take_long_varint(in);
	in->next += 2;
	return (next[0] & 0x7fu) | (uint64_t)next[1] << 7;
}

static inline int64_t tgpi_unfold_sign(uint64_t number)
{
	return (int64_t)(number >> 1 ^ -(number & 1));
}

int64_t tgpi_take_signed(struct tgpi_cursor *in);

static inline uint64_t tgpi_take_up_to(struct tgpi_cursor *in, uint64_t most)
{
	uint64_t number = tgpi_take_varint(in);

	return tgpi_expect(in, number <= most, "a number is out of range") ? number : 0;
}

/* The number of items that follow, each of at least @least_size bytes. */
static inline size_t tgpi_take_count(struct tgpi_cursor *in, size_t least_size)
{
	uint64_t count = tgpi_take_varint(in), least_total;
	bool fits = !__builtin_mul_overflow(count, least_size, &least_total) &&
		    least_total <= (size_t)(in->end - in->next);

	return tgpi_expect(in, fits, "a count or a length exceeds the bytes left") ? (size_t)count
										   : 0;
}

/* A length and that many bytes. */
static inline struct tgpi_cursor tgpi_take_part(struct tgpi_cursor *in)
{
	size_t length = tgpi_take_count(in, 1);

	in->next += length;
	return (struct tgpi_cursor){ in->next - length, in->next, in->fault };
}

/* Return: a copy in @pool; never NULL. */
const char *tgpi_take_text(struct tgpi_cursor *in, struct tgpi_pool *pool);

/* Return: @count zeroed items in @pool, or NULL with a fault. */
void *tgpi_take_room(struct tgpi_cursor *in, struct tgpi_pool *pool, size_t count, size_t size);

/* Little-endian, in @size bytes. */
uint64_t tgpi_load_fixed(const uint8_t *place, size_t size);

#endif
