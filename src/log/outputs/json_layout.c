#include "log/outputs/json_layout.h"

#include "base/json.h"
#include "log/tags/tagset.h"

/* These are in every object. */
#define ALWAYS (1u << TGPI_DECORATOR_TIME | 1u << TGPI_DECORATOR_LEVEL | 1u << TGPI_DECORATOR_TAGS)

/* RFC 3339 wants a colon in the offset, where the JVM has none. */
static void add_date(enum tgpi_decorator decorator, struct tgpi_layout *layout,
		     const struct tgpi_message *message, struct tgpi_buffer *lines)
{
	char value[TGPI_MAX_COLUMN];
	char *end = tgpi_decorator_put(value, decorator, &layout->columns, message);

	tgpi_buffer_add_text(lines, "\"");
	tgpi_buffer_add(lines, value, (size_t)(end - 2 - value));
	tgpi_buffer_add_text(lines, ":");
	tgpi_buffer_add(lines, end - 2, 2);
	tgpi_buffer_add_text(lines, "\"");
}

static void add_decorator(enum tgpi_decorator decorator, struct tgpi_layout *layout,
			  const struct tgpi_message *message, struct tgpi_buffer *lines)
{
	tgpi_buffer_add_text(lines, ", \"");
	tgpi_buffer_add_text(lines, tgpi_decorator_names[decorator].full);
	tgpi_buffer_add_text(lines, "\": ");
	if (decorator == TGPI_DECORATOR_UTCTIME) {
		add_date(decorator, layout, message, lines);
		return;
	}

	char text[TGPI_MAX_COLUMN];
	struct tgpi_span value = {
		text,
		(size_t)(tgpi_decorator_put(text, decorator, &layout->columns, message) - text)
	};

	if (decorator == TGPI_DECORATOR_HOSTNAME) {
		tgpi_json_add_string(lines, value);
		return;
	}
	/* A number, without its unit. */
	while (text[value.length - 1] > '9')
		value.length--;
	tgpi_buffer_add(lines, text, value.length);
}

static void add_tags(const struct tgp_tagset *set, struct tgpi_buffer *lines)
{
	struct tgpi_span rest = { set->label, set->label_length }, tag;

	tgpi_buffer_add_text(lines, ", \"tags\": [");
	while (tgpi_span_next(&rest, ',', &tag)) {
		tgpi_json_add_string(lines, tag);
		tgpi_buffer_add_text(lines, rest.text ? ", " : "]");
	}
}

void tgpi_layout_add_json(struct tgpi_layout *layout, const struct tgpi_message *message,
			  struct tgpi_buffer *lines)
{
	unsigned int decorators = TGPI_LOAD_ACQUIRE(layout->decorators);
	bool is_local = decorators & 1u << TGPI_DECORATOR_TIME;

	tgpi_buffer_add_text(lines, "{\"time\": ");
	add_date(is_local ? TGPI_DECORATOR_TIME : TGPI_DECORATOR_UTCTIME, layout, message, lines);
	for (decorators &= ~ALWAYS; decorators; decorators &= decorators - 1)
		add_decorator((enum tgpi_decorator)__builtin_ctz(decorators), layout, message,
			      lines);
	tgpi_json_add_member(lines, "level", tgpi_level_name(message->level));
	add_tags(message->tagset, lines);
	if (message->file) {
		tgpi_json_add_member(lines, "file", message->file);
		tgpi_buffer_printf(lines, ", \"line\": %d", message->line);
	}
	if (message->fields.length) {
		tgpi_buffer_add(lines, message->fields.text, message->fields.length);
	} else {
		tgpi_buffer_add_text(lines, ", \"message\": ");
		tgpi_json_add_string(lines, message->text);
	}
	tgpi_buffer_add_text(lines, "}\n");
}
