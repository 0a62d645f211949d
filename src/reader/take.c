#include "reader/take.h"

#include <string.h>

const char tgpi_no_memory[] = "there is no memory";

uint64_t tgpi_take_long_varint(struct tgpi_cursor *in)
{
	uint64_t number = 0;

	for (unsigned int shift = 0; tgpi_expect(in, in->next != in->end, "a field is missing");
	     shift += 7) {
		uint64_t byte = *in->next++;

		if (!tgpi_expect(in, shift < 63 || byte <= 1, "a number has more than 64 bits"))
			break;
		number |= (byte & 0x7f) << shift;
		if (byte < 0x80)
			return number;
	}
	return 0;
}

int64_t tgpi_take_signed(struct tgpi_cursor *in)
{
	uint64_t number = tgpi_take_varint(in);

	return (int64_t)(number >> 1 ^ -(number & 1));
}

uint64_t tgpi_take_up_to(struct tgpi_cursor *in, uint64_t most)
{
	uint64_t number = tgpi_take_varint(in);

	return tgpi_expect(in, number <= most, "a number is out of range") ? number : 0;
}

size_t tgpi_take_count(struct tgpi_cursor *in, size_t least_size)
{
	uint64_t count = tgpi_take_varint(in), least_total;
	bool fits = !__builtin_mul_overflow(count, least_size, &least_total) &&
		    least_total <= (size_t)(in->end - in->next);

	return tgpi_expect(in, fits, "a count or a length exceeds the bytes left") ? (size_t)count
										   : 0;
}

struct tgpi_cursor tgpi_take_part(struct tgpi_cursor *in)
{
	size_t length = tgpi_take_count(in, 1);

	in->next += length;
	return (struct tgpi_cursor){ in->next - length, in->next, in->fault };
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

uint64_t tgpi_load_fixed(const uint8_t *place, size_t size)
{
	uint64_t number = 0;

	while (size--)
		number = number << 8 | place[size];
	return number;
}
