#include "log/outputs/layout.h"

#include "log/outputs/json_layout.h"
#include "log/tags/level.h"

#define COLOR_END "\033[0m"

static void add_folded(struct tgpi_span text, struct tgpi_buffer *lines)
{
	char *out = tgpi_buffer_reserve(lines, 2 * text.length);

	if (!out)
		return;
	for (size_t i = 0; i < text.length; i++) {
		char character = text.text[i];

		if (character == '\n' || character == '\\')
			*out++ = '\\';
		*out++ = (char)(character == '\n' ? 'n' : character);
	}
	lines->length = (size_t)(out - lines->bytes);
}

static void add_blank_columns(size_t width, struct tgpi_buffer *lines)
{
	char *out = tgpi_buffer_reserve(lines, width + 1);

	if (!out)
		return;
	memset(out, ' ', width + 1);
	out[0] = '[';
	out[width - 1] = ']';
	lines->length += width + 1;
}

static void add_continued(struct tgpi_span text, size_t columns_width, struct tgpi_buffer *lines)
{
	struct tgpi_span line;

	while (tgpi_span_next(&text, '\n', &line)) {
		tgpi_buffer_add(lines, line.text, line.length);
		if (text.text) {
			tgpi_buffer_add_text(lines, "\n");
			add_blank_columns(columns_width, lines);
		}
	}
}

static void add_text(const struct tgpi_layout *layout, struct tgpi_span text, size_t columns_width,
		     struct tgpi_buffer *lines)
{
	if (columns_width)
		tgpi_buffer_add_text(lines, " ");
	if (layout->fold_multilines)
		add_folded(text, lines);
	else if (columns_width)
		add_continued(text, columns_width, lines);
	else
		tgpi_buffer_add(lines, text.text, text.length);
}

/* Return: their width. */
static size_t add_columns(struct tgpi_layout *layout, const struct tgpi_message *message,
			  struct tgpi_buffer *lines)
{
	char *out = tgpi_buffer_reserve(lines, TGPI_MAX_COLUMNS_SIZE);

	if (!out)
		return 0;
	tgpi_columns_put(out, &layout->columns, TGPI_LOAD_ACQUIRE(layout->decorators), message);
	lines->length += layout->columns.length;
	return layout->columns.length;
}

/* The colour covers the columns, or the text if there are none. */
static void add_colored(struct tgpi_layout *layout, const struct tgpi_message *message,
			struct tgpi_buffer *lines)
{
	static const char by_rank[TGPI_RANKS][8] = { "\033[31m", "\033[33m", "\033[32m", "\033[36m",
						     "\033[2m" };

	tgpi_buffer_add_text(lines, by_rank[tgpi_level_rank(message->level)]);

	size_t columns_width = add_columns(layout, message, lines);

	tgpi_buffer_add_text(lines, columns_width ? COLOR_END : "");
	add_text(layout, message->text, columns_width, lines);
	tgpi_buffer_add_text(lines, columns_width ? "\n" : COLOR_END "\n");
}

static void add_line(struct tgpi_layout *layout, const struct tgpi_message *message,
		     struct tgpi_buffer *lines)
{
	if (layout->is_json) {
		tgpi_layout_add_json(layout, message, lines);
	} else if (layout->is_colored) {
		add_colored(layout, message, lines);
	} else if (!tgpi_layout_add_plain(layout, message, lines)) {
		add_text(layout, message->text, add_columns(layout, message, lines), lines);
		tgpi_buffer_add_text(lines, "\n");
	}
}

void tgpi_layout_compose(struct tgpi_layout *layout, const struct tgpi_message *message,
			 struct tgpi_buffer *lines)
{
	if (!tgpi_layout_splits(layout, message)) {
		add_line(layout, message, lines);
		return;
	}

	struct tgpi_span rest = message->text;
	struct tgpi_message line = *message;

	while (tgpi_message_next_line(&rest, &line))
		add_line(layout, &line, lines);
}
