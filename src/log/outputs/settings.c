#include "log/outputs/settings.h"

#include <errno.h>
#include <inttypes.h>

#define DEFAULT_FILE_COUNT 5
#define DEFAULT_FILE_SIZE (20 << 20)

/* Not strtoull(), which needs a terminator and accepts blanks and signs. */
bool tgpi_take_number(struct tgpi_span *text, unsigned int base, uint64_t *out)
{
	const struct tgpi_span digits = { "0123456789abcdef", base };
	size_t length = text->length;

	for (*out = 0; text->length; *text = tgpi_span_after(*text, 1)) {
		size_t digit = tgpi_span_find(digits, tgpi_lower(text->text[0]));

		if (digit == base)
			break;
		if (__builtin_mul_overflow(*out, base, out) ||
		    __builtin_add_overflow(*out, digit, out))
			return false;
	}
	return text->length < length;
}

static bool parse_size(struct tgpi_span text, uint64_t *out)
{
	const struct tgpi_span suffixes = tgpi_span_of("kmgt");
	bool is_hex = tgpi_span_skip(&text, "0x") || tgpi_span_skip(&text, "0X");

	if (!tgpi_take_number(&text, is_hex ? 16 : 10, out) || text.length > 1)
		return false;
	if (text.length == 0)
		return true;

	size_t suffix = tgpi_span_find(suffixes, tgpi_lower(text.text[0]));

	return suffix < suffixes.length &&
	       !__builtin_mul_overflow(*out, UINT64_C(1) << 10 * (suffix + 1), out);
}

static int refuse_range(const char *key, uint64_t most, struct tgpi_buffer *reason)
{
	return tgpi_refuse(reason, EINVAL, "Invalid option: %s must be in range [0, %" PRIu64 "]",
			   key, most);
}

static int set_file_count(struct tgpi_span value, struct tgpi_settings *out,
			  struct tgpi_buffer *reason)
{
	uint64_t count;

	if (!tgpi_take_number(&value, 10, &count) || value.length || count > TGPI_MAX_FILE_COUNT)
		return refuse_range("filecount", TGPI_MAX_FILE_COUNT, reason);
	out->file_count = (unsigned int)count;
	out->file_count_given = true;
	return 0;
}

static int set_file_size(struct tgpi_span value, struct tgpi_settings *out,
			 struct tgpi_buffer *reason)
{
	return parse_size(value, &out->file_size) ? 0
						  : refuse_range("filesize", UINT64_MAX, reason);
}

static int set_folding(struct tgpi_span value, struct tgpi_settings *out,
		       struct tgpi_buffer *reason)
{
	out->fold_multilines = tgpi_span_is(value, "true");
	if (out->fold_multilines || tgpi_span_is(value, "false"))
		return 0;
	return tgpi_refuse(reason, EINVAL,
			   "Invalid option: foldmultilines must be 'true' or 'false'.");
}

int tgpi_settings_parse(struct tgpi_span list, const struct tgpi_target *target,
			struct tgpi_settings *out, struct tgpi_buffer *reason)
{
	bool is_file = target->kind == TGPI_TARGET_FILE;
	struct tgpi_span value, key;
	int rc = 0;

	*out = (struct tgpi_settings){ .file_count = DEFAULT_FILE_COUNT,
				       .file_size = DEFAULT_FILE_SIZE };
	if (list.length == 0)
		return 0;
	while (rc == 0 && tgpi_span_next(&list, ',', &value) && tgpi_span_next(&value, '=', &key)) {
		if (value.text && tgpi_span_is(key, "foldmultilines"))
			rc = set_folding(value, out, reason);
		else if (value.text && is_file && tgpi_span_is(key, "filecount"))
			rc = set_file_count(value, out, reason);
		else if (value.text && is_file && tgpi_span_is(key, "filesize"))
			rc = set_file_size(value, out, reason);
		else
			rc = tgpi_refuse(
				reason, EINVAL, "Invalid option '%s' for log output (%s%s).",
				TGPI_SHOW(key), is_file ? "file=" : "", TGPI_SHOW(target->name));
	}
	return rc;
}

void tgpi_settings_spell(const struct tgpi_settings *settings, const struct tgpi_target *target,
			 struct tgpi_buffer *buffer)
{
	const char *unit = "BKMG";
	uint64_t size = settings->file_size;

	tgpi_buffer_printf(buffer, "foldmultilines=%s",
			   settings->fold_multilines ? "true" : "false");
	if (target->kind != TGPI_TARGET_FILE)
		return;
	/* As the JVM shows it, but never rounded. */
	for (; unit[1] && size / 1024 >= 100 && size % 1024 == 0; unit++)
		size /= 1024;
	tgpi_buffer_printf(buffer, ",filecount=%u,filesize=%" PRIu64 "%c", settings->file_count,
			   size, *unit);
}
