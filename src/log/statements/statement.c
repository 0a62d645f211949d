/* Statements of one message, and the library's own. */
#include "log/statements/statement.h"

#include "log/async/enqueue.h"
#include "log/log.h"
#include "log/statements/site_statement.h"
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

TGPI_PRINTF(5, 0)
static void format_here(struct tgp_log_site_ *site, int level, const char *file, int line,
			const char *format, va_list arguments)
{
	struct tgpi_origin origin = tgpi_origin_of(site, level, file, line);
	const struct tgpi_statement *statement = TGPI_LOAD_ACQUIRE(site->statement_);

	TGPI_BUFFER(text, 1024);

	if (!statement)
		statement = tgpi_site_statement_bind(site, &origin, format);
	if (statement && statement->format)
		tgpi_message_finish_text(&text,
					 tgpi_format_arguments(statement->format, arguments, &text,
							       TGPI_MAX_MESSAGE + 1),
					 format);
	else
		tgpi_compose_message(&text, format, arguments);
	tgpi_compose_send_text(&origin, &text);
}

static bool enqueue(const struct tgpi_statement *statement, int level, const uint64_t *words)
{
	bool queued = statement && tgpi_enqueue_arguments(statement, level, words);

	if (queued)
		tgpi_background_notice_record();
	return queued;
}

void tgp_log_write_(struct tgp_log_site_ *site, int level, const char *file, int line,
		    const char *format, ...)
{
	const struct tgpi_statement *statement = TGPI_LOAD_ACQUIRE(site->statement_);
	uint64_t words[TGPI_MAX_CAPTURES];
	va_list arguments;

	if (tgpi_own_ring && statement && statement->format) {
		va_start(arguments, format);
		tgpi_words_of_arguments(statement->format, arguments, words);
		va_end(arguments);
		if (enqueue(statement, level, words))
			return;
	}
	va_start(arguments, format);
	format_here(site, level, file, line, format, arguments);
	va_end(arguments);
}

#if defined(__x86_64__) && defined(__LP64__)

/* The System V ABI, "Variable Argument Lists": past these offsets, each argument is the next word.
 */
#define END_OF_INTEGER_REGISTERS 48
#define END_OF_VECTOR_REGISTERS 176

TGPI_PRINTF(5, 0)
__attribute__((noinline)) static void write_words_slowly(struct tgp_log_site_ *site, int level,
							 const char *file, int line,
							 const char *format, const uint64_t *words)
{
	va_list arguments = { { .gp_offset = END_OF_INTEGER_REGISTERS,
				.fp_offset = END_OF_VECTOR_REGISTERS,
				.overflow_arg_area = (void *)(uintptr_t)words } };

	if (!tgpi_own_ring || !enqueue(TGPI_LOAD_ACQUIRE(site->statement_), level, words))
		format_here(site, level, file, line, format, arguments);
}

/* The statement's text was the site's literal, which the compiler has checked. */
#pragma GCC diagnostic ignored "-Wformat-nonliteral"

void tgp_log_write_words_(struct tgp_log_site_ *site, int level, const char *file, int line,
			  const char *format, const uint64_t *words)
{
	const struct tgpi_statement *statement = TGPI_LOAD_ACQUIRE(site->statement_);

	if (TGPI_UNLIKELY(!statement))
		write_words_slowly(site, level, file, line, format, words);
	else if (TGPI_LIKELY(tgpi_enqueue_quickly(statement, level, words)))
		tgpi_background_notice_record();
	else /* The statement's own copies leave the fast path three more registers. */
		write_words_slowly(site, level, statement->file, statement->line,
				   statement->format_text, words);
}

#endif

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
