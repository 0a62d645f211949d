#include "profile/put.h"

void tgpi_put_number(struct tgpi_buffer *out, uint64_t number)
{
	char *end = tgpi_buffer_reserve(out, TGPI_MAX_NUMBER_SIZE);

	if (end)
		out->length += tgpi_store_number(end, number);
}

void tgpi_put_signed(struct tgpi_buffer *out, int64_t number)
{
	tgpi_put_number(out, tgpi_fold_sign(number));
}

void tgpi_put_text(struct tgpi_buffer *out, const char *text)
{
	size_t length = strlen(text);

	tgpi_put_number(out, length);
	tgpi_buffer_add(out, text, length);
}

void tgpi_store_fixed(char *place, uint64_t number, size_t size)
{
	for (size_t i = 0; i < size; i++)
		place[i] = (char)(number >> 8 * i);
}

void tgpi_put_fixed(struct tgpi_buffer *out, uint64_t number, size_t size)
{
	char bytes[sizeof(number)];

	tgpi_store_fixed(bytes, number, size);
	tgpi_buffer_add(out, bytes, size);
}

/* Most lengths fit one byte, so most contents need not move. */
size_t tgpi_put_begin(struct tgpi_buffer *out)
{
	tgpi_put_number(out, 0);
	return out->length;
}

size_t tgpi_put_begin_section(struct tgpi_buffer *out, unsigned int type, size_t count)
{
	tgpi_put_number(out, 2 * (uint64_t)type);

	size_t begun = tgpi_put_begin(out);

	tgpi_put_number(out, count);
	return begun;
}

void tgpi_put_end(struct tgpi_buffer *out, size_t begun)
{
	char prefix[TGPI_MAX_NUMBER_SIZE];
	size_t length = out->length - begun, extra = tgpi_store_number(prefix, length) - 1;

	if (out->failed || !tgpi_buffer_reserve(out, extra))
		return;
	if (extra)
		memmove(out->bytes + begun + extra, out->bytes + begun, length);
	memcpy(out->bytes + begun - 1, prefix, extra + 1);
	out->length += extra;
}
