#include "reader/take.h"

#include <string.h>

#define LAST_BYTE 9 /* of a number: it has room for one bit */

const char tgpi_no_memory[] = "there is no memory";

uint64_t tgpi_take_long_varint(struct tgpi_cursor *in)
{
	const uint8_t *next = in->next;
	size_t left = (size_t)(in->end - next), most = left < LAST_BYTE ? left : LAST_BYTE;
	uint64_t number = 0;

	for (size_t i = 0; i < most; i++) {
		number |= (uint64_t)(next[i] & 0x7f) << 7 * i;
		if (next[i] < 0x80) {
			in->next = next + i + 1;
			return number;
		}
	}
	if (!tgpi_expect(in, left > LAST_BYTE, "a field is missing") ||
	    !tgpi_expect(in, next[LAST_BYTE] <= 1, "a number has more than 64 bits"))
		return 0;
	in->next = next + LAST_BYTE + 1;
	return number | (uint64_t)next[LAST_BYTE] << 63;
}

int64_t tgpi_take_signed(struct tgpi_cursor *in)
{
	return tgpi_unfold_sign(tgpi_take_varint(in));
}

const char *tgpi_take_text(struct tgpi_cursor *in, struct tgpi_pool *pool)
{
	struct tgpi_cursor part = tgpi_take_part(in);
	size_t length = (size_t)(part.end - part.next);

	if (!length || !tgpi_expect(in, !memchr(part.next, 0, length), "a text holds a NUL"))
		return "";

	const char *copy = tgpi_pool_copy(pool, (const char *)part.next, length);

	return tgpi_expect(in, copy, tgpi_no_memory) ? copy : "";
}

void *tgpi_take_room(struct tgpi_cursor *in, struct tgpi_pool *pool, size_t count, size_t size)
{
	void *items = tgpi_pool_alloc(pool, count, size);

	tgpi_expect(in, items, tgpi_no_memory);
	return items;
}

uint64_t tgpi_load_fixed(const uint8_t *place, size_t size)
{
	uint64_t number = 0;

	while (size--)
		number = number << 8 | place[size];
	return number;
}
