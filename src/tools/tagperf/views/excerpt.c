#include "tools/tagperf/views/excerpt.h"

#include "base/text.h"
#include <inttypes.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#define TAB_WIDTH 8
#define MAX_BYTES 120	/* of a line, before a place and from it on */
#define BYTES_BEFORE 40 /* a place that is further in */
#define ELLIPSIS "..."

struct glyph {
	size_t length; /* in the source */
	size_t width;
	char shown[TGPI_ESCAPED_SIZE(4)];
};

static size_t width_of(const char *shown)
{
	static bool has_locale;
	wchar_t character;

	if ((unsigned char)*shown < 0x80)
		return strlen(shown);
	/* The output is UTF-8 whatever the user's locale is. */
	if (!has_locale)
		has_locale = setlocale(LC_CTYPE, "C.UTF-8");

	int width = mbtowc(&character, shown, strlen(shown)) > 0 ? wcwidth(character) : -1;

	return width < 0 ? 1 : (size_t)width;
}

static struct glyph glyph_at(const struct tgpi_function_source *source, size_t offset,
			     size_t column)
{
	const char *text = source->text + offset;
	struct glyph glyph = { .length = tgpi_utf8_character(text, source->length - offset) ?: 1 };
	char character[5] = "";

	memcpy(character, text, glyph.length);
	if (*text == '\t')
		memset(glyph.shown, ' ', TAB_WIDTH - column % TAB_WIDTH);
	else
		tgpi_text_escape(glyph.shown, sizeof(glyph.shown), *text ? character : "\\x00");
	glyph.width = width_of(glyph.shown);
	return glyph;
}

/* Return: the columns that the excerpt takes up to @end. They are printed unless @out is NULL. */
static size_t lay_out(const struct excerpt *excerpt, size_t end, FILE *out)
{
	size_t column = excerpt->lacks_start ? strlen(ELLIPSIS) : 0;

	for (size_t offset = excerpt->start; offset < end;) {
		struct glyph glyph = glyph_at(excerpt->source, offset, column);

		if (out)
			fputs(glyph.shown, out);
		column += glyph.width;
		offset += glyph.length;
	}
	return column;
}

static bool is_line_end(const struct tgpi_function_source *source, size_t offset)
{
	return offset == source->length || source->text[offset] == '\n' ||
	       source->text[offset] == '\r';
}

static struct excerpt excerpt_around(const struct tgpi_source_place *place)
{
	const struct tgpi_function_source *source = place->source;
	struct excerpt excerpt = { source, place->line_offset, 0,
				   place->offset - place->line_offset > MAX_BYTES };

	if (excerpt.lacks_start) {
		excerpt.start = place->offset - BYTES_BEFORE;
		while (excerpt.start < place->offset &&
		       !tgpi_utf8_character(source->text + excerpt.start,
					    source->length - excerpt.start))
			excerpt.start++;
	}
	excerpt.end = excerpt.start;
	while (!is_line_end(source, excerpt.end) && excerpt.end < place->offset + MAX_BYTES)
		excerpt.end += glyph_at(source, excerpt.end, 0).length;
	return excerpt;
}

void excerpt_mark(struct excerpt *excerpt, const struct tgpi_source_place *place)
{
	if (excerpt->source != place->source || place->offset < excerpt->start ||
	    place->offset >= excerpt->end) {
		*excerpt = excerpt_around(place);
		printf("%10" PRIu64 " | %s", place->line, excerpt->lacks_start ? ELLIPSIS : "");
		lay_out(excerpt, excerpt->end, stdout);
		puts(is_line_end(place->source, excerpt->end) ? "" : ELLIPSIS);
	}

	size_t end = place->offset < excerpt->end ? place->offset : excerpt->end;

	printf("%10s | %*s^", "", (int)lay_out(excerpt, end, NULL), "");
}
