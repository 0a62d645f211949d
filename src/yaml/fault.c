#include "yaml/fault.h"

#include "base/buffer.h"
#include "base/span.h"
#include "base/text.h"
#include <errno.h>

/* Long values are cut, so that the reason still fits behind them. */
#define SHOWN_SIZE 100

static void add_place(struct tgpi_buffer *text, const struct tgpi_yaml_place *place)
{
	char shown[SHOWN_SIZE];

	if (place->parent->parent)
		add_place(text, place->parent);
	if (place->key)
		tgpi_buffer_printf(text, "%s%s", place->parent->parent ? "." : "",
				   tgpi_text_escape(shown, sizeof(shown), place->key));
	else
		tgpi_buffer_printf(text, "[%zu]", place->index);
}

/* Text pasted from a web page has these, and the message would look like nonsense. */
static bool has_no_break_space(const char *text)
{
	return text && strstr(text, "\xc2\xa0");
}

int tgpi_yaml_refuse(struct tgpi_yaml_fault *fault, struct tgpi_yaml_culprit culprit,
		     const char *format, ...)
{
	TGPI_BUFFER(text, 2 * sizeof(fault->text));
	char shown[SHOWN_SIZE];
	va_list arguments;

	tgpi_buffer_add_text(&text, TGPI_SHOW_TEXT(fault->file));
	if (culprit.line)
		tgpi_buffer_printf(&text, ":%zu", culprit.line);
	if (culprit.place && culprit.place->parent) {
		tgpi_buffer_add_text(&text, ": ");
		add_place(&text, culprit.place);
	}
	if (culprit.value)
		tgpi_buffer_printf(&text, ": '%s'",
				   tgpi_text_escape(shown, sizeof(shown), culprit.value));
	tgpi_buffer_add_text(&text, ": ");
	va_start(arguments, format);
	tgpi_buffer_vprintf(&text, sizeof(fault->text), format, arguments);
	va_end(arguments);
	if (has_no_break_space(culprit.value) ||
	    (culprit.place && has_no_break_space(culprit.place->key)))
		tgpi_buffer_printf(&text, " (it contains a no-break space, U+00A0)");
	tgpi_text_escape(fault->text, sizeof(fault->text), text.bytes);
	return -EINVAL;
}

int tgpi_yaml_fail(struct tgpi_yaml_fault *fault, int error)
{
	errno = error;
	tgpi_yaml_refuse(fault, (struct tgpi_yaml_culprit){ 0 }, "%m");
	return -error;
}
