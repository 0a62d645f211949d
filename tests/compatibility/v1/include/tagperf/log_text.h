/* The first release's headers, copied on purpose: see tests/compatibility/README.md. */
/* Text that takes more than one statement. Include <tagperf.h> instead of this file. */
#ifndef TAGPERF_LOG_TEXT_H
#define TAGPERF_LOG_TEXT_H

#include <stdio.h>
#include <tagperf/log.h>
#include <tagperf/timers.h> /* for TGP_NO_JUMP_IN_ */

TGP_BEGIN_DECLS_

/* Each belongs to one thread and lasts until the end of its block. NULL is always muted. */
struct tgp_batch;
struct tgp_line;

/**
 * Declare "struct tgp_batch *const @name". When the block is left, each output gets those of the
 * batch's lines that it takes, with nothing between them. See TGP_LOG_BATCH(3).
 */
#define TGP_LOG_BATCH(name, tags) TGP_SCOPED_(batch, name, TGP_BATCH_BEGIN_(name, tags))
#define TGP_TAGSET_BATCH(name, tagset) \
	TGP_SCOPED_(batch, name, \
		    tgp_tagset_batch_begin_(tagset, __FILE__, __LINE__, &TGP_ROOM_(name)))

/** Add a line. The arguments are evaluated only if some output takes it. errno is kept. */
#define tgp_batch_log(batch, level, ...) \
	do { \
		TGP_NEED_LITERAL_FORMAT_(__VA_ARGS__); \
		TGP_BATCH_LOG_(tgp_batch_write_, batch, level, __VA_ARGS__); \
	} while (0)
#define tgp_batch_vlog(batch, level, format, arguments) \
	TGP_BATCH_LOG_(tgp_batch_vwrite_, batch, level, format, arguments)

/** Whether some output takes a line of @batch at @level. */
TGP_API_ bool tgp_batch_enabled(const struct tgp_batch *batch, int level);

/**
 * Declare "struct tgp_line *const @name", which is NULL if it is muted. Its text is logged at each
 * newline, and the rest when the block is left. See TGP_LOG_LINE(3).
 */
#define TGP_LOG_LINE(name, level, tags) \
	TGP_SCOPED_(line, name, \
		    TGP_UNLESS_MUTED_(struct tgp_line, tgp_line_begin_, level, tags, \
				      &TGP_ROOM_(name)))
#define TGP_TAGSET_LINE(name, tagset, level) \
	TGP_SCOPED_(line, name, TGP_TAGSET_LINE_BEGIN_(tagset, level, &TGP_ROOM_(name)))

/** Add a piece. The arguments are evaluated only if @line is not NULL. errno is kept. */
#define tgp_line_printf(line, ...) \
	do { \
		TGP_NEED_LITERAL_FORMAT_(__VA_ARGS__); \
		TGP_LINE_PRINT_(tgp_line_write_, line, __VA_ARGS__); \
	} while (0)
#define tgp_line_vprintf(line, format, arguments) \
	TGP_LINE_PRINT_(tgp_line_vwrite_, line, format, arguments)

/** Unless it is muted, run the next statement with "FILE *@name", whose lines are logged. */
#define TGP_LOG_STREAM(name, level, tags) \
	for (FILE * name __attribute__((__cleanup__(tgp_stream_leave_))) = \
		     TGP_UNLESS_MUTED_(FILE, TGP_STREAM_OPEN_, level, tags, 0); \
	     name; tgp_stream_leave_(&name))

/**
 * Open a stream that logs each finished line if some output takes it then, and the rest when the
 * caller closes it with fclose(). It calls malloc(). Return: the stream, or NULL with errno set.
 */
TGP_API_ FILE *tgp_tagset_fopen(const struct tgp_tagset *tagset, int level);

/** Log a printf-style title, then the first 64 KiB of @size bytes at @data, as one batch. */
#define tgp_log_hexdump(level, tags, data, size, ...) \
	do { \
		TGP_NEED_LITERAL_FORMAT_(__VA_ARGS__); \
		TGP_LOG_(tgp_log_hexdump_, level, tags, data, size, __VA_ARGS__); \
	} while (0)
TGP_API_ void tgp_tagset_hexdump(const struct tgp_tagset *tagset, int level, const void *data,
				 size_t size, const char *format, ...) TGP_PRINTF_(5, 6);

/* Everything below serves the macros. */

/* Only their sizes are frozen. What the library does not need of them holds the first text. */
struct tgp_batch_room_ {
	uint64_t private_[256];
};

struct tgp_line_room_ {
	uint64_t private_[64];
};

TGP_API_ struct tgp_batch *tgp_batch_begin_(struct tgp_log_site_ *site, const char *tags,
					    const char *file, int line,
					    struct tgp_batch_room_ *room);
TGP_API_ struct tgp_batch *tgp_tagset_batch_begin_(const struct tgp_tagset *tagset,
						   const char *file, int line,
						   struct tgp_batch_room_ *room);
