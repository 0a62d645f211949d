/*
 * A change to one record of one section, with the lengths of both put right. Left to itself,
 * libFuzzer breaks a length whenever a number grows, so large numbers would never load.
 */
#include "profile_mutator.h"

#include "profile/put.h"
#include <stdlib.h>
#include <string.h>

#define MAX_GROWTH 64

/* Offsets: of a length, and of the bytes that it counts. */
struct part {
	size_t length_at;
	size_t start;
	size_t end;
};

static size_t take_number(const uint8_t *data, size_t *at, size_t end)
{
	size_t number = 0;

	for (unsigned int shift = 0; *at < end && shift < 64; shift += 7) {
		number |= (size_t)(data[*at] & 0x7f) << shift;
		if (data[(*at)++] < 0x80)
			break;
	}
	return number;
}

/* Return: one of the parts from @at to @end, at random; or an empty one. */
static struct part choose(const uint8_t *data, size_t at, size_t end, bool have_tags,
			  unsigned int *seed)
{
	struct part chosen = { 0 };

	for (int count = 1; at < end; count++) {
		if (have_tags)
			take_number(data, &at, end);

		size_t length_at = at, length = take_number(data, &at, end);

		if (length > end - at)
			break;
		if (rand_r(seed) % count == 0)
			chosen = (struct part){ length_at, at, at + length };
		at += length;
	}
	return chosen;
}

/* Replace a number with one that is near a power of two, or a little below 2^64. */
static void put_extreme(struct tgpi_buffer *out, const uint8_t *data, struct part record,
			unsigned int *seed)
{
	size_t from = record.start + (size_t)rand_r(seed) % (record.end - record.start);
	static const unsigned int bits[] = { 0, 8, 31, 32, 53, 62, 63, 64 };
	unsigned int bit = bits[rand_r(seed) % 8];

	while (from > record.start && data[from - 1] >= 0x80)
		from--;

	size_t to = from;

	take_number(data, &to, record.end);
	tgpi_buffer_add(out, data + record.start, from - record.start);
	tgpi_put_number(out, (bit < 64 ? UINT64_C(1) << bit : 0) - (uint64_t)(rand_r(seed) % 3));
	tgpi_buffer_add(out, data + to, record.end - to);
}

static void put_mutated(struct tgpi_buffer *out, const uint8_t *data, struct part record)
{
	size_t size = record.end - record.start;
	char *room = tgpi_buffer_reserve(out, size + MAX_GROWTH);

	require(room);
	memcpy(room, data + record.start, size);
	out->length += LLVMFuzzerMutate((uint8_t *)room, size, size + MAX_GROWTH);
}

size_t mutate_sections(uint8_t *data, size_t size, size_t max_size, unsigned int seed)
{
	TGPI_BUFFER(out, 4096);
	struct part section = choose(data, 0, size, true, &seed);
	size_t first = section.start;

	take_number(data, &first, section.end);

	struct part record = choose(data, first, section.end, false, &seed);

	if (record.start == record.end || rand_r(&seed) % 4 == 0)
		return LLVMFuzzerMutate(data, size, max_size);
	tgpi_buffer_add(&out, data, section.length_at);

	size_t outer = tgpi_put_begin(&out);

	tgpi_buffer_add(&out, data + section.start, record.length_at - section.start);

	size_t inner = tgpi_put_begin(&out);

	if (rand_r(&seed) % 2)
		put_extreme(&out, data, record, &seed);
	else
		put_mutated(&out, data, record);
	tgpi_put_end(&out, inner);
	tgpi_buffer_add(&out, data + record.end, section.end - record.end);
	tgpi_put_end(&out, outer);
	tgpi_buffer_add(&out, data + section.end, size - section.end);
	if (out.failed || out.length > max_size)
		return size;
	memcpy(data, out.bytes, out.length);
	return out.length;
}
