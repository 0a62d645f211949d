/* From a statement to a message. */
#include "log/statements/statement.h"

#include "base/guard.h"
#include "base/text.h"
#include "log/log.h"
#include "log/outputs/output.h"
#include "log/tags/tagset.h"

/* One byte more than the limit has been kept, to show whether a character straddles it. */
static TGPI_COLD void mark_as_cut(struct tgpi_buffer *text, int whole_length)
{
	size_t tail = TGPI_MAX_MESSAGE - 4;

	text->length = tail + tgpi_utf8_cut(text->bytes + tail, 4);
	tgpi_buffer_printf(text, " [truncated from %d bytes]", whole_length);
}

TGPI_PRINTF(2, 0)
static void format_text(struct tgpi_buffer *text, const char *format, va_list arguments)
{
	int length =
		format ? tgpi_buffer_vprintf(text, TGPI_MAX_MESSAGE + 1, format, arguments) : -1;

	if (length < 0)
		tgpi_buffer_printf(text, "[could not be formatted] %s", format ? format : "");
	else if (text->length > TGPI_MAX_MESSAGE)
		mark_as_cut(text, length);
}

TGPI_PRINTF(2, 0)
static void log_formatted(struct tgpi_message *message, const char *format, va_list arguments)
{
	uint64_t slots = tgpi_tagset_outputs(message->tagset, message->level);
	struct tgpi_guard guard;

	if (!slots)
		return;

	TGPI_BUFFER(text, 1024);

	tgpi_guard_enter(&guard);
	format_text(&text, format, arguments);
	message->text = (struct tgpi_span){ text.bytes, text.length };
	tgpi_message_stamp(message);
	if (text.failed)
		tgpi_outputs_drop(message);
	else
		tgpi_outputs_write(slots, message);
	tgpi_guard_leave(&guard);
}

void tgp_log_vwrite_(struct tgp_log_site_ *site, int level, const char *file, int line,
		     const char *format, va_list arguments)
{
	struct tgpi_message message = {
		.tagset = TGPI_LOAD_ACQUIRE(site->private_),
		.level = level,
		.file = file,
		.line = line,
	};

	log_formatted(&message, format, arguments);
}

void tgp_log_write_(struct tgp_log_site_ *site, int level, const char *file, int line,
		    const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	tgp_log_vwrite_(site, level, file, line, format, arguments);
	va_end(arguments);
}

void tgp_tagset_vlog(const struct tgp_tagset *tagset, int level, const char *format,
		     va_list arguments)
{
	if (tgp_tagset_enabled(tagset, level))
		log_formatted(&(struct tgpi_message){ .tagset = tagset, .level = level }, format,
			      arguments);
}

void tgp_tagset_log(const struct tgp_tagset *tagset, int level, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	tgp_tagset_vlog(tagset, level, format, arguments);
	va_end(arguments);
}

static void log_batch(const struct tgp_tagset *tagset, int level, struct tgpi_span lines,
		      uint64_t forced_slots)
{
	struct tgpi_message message = {
		.tagset = tagset, .level = level, .text = lines, .is_batch = true
	};
	uint64_t slots = tgpi_tagset_outputs(tagset, level) | forced_slots;
	struct tgpi_guard guard;

	if (!tagset || !slots || lines.length == 0)
		return;
	tgpi_guard_enter(&guard);
	tgpi_message_stamp(&message);
	tgpi_outputs_write(slots, &message);
	tgpi_guard_leave(&guard);
}

void tgpi_log_lines(const struct tgp_tagset *tagset, int level, const char *text, size_t length)
{
	log_batch(tagset, level, (struct tgpi_span){ text, length }, 0);
}

void tgpi_log_report(int level, const struct tgpi_buffer *lines, uint64_t forced_slots)
{
	log_batch(tgpi_log_builtin(TGPI_TAGSET_LOGGING), level,
		  (struct tgpi_span){ lines->bytes, lines->length }, forced_slots);
}