TGP_API_ void tgp_batch_write_(struct tgp_batch *batch, int level, const char *format, ...)
	TGP_PRINTF_(3, 4);
TGP_API_ void tgp_batch_vwrite_(struct tgp_batch *batch, int level, const char *format,
				va_list arguments) TGP_PRINTF_(3, 0);
TGP_API_ void tgp_batch_end_(struct tgp_batch *batch);

TGP_API_ struct tgp_line *tgp_line_begin_(struct tgp_log_site_ *site, int level, const char *file,
					  int line, struct tgp_line_room_ *room);
TGP_API_ struct tgp_line *tgp_tagset_line_begin_(const struct tgp_tagset *tagset, int level,
						 const char *file, int line,
						 struct tgp_line_room_ *room);
TGP_API_ void tgp_line_write_(struct tgp_line *line, const char *format, ...) TGP_PRINTF_(2, 3);
TGP_API_ void tgp_line_vwrite_(struct tgp_line *line, const char *format, va_list arguments)
	TGP_PRINTF_(2, 0);
TGP_API_ void tgp_line_end_(struct tgp_line *line);

TGP_API_ FILE *tgp_stream_open_(struct tgp_log_site_ *site, int level, const char *file, int line);
TGP_API_ void tgp_stream_close_(FILE *stream);

TGP_API_ void tgp_log_hexdump_(struct tgp_log_site_ *site, int level, const char *file, int line,
			       const void *data, size_t size, const char *format, ...)
	TGP_PRINTF_(7, 8);

TGP_INLINE_ void tgp_batch_leave_(struct tgp_batch *const *tgp_left_)
{
	if (*tgp_left_)
		tgp_batch_end_(*tgp_left_);
}

TGP_INLINE_ void tgp_line_leave_(struct tgp_line *const *tgp_left_)
{
	if (*tgp_left_)
		tgp_line_end_(*tgp_left_);
}

TGP_INLINE_ void tgp_stream_leave_(FILE **tgp_left_)
{
	if (*tgp_left_)
		tgp_stream_close_(*tgp_left_);
	*tgp_left_ = TGP_NULL_;
}

#define TGP_ROOM_(name) tgp_room_of_##name

#define TGP_SCOPED_(kind, name, begin) \
	struct tgp_##kind##_room_ TGP_ROOM_(name) __attribute__((__unused__)); \
	struct tgp_##kind *const name \
		__attribute__((__cleanup__(tgp_##kind##_leave_), __unused__)) = \
			begin TGP_NO_JUMP_PAST_(name)

/* What the function @begin returns for a site, or NULL. */
#define TGP_UNLESS_MUTED_(type, begin, level, tags, argument) \
	(__extension__({ \
		type *tgp_begun_ = TGP_NULL_; \
		TGP_LOG_(tgp_begun_ = begin, level, tags, argument); \
		tgp_begun_; \
	}))

#define TGP_STREAM_OPEN_(site, level, file, line, nothing) tgp_stream_open_(site, level, file, line)

#define TGP_TAGSET_LINE_BEGIN_(tagset, level, room) \
	(__extension__({ \
		const int tgp_level_ = (level); \
		tgp_level_ <= TGP_MAX_LEVEL \
			? tgp_tagset_line_begin_(tagset, tgp_level_, __FILE__, __LINE__, room) \
			: TGP_NULL_; \
	}))

#ifdef TGP_DISABLE
#define TGP_NO_JUMP_PAST_(name)
#define TGP_BATCH_BEGIN_(name, tags) \
	((void)sizeof(TGP_LITERAL_(tags)), \
	 tgp_tagset_batch_begin_(TGP_NULL_, TGP_NULL_, 0, &TGP_ROOM_(name)))
#else
#define TGP_NO_JUMP_PAST_(name) TGP_NO_JUMP_IN_(name)
#define TGP_BATCH_BEGIN_(name, tags) \
	(__extension__({ \
		static struct tgp_log_site_ tgp_site_; \
		TGP_NOTE_TAGS_(tags); \
		tgp_batch_begin_(&tgp_site_, TGP_LITERAL_(tags), __FILE__, __LINE__, \
				 &TGP_ROOM_(name)); \
	}))
#endif

#define TGP_BATCH_LOG_(write, batch, level, ...) \
	do { \
		struct tgp_batch *const tgp_batch_ = (batch); \
		const int tgp_level_ = (level); \
		if (tgp_level_ <= TGP_MAX_LEVEL && tgp_batch_enabled(tgp_batch_, tgp_level_)) \
			write(tgp_batch_, tgp_level_, __VA_ARGS__); \
	} while (0)

#define TGP_LINE_PRINT_(write, line, ...) \
	do { \
		struct tgp_line *const tgp_line_ = (line); \
		if (TGP_UNLIKELY_(tgp_line_)) \
			write(tgp_line_, __VA_ARGS__); \
	} while (0)

TGP_END_DECLS_

#endif
