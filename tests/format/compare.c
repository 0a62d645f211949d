#include "compare.h"

#include "base/arena.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#define EARLIER "earlier"

enum entry {
	CAPTURED,
	WORDS,
	TEXT,
	ENTRY_COUNT
};

static char expected[COMPARE_MAX_TEXT];
static char complaint[2048];
static uint64_t argument_words[TGPI_MAX_CAPTURES];

/* In place of the arena: a block of the exact size, so that ASan sees any read past it. */
void *tgpi_arena_alloc(size_t size)
{
	static void *latest;

	free(latest);
	latest = calloc(1, size);
	return latest;
}

static uint64_t *capture_string(uint64_t *word, const char *string, int limit)
{
	if (!string) {
		*word = TGPI_NULL_STRING;
		return word + 1;
	}
	*word = limit < 0 ? strlen(string) : strnlen(string, (size_t)limit);
	memset(word + 1, '?', TGPI_ROUND_UP(*word, sizeof(*word)));
	memcpy(word + 1, string, *word);
	return word + 1 + TGPI_ROUND_UP(*word, sizeof(*word)) / sizeof(*word);
}

/*
 * Return: the words that format.h describes, in a block of the exact size.
 * It fills argument_words too.
 */
static uint64_t *capture(const struct tgpi_format *format, va_list list, int error)
{
	static uint64_t words[COMPARE_MAX_TEXT];
	const uint32_t *string_limit = format->string_limits;
	uint64_t *word = words, *argument = argument_words;

	for (const uint8_t *kind = format->captures; *kind != TGPI_CAPTURE_END; kind++) {
		if (*kind == TGPI_CAPTURE_ERRNO) {
			*word++ = (uint64_t)error;
			continue;
		}
		if (*kind == TGPI_CAPTURE_INT)
			*argument = (uint64_t)va_arg(list, int);
		else if (*kind == TGPI_CAPTURE_WORD)
			*argument = va_arg(list, uint64_t);
		else if (*kind == TGPI_CAPTURE_DOUBLE)
			memcpy(argument, &(double){ va_arg(list, double) }, sizeof(double));
		else
			*argument = (uintptr_t)va_arg(list, char *);

		const char *string = (const char *)(uintptr_t)*argument;

		if (*kind == TGPI_CAPTURE_STRING)
			word = capture_string(word, string, -1);
		else if (*kind == TGPI_CAPTURE_STRING_STAR)
			word = capture_string(word, string, (int)word[-1]);
		else if (*kind == TGPI_CAPTURE_STRING_FIXED)
			word = capture_string(word, string, (int)*string_limit++);
		else
			*word++ = *argument;
		argument++;
	}

	size_t size = (size_t)(word - words) * sizeof(*word);

	return memcpy(malloc(size ? size : 1), words, size);
}

TGPI_PRINTF(3, 0)
static int enter(enum entry entry, const struct tgpi_format *format, const char *text, va_list list,
		 const uint64_t *words, struct tgpi_buffer *out, size_t limit)
{
	if (entry == CAPTURED)
		return tgpi_format_captured(format, words, out, limit);
	if (entry == WORDS)
		return tgpi_format_words(format, argument_words, out, limit);
	return tgpi_format_text(text, list, out, limit);
}

static bool holds(const struct tgpi_buffer *out, size_t kept)
{
	return out->length == strlen(EARLIER) + kept &&
	       !memcmp(out->bytes, EARLIER, strlen(EARLIER)) &&
	       !memcmp(out->bytes + strlen(EARLIER), expected, kept);
}

/* With room that is exactly enough, it may go either way: snprintf() wants a byte more. */
static bool line_agrees(const struct tgpi_format *format, const uint64_t *words, size_t length,
			size_t room)
{
	char *out = malloc(room ? room : 1);
	char *end = tgpi_format_captured_line(format, words, out, room);
	bool is_line = !memchr(expected, '\n', length);
	bool agrees = end ? is_line && end == out + length && !memcmp(out, expected, length)
			  : !is_line || length >= room;

	free(out);
	return agrees;
}

TGPI_PRINTF(2, 0)
static const char *compare_list(const struct conditions *conditions, const char *text, va_list list)
{
	const struct tgpi_format *format = tgpi_format_parse(text);
	va_list copy;

	if (!format) {
		snprintf(complaint, sizeof(complaint), "\"%s\" was not parsed", text);
		return complaint;
	}
	va_copy(copy, list);
	errno = conditions->error;

	int length = vsnprintf(expected, sizeof(expected), text, copy);
	size_t kept = (size_t)length < conditions->limit ? (size_t)length : conditions->limit;

	va_end(copy);
	if (length < 0 || length >= COMPARE_MAX_TEXT)
		return "the case is too long";
	va_copy(copy, list);

	uint64_t *words = capture(format, copy, conditions->error);
	size_t capacity = strlen(EARLIER) + conditions->room;
	char *memory = malloc(capacity);
	bool same = true;

	va_end(copy);
	for (enum entry entry = 0; same && entry < ENTRY_COUNT; entry++) {
		struct tgpi_buffer out = { .bytes = memory, .capacity = capacity };
		int error = entry == CAPTURED ? EXDEV : conditions->error;

		memset(memory, '?', capacity);
		tgpi_buffer_add_text(&out, EARLIER);
		errno = error;

		int result = enter(entry, format, text, list, words, &out, conditions->limit);

		same = errno == error && result == length && holds(&out, kept);
		if (!same)
			snprintf(complaint, sizeof(complaint),
				 "\"%s\", entry %d, limit %zu: %d \"%.*s\", not %d \"" EARLIER
				 "%.600s\"",
				 text, entry, conditions->limit, result,
				 (int)(out.length < 600 ? out.length : 600), out.bytes, length,
				 expected);
		tgpi_buffer_release(&out);
	}
	if (same && !(line_agrees(format, words, (size_t)length, conditions->room) &&
		      line_agrees(format, words, (size_t)length, (size_t)length + 100))) {
		snprintf(complaint, sizeof(complaint), "\"%s\" differs as a line", text);
		same = false;
	}
	free(memory);
	free(words);
	return same ? NULL : complaint;
}

#pragma GCC diagnostic ignored "-Wformat-nonliteral"

const char *compare(const struct conditions *conditions, const char *text, ...)
{
	va_list list;

	va_start(list, text);

	const char *difference = compare_list(conditions, text, list);

	va_end(list);
	return difference;
}
