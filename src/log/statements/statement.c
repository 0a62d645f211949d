#include "log/statements/statement.h"

#include "log/statements/send.h"
#include "log/statements/site_statement.h"
#include "log/tags/builtin.h"
#include "log/tags/tagset.h"

TGPI_PRINTF(2, 0)
static void log_formatted(struct tgpi_origin origin, const char *format, va_list arguments)
{
	TGPI_BUFFER(text, 1024);

	tgpi_compose_message(&text, format, arguments);
	tgpi_compose_send_text(&origin, &text);
}

void tgp_log_vwrite_(struct tgp_log_site_ *site, int level, const char *file, int line,
		     const char *format, va_list arguments)
{
	log_formatted(tgpi_origin_of(site, level, file, line), format, arguments);
}

void tgpi_statement_format(const struct tgpi_statement *statement, int level, va_list arguments)
{
	struct tgpi_origin origin = { statement->tagset, statement->file, statement->line, level };

	/* The text was the site's literal, which the compiler has checked. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
	log_formatted(origin, statement->format_text, arguments);
#pragma GCC diagnostic pop
}

void tgp_log_write_(struct tgp_log_site_ *site, int level, const char *file, int line,
		    const char *format, ...)
{
	const struct tgpi_statement *statement = TGPI_LOAD_ACQUIRE(site->statement_);
	struct tgpi_origin origin = tgpi_origin_of(site, level, file, line);
	va_list arguments;

	if (!statement)
		statement = tgpi_site_statement_bind(site, &origin, format);
	va_start(arguments, format);
	if (statement && statement->format) {
		uint64_t words[TGPI_MAX_CAPTURES];

		tgpi_words_of_arguments(statement->format, arguments, words);
		tgpi_enqueue_or_send(statement, level, words);
	} else {
		log_formatted(origin, format, arguments);
	}
	va_end(arguments);
}

void tgp_tagset_vlog(const struct tgp_tagset *tagset, int level, const char *format,
		     va_list arguments)
{
	if (tgp_tagset_enabled(tagset, level))
		log_formatted((struct tgpi_origin){ .tagset = tagset, .level = level }, format,
			      arguments);
}

void tgp_tagset_log(const struct tgp_tagset *tagset, int level, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	tgp_tagset_vlog(tagset, level, format, arguments);
	va_end(arguments);
}

void tgpi_log_report(int level, const struct tgpi_buffer *lines, uint64_t forced_slots)
{
	const struct tgp_tagset *tagset = tgpi_log_builtin(TGPI_TAGSET_LOGGING);
	struct tgpi_message message = { .tagset = tagset,
					.level = level,
					.text = { lines->bytes, lines->length },
					.is_batch = true };

	if (tagset && lines->length)
		tgpi_compose_send(tgpi_tagset_outputs(tagset, level) | forced_slots, &message,
				  true);
}
