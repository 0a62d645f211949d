#include "log/outputs/layout.h"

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

static void add_decorated(struct tgpi_layout *layout, const struct tgpi_message *message,
			  struct tgpi_span text, struct tgpi_buffer *lines)
{
	size_t start = lines->length;

	tgpi_decorate(TGPI_LOAD_ACQUIRE(layout->decorators), &layout->columns, message, lines);

	size_t columns_width = lines->length - start;

	if (columns_width)
		tgpi_buffer_add_text(lines, " ");
	if (layout->fold_multilines)
		add_folded(text, lines);
	else if (columns_width)
		add_continued(text, columns_width, lines);
	else
		tgpi_buffer_add(lines, text.text, text.length);
	tgpi_buffer_add_text(lines, "\n");
}

void tgpi_layout_compose(struct tgpi_layout *layout, const struct tgpi_message *message,
			 struct tgpi_buffer *lines)
{
	struct tgpi_span rest = message->text, line;

	if (!message->is_batch) {
		add_decorated(layout, message, rest, lines);
		return;
	}

	struct tgpi_message one = *message;

	for (size_t i = 0; rest.length && tgpi_span_next(&rest, '\n', &line); i++) {
		if (message->levels)
			one.level = message->levels[i];
		add_decorated(layout, &one, line, lines);
	}
}
