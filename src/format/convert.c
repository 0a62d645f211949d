#include "format/convert.h"

#include "format/floats.h"
#include "format/integers.h"
#include <errno.h>

#define NULL_STRING "(null)"
#define NULL_POINTER "(nil)"

/* What a conversion prints, in this order, before it is padded to its width. */
struct field {
	char prefix[4]; /* a sign, then 0x */
	size_t prefix_length;
	size_t zeros;
	const char *body;
	size_t body_length;
	bool pads_with_zeros;
};

static inline void add_field(struct tgpi_sink *sink, const struct tgpi_conversion *conversion,
			     const struct field *field)
{
	size_t length = field->prefix_length + field->zeros + field->body_length;
	size_t padding = conversion->width > length ? conversion->width - length : 0;
	size_t after = conversion->flags & TGPI_FLAG_LEFT ? padding : 0;
	size_t inside = field->pads_with_zeros ? padding - after : 0;

	tgpi_sink_repeat(sink, ' ', padding - after - inside);
	tgpi_sink_add(sink, field->prefix, field->prefix_length);
	tgpi_sink_repeat(sink, '0', field->zeros + inside);
	tgpi_sink_add(sink, field->body, field->body_length);
	tgpi_sink_repeat(sink, ' ', after);
}

static void add_text(struct tgpi_sink *sink, const struct tgpi_conversion *conversion,
		     const char *bytes, size_t length)
{
	add_field(sink, conversion, &(struct field){ .body = bytes, .body_length = length });
}

static void set_sign(struct field *field, uint8_t flags, bool negative)
{
	if (negative)
		field->prefix[field->prefix_length++] = '-';
	else if (flags & TGPI_FLAG_PLUS)
		field->prefix[field->prefix_length++] = '+';
	else if (flags & TGPI_FLAG_SPACE)
		field->prefix[field->prefix_length++] = ' ';
}

/* Return: the magnitude of the integer in @word. Its sign and its base go to the prefix. */
static uint64_t set_prefix(struct field *field, const struct tgpi_conversion *conversion,
			   uint64_t word)
{
	unsigned unused = 64U - conversion->bits;
	uint64_t value = word << unused >> unused;
	char letter = conversion->letter;
	bool alternate = conversion->flags & TGPI_FLAG_ALTERNATE;

	if (letter == 'd' || letter == 'i') {
		int64_t with_sign = (int64_t)(word << unused) >> unused;

		set_sign(field, conversion->flags, with_sign < 0);
		return tgpi_magnitude(with_sign);
	}
	if (letter == 'p')
		set_sign(field, conversion->flags, false);
	if (letter == 'p' || (alternate && value && (letter == 'x' || letter == 'X'))) {
		field->prefix[field->prefix_length++] = '0';
		field->prefix[field->prefix_length++] = letter == 'X' ? 'X' : 'x';
	}
	return value;
}

static void add_integer(struct tgpi_sink *sink, const struct tgpi_conversion *conversion,
			uint64_t word)
{
	char digits[TGPI_NUMBER_ROOM];
	struct field field = { .body = digits };
	uint64_t value = set_prefix(&field, conversion, word);
	size_t least = conversion->precision < 0 ? 1 : (size_t)conversion->precision;

	/* Zero has no digits of its own: the precision supplies them. */
	if (value)
		field.body_length =
			(size_t)(tgpi_write_in_base(digits, value, conversion->letter) - digits);
	if (least > field.body_length)
		field.zeros = least - field.body_length;
	else if (conversion->letter == 'o' && conversion->flags & TGPI_FLAG_ALTERNATE)
		field.zeros = 1;
	field.pads_with_zeros = conversion->flags & TGPI_FLAG_ZERO && conversion->precision < 0;
	add_field(sink, conversion, &field);
}

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"

/* For a double, or for %m, which leaves @value unread. */
TGPI_COLD static void add_by_printf(struct tgpi_sink *sink,
				    const struct tgpi_conversion *conversion, double value)
{
	char format[sizeof("%" TGPI_FLAG_LETTERS "*.*f")] = "%";
	char *end = format + 1;

	if (conversion->width > INT_MAX) {
		tgpi_sink_fail(sink);
		return;
	}
	for (unsigned bit = 0; TGPI_FLAG_LETTERS[bit]; bit++)
		if (conversion->flags & 1U << bit)
			*end++ = TGPI_FLAG_LETTERS[bit];
	*stpcpy(end, "*.*") = conversion->letter;
	tgpi_sink_printf(sink, format, (int)conversion->width, conversion->precision, value);
}

#pragma GCC diagnostic pop

static void add_double(struct tgpi_sink *sink, const struct tgpi_conversion *conversion,
		       uint64_t bits)
{
	char digits[TGPI_NUMBER_ROOM];
	char *end = tgpi_write_double(digits, bits, conversion);

	if (!end) {
		double value;

		memcpy(&value, &bits, sizeof(value));
		add_by_printf(sink, conversion, value);
		return;
	}

	struct field field = { .body = digits, .body_length = (size_t)(end - digits) };

	field.pads_with_zeros = conversion->flags & TGPI_FLAG_ZERO && tgpi_double_is_finite(bits);
	set_sign(&field, conversion->flags, tgpi_double_is_negative(bits));
	add_field(sink, conversion, &field);
}

static void add_error(struct tgpi_sink *sink, const struct tgpi_conversion *conversion, int error)
{
	int saved_errno = errno;

	errno = error;
	add_by_printf(sink, conversion, 0);
	errno = saved_errno;
}

void tgpi_convert_word(struct tgpi_sink *sink, const struct tgpi_conversion *conversion,
		       uint64_t word)
{
	if (conversion->argument == TGPI_ARGUMENT_DOUBLE)
		add_double(sink, conversion, word);
	else if (conversion->argument == TGPI_ARGUMENT_ERRNO)
		add_error(sink, conversion, (int)word);
	else if (conversion->letter == 'c')
		add_text(sink, conversion, &(char){ (char)word }, 1);
	else if (conversion->letter == 'p' && !word)
		add_text(sink, conversion, NULL_POINTER, strlen(NULL_POINTER));
	else
		add_integer(sink, conversion, word);
}

void tgpi_convert_string(struct tgpi_sink *sink, const struct tgpi_conversion *conversion,
			 const char *bytes, size_t length)
{
	if (!bytes) {
		bytes = NULL_STRING;
		length = strlen(NULL_STRING);
		if (conversion->precision >= 0 && (size_t)conversion->precision < length)
			length = 0;
	}
	add_text(sink, conversion, bytes, length);
}
