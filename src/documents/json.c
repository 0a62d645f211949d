#include "documents/json.h"

#include "base/json.h"
#include "base/text.h"
#include <inttypes.h>
#include <math.h>

/* A piece of text this long fits on the stack, even if each byte takes an escape. */
#define PIECE_SIZE 256
#define ESCAPE_SIZE sizeof("\\u0000")

const struct tgpi_mark tgpi_marks[TGPI_MARK_COUNT] = {
	{ TGPI_CALL_INLINED, "inlined" },     { TGPI_CALL_OPEN, "open" },
	{ TGPI_CALL_ABANDONED, "abandoned" }, { TGPI_CALL_UNPLACED, "unplaced" },
	{ TGPI_CALL_PARTIAL, "partial" },
};

/* Return: how much of @text to take next, in whole characters. */
static size_t piece_length(const char *text, size_t length)
{
	size_t taken = 0;

	if (length <= PIECE_SIZE)
		return length;
	while (taken < PIECE_SIZE)
		taken += tgpi_utf8_character(text + taken, length - taken) ?: 1;
	return taken;
}

void tgpi_print_string(FILE *out, const char *text)
{
	fputc('"', out);
	for (size_t left = strlen(text), length; left; text += length, left -= length) {
		TGPI_BUFFER(quoted, PIECE_SIZE * ESCAPE_SIZE);

		length = piece_length(text, left);
		tgpi_json_add_string(&quoted, (struct tgpi_span){ text, length });
		fwrite(quoted.bytes + 1, 1, quoted.length - 2, out);
	}
	fputc('"', out);
}

void tgpi_print_item(FILE *out, size_t index, const char *key, const char *text)
{
	fprintf(out, "%s\n{\"%s\": ", index ? "," : "", key);
	tgpi_print_string(out, text);
}

void tgpi_print_text(FILE *out, const char *key, const char *text)
{
	fprintf(out, ", \"%s\": ", key);
	if (text)
		tgpi_print_string(out, text);
	else
		fputs("null", out);
}

void tgpi_print_real(FILE *out, const char *key, double number)
{
	if (isfinite(number))
		fprintf(out, ", \"%s\": %.16g", key, number);
	else
		tgpi_print_text(out, key, NULL);
}

void tgpi_print_number(FILE *out, const char *key, uint64_t number)
{
	fprintf(out, ", \"%s\": %" PRIu64, key, number);
}

void tgpi_print_boolean(FILE *out, const char *key, bool value)
{
	fprintf(out, ", \"%s\": %s", key, value ? "true" : "false");
}

void tgpi_print_optional(FILE *out, const char *key, bool is_known, uint64_t number)
{
	if (is_known)
		tgpi_print_number(out, key, number);
	else
		fprintf(out, ", \"%s\": null", key);
}

void tgpi_print_function(FILE *out, const struct tgpi_function *function, uint32_t flags)
{
	tgpi_print_text(out, "name", function->name);
	tgpi_print_text(out, "label", function->label);
	tgpi_print_text(out, "title", function->title);
	tgpi_print_text(out, "file", function->file);
	tgpi_print_number(out, "line", function->line);
	tgpi_print_text(out, "module", function->module);
	for (size_t i = 0; i < TGPI_MARK_COUNT; i++)
		tgpi_print_boolean(out, tgpi_marks[i].word, flags & tgpi_marks[i].flag);
}

void tgpi_print_times(FILE *out, const struct tgpi_call_times *times)
{
	tgpi_print_number(out, "calls", times->calls);
	tgpi_print_number(out, "recursive_calls", times->recursive_calls);
	tgpi_print_number(out, "total_ns", times->total_ns);
	tgpi_print_number(out, "self_ns", times->self_ns);
	tgpi_print_number(out, "average_ns", tgpi_average_ns(times));
	tgpi_print_number(out, "max_ns", times->max_ns);
}

void tgpi_print_marks(FILE *out, uint32_t flags)
{
	size_t count = 0;

	fputs(", \"marks\": [", out);
	for (size_t i = 0; i < TGPI_MARK_COUNT; i++)
		if (flags & tgpi_marks[i].flag)
			fprintf(out, "%s\"%s\"", count++ ? ", " : "", tgpi_marks[i].word);
	fputc(']', out);
}

void tgpi_print_titled(FILE *out, size_t index, const struct tgpi_function *function)
{
	tgpi_print_item(out, index, "title", function->title);
	tgpi_print_text(out, "kind", tgpi_site_kind_name(function->kind));
}

void tgpi_print_note(void *list, const char *id, const char *text)
{
	struct tgpi_json_list *notes = list;

	tgpi_print_item(notes->out, notes->count++, "id", id);
	tgpi_print_text(notes->out, "text", text);
	fputc('}', notes->out);
}
