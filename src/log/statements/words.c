/* Prepared statements, whose arguments arrive as words: see <tagperf/log_capture.h>. */
#include "log/async/enqueue.h"
#include "log/statements/send.h"
#include "log/statements/statement.h"

#if defined(__x86_64__) && defined(__LP64__)

/* System V ABI, "Variable Argument Lists": past these offsets, each argument is the next word. */
#define END_OF_INTEGER_REGISTERS 48
#define END_OF_VECTOR_REGISTERS 176

__attribute__((noinline)) static void write_unparsed(const struct tgpi_statement *statement,
						     int level, const uint64_t *words)
{
	va_list arguments = { { .gp_offset = END_OF_INTEGER_REGISTERS,
				.fp_offset = END_OF_VECTOR_REGISTERS,
				.overflow_arg_area = (void *)(uintptr_t)words } };

	tgpi_statement_format(statement, level, arguments);
}

TGPI_SHALLOW void write_words(const struct tgp_log_site_ *site, int level, const uint64_t *words)
{
	const struct tgpi_statement *statement = TGPI_LOAD_ACQUIRE(site->statement_);

	if (TGPI_LIKELY(statement->format))
		tgpi_enqueue_or_send(statement, level, words);
	else
		write_unparsed(statement, level, words);
}

__attribute__((noinline)) static void write_slowly(const struct tgp_log_site_ *site, int level,
						   const uint64_t *words)
{
	write_words(site, level, words);
}

/* So that the common case needs no array in memory. */
__attribute__((noinline)) static void write_four_slowly(const struct tgp_log_site_ *site, int level,
							uint64_t a, uint64_t b, uint64_t c,
							uint64_t d)
{
	write_words(site, level, (const uint64_t[]){ a, b, c, d });
}

__attribute__((always_inline)) static inline void write_some(const struct tgp_log_site_ *site,
							     int level, unsigned int count,
							     uint64_t a, uint64_t b, uint64_t c,
							     uint64_t d)
{
	uint32_t shape = TGPI_LOAD(site->shape_);

	if (TGPI_UNLIKELY((uint8_t)shape != (uint8_t)level))
		write_four_slowly(site, level, a, b, c, d);
	else if (TGPI_LIKELY(tgpi_enqueue_quickly(site, shape, (const uint64_t[]){ a, b, c, d },
						  count)))
		tgpi_background_notice_record();
	else /* Taking the level from the site again leaves the common case one more register. */
		write_four_slowly(site, tgpi_shape_level(TGPI_LOAD(site->shape_)), a, b, c, d);
}

void tgp_log_write_0_(struct tgp_log_site_ *site, int level)
{
	write_some(site, level, 0, 0, 0, 0, 0);
}

void tgp_log_write_1_(struct tgp_log_site_ *site, int level, uint64_t a)
{
	write_some(site, level, 1, a, 0, 0, 0);
}

void tgp_log_write_2_(struct tgp_log_site_ *site, int level, uint64_t a, uint64_t b)
{
	write_some(site, level, 2, a, b, 0, 0);
}

void tgp_log_write_3_(struct tgp_log_site_ *site, int level, uint64_t a, uint64_t b, uint64_t c)
{
	write_some(site, level, 3, a, b, c, 0);
}

void tgp_log_write_4_(struct tgp_log_site_ *site, int level, uint64_t a, uint64_t b, uint64_t c,
		      uint64_t d)
{
	write_some(site, level, 4, a, b, c, d);
}

void tgp_log_write_words_(struct tgp_log_site_ *site, int level, const uint64_t *words,
			  unsigned int count)
{
	uint32_t shape = TGPI_LOAD(site->shape_);

	if (TGPI_LIKELY(tgpi_shape_level(shape) == level && count <= TGPI_SHAPE_WORDS &&
			tgpi_enqueue_quickly(site, shape, words, count)))
		tgpi_background_notice_record();
	else
		write_slowly(site, level, words);
}

#endif
