/* The first release's headers, copied on purpose: see tests/compatibility/README.md. */
/* Unified logging: see tgp_log(3) and tagperf-xlog(7). Include <tagperf.h> instead of this file. */
#ifndef TAGPERF_LOG_H
#define TAGPERF_LOG_H

#include <tagperf/common.h>

TGP_BEGIN_DECLS_

#define TGP_LEVEL_OFF 0
#define TGP_LEVEL_ERROR 10
#define TGP_LEVEL_WARNING 20
#define TGP_LEVEL_INFO 30
#define TGP_LEVEL_DEBUG 40
#define TGP_LEVEL_TRACE 50

/* Statements more verbose than this are compiled out. */
#ifndef TGP_MAX_LEVEL
#define TGP_MAX_LEVEL TGP_LEVEL_TRACE
#endif

/**
 * Log a printf-style message under the tag set @tags, a literal such as "gc+heap".
 * The arguments are evaluated only if some output takes the message. errno is kept.
 */
#define tgp_error(tags, ...) tgp_log(TGP_LEVEL_ERROR, tags, __VA_ARGS__)
#define tgp_warning(tags, ...) tgp_log(TGP_LEVEL_WARNING, tags, __VA_ARGS__)
#define tgp_info(tags, ...) tgp_log(TGP_LEVEL_INFO, tags, __VA_ARGS__)
#define tgp_debug(tags, ...) tgp_log(TGP_LEVEL_DEBUG, tags, __VA_ARGS__)
#define tgp_trace(tags, ...) tgp_log(TGP_LEVEL_TRACE, tags, __VA_ARGS__)

/** The same at any @level, which need not be a constant. */
#define tgp_log(level, tags, ...) \
	do { \
		TGP_NEED_LITERAL_FORMAT_(__VA_ARGS__); \
		TGP_LOG_STATEMENT_(level, tags, __VA_ARGS__); \
	} while (0)

/** The same with a va_list, and a @format that need not be a literal. */
#define tgp_vlog(level, tags, format, arguments) \
	TGP_LOG_(tgp_log_vwrite_, level, tags, format, arguments)

/** Whether some output takes messages of @tags at @level. */
#define tgp_log_enabled(level, tags) TGP_LOG_ENABLED_(level, tags)

/**
 * At file scope: list the tag set @tags with its @description, both literals, for -Xlog:help.
 * It costs nothing at run time.
 */
#define TGP_LOG_DECLARE(tags, description) \
	TGP_NOTE_DECLARED_(TGP_UNIQUE_(tgp_declared_), TGP_LITERAL_(tags "\0" description))

/**
 * Apply @text as if it followed "-Xlog:", for instance "gc*=debug:stderr".
 * Safe while other threads log; not async-signal-safe.
 * Return: 0, 1 if help was printed, or -errno with the reason on stderr.
 */
TGP_API_ int tgp_log_configure(const char *text);

/**
 * Warn about each selection that has not been checked yet and matches no tag set.
 * For hosts that passed TGP_DEFER_CHECK to tgp_init(), once their plugins are loaded.
 * Return: the number of such selections.
 */
TGP_API_ int tgp_log_check_selections(void);

struct tgp_tagset;

/**
 * Find or create the tag set @tags at run time. @description may be NULL; both are copied.
 * The handle lasts as long as the process; never free it.
 * Thread-safe. @out may be NULL; on failure *@out is unchanged.
 * Return: 0, -EINVAL (bad tags), -ENOSPC (too many tag sets), -ENOMEM, -EDEADLK (it interrupted
 * another tagperf call).
 */
TGP_API_ int tgp_tagset_register(const char *tags, const char *description,
				 struct tgp_tagset **out);

/** The statements above, by handle. A NULL @tagset is always muted. */
TGP_API_ bool tgp_tagset_enabled(const struct tgp_tagset *tagset, int level);
TGP_API_ void tgp_tagset_log(const struct tgp_tagset *tagset, int level, const char *format, ...)
	TGP_PRINTF_(3, 4);
TGP_API_ void tgp_tagset_vlog(const struct tgp_tagset *tagset, int level, const char *format,
			      va_list arguments) TGP_PRINTF_(3, 0);

/* Everything below serves the macros. */

/* Checked on the side: pasting "" onto the real format would hide gcc's format warnings. */
#define TGP_FIRST_(first, ...) first
#define TGP_NEED_LITERAL_FORMAT_(...) (void)sizeof(TGP_LITERAL_(TGP_FIRST_(__VA_ARGS__, 0)))

/* One per statement, in .bss. The library keeps no pointer to it. */
struct tgp_log_site_ {
	uint8_t zero_;
	uint8_t prepared_; /* 1 once tgp_log_prepare_() has kept the statement */
	uint32_t shape_;
	uintptr_t offset_; /* from this site to its tag set's level byte; 0 until bound */
	void *private_;
	const void *statement_;
};

TGP_API_ bool tgp_log_check_(struct tgp_log_site_ *site, int level, const char *tags) TGP_COLD_;
TGP_API_ bool tgp_log_prepare_(struct tgp_log_site_ *site, int level, const char *tags,
			       const char *file, int line, const char *format) TGP_COLD_;
TGP_API_ void tgp_log_write_(struct tgp_log_site_ *site, int level, const char *file, int line,
			     const char *format, ...) TGP_PRINTF_(5, 6);
TGP_API_ void tgp_log_vwrite_(struct tgp_log_site_ *site, int level, const char *file, int line,
			      const char *format, va_list arguments) TGP_PRINTF_(5, 0);

#ifdef TGP_DISABLE

#define TGP_LOG_(write, level, tags, ...) \
	do { \
		(void)sizeof(TGP_LITERAL_(tags)); \
		if (0) \
			write(TGP_NULL_, level, __FILE__, __LINE__, __VA_ARGS__); \
	} while (0)
#define TGP_LOG_STATEMENT_(...) TGP_LOG_(tgp_log_write_, __VA_ARGS__)
#define TGP_LOG_ENABLED_(level, tags) ((void)sizeof(TGP_LITERAL_(tags)), (void)(level), false)
#define TGP_NOTE_DECLARED_(name, text) typedef char name[sizeof(text)] __attribute__((__unused__))

#else

#if defined(__SANITIZE_THREAD__)
#define TGP_THREAD_SANITIZER_ 1
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define TGP_THREAD_SANITIZER_ 1
#endif
#endif

/*
 * A level byte holds 255 minus the most verbose level that is on, so zero lets every statement
 * through. An odd byte is the whole answer; with an even one the library must be asked too.
 * An unbound site reads its own zero.
 */
TGP_INLINE_ int tgp_log_level_byte_(struct tgp_log_site_ *tgp_site_)
{
#ifdef TGP_THREAD_SANITIZER_
	/* It cannot see that the address orders the two loads, and would report the mapping. */
	(void)tgp_site_;
	return 0;
#else
	uintptr_t tgp_offset_ = __atomic_load_n(&tgp_site_->offset_, __ATOMIC_RELAXED);

	return __atomic_load_n(
		TGP_CAST_(const uint8_t *, TGP_CAST_(uintptr_t, tgp_site_) + tgp_offset_),
		__ATOMIC_RELAXED);
#endif
}

TGP_INLINE_ bool tgp_log_unmuted_(struct tgp_log_site_ *tgp_site_, int tgp_level_)
{
	return tgp_log_level_byte_(tgp_site_) + tgp_level_ <= 255;
}

/* Lists a tag set before its first use, once a file. Text in an ELF note needs no relocation. */
#define TGP_NOTE_TAGS_(tags) TGP_NOTE_(tags, tags)
#define TGP_NOTE_(key, text) \
	__asm__ __inline__ __volatile__( \
		".ifndef \".Ltagperf " key "\"\n.set \".Ltagperf " key "\", 1\n" \
		".pushsection .note.tagperf,\"a\",%%note\n" \
		".balign 4\n.long 8, 9932f-9931f, 1\n.asciz \"tagperf\"\n" \
		"9931: .asciz \"" text "\"\n9932: .balign 4\n.popsection\n.endif" \
		: \
		:)

/* A red zone after a note would break the chain of notes. gcc adds none in a named section. */
#ifdef __clang__
#define TGP_NO_RED_ZONE_ __attribute__((__no_sanitize__("address")))
#else
#define TGP_NO_RED_ZONE_
#endif

/* The same note as a variable, so that the assembler never has to read a description. */
#define TGP_NOTE_DECLARED_(name, text) \
	static const struct { \
		uint32_t owner_size_, text_size_, type_; \
		char owner_[8], text_[(sizeof(text) + 3) / 4 * 4]; \
	} name TGP_NO_RED_ZONE_ \
		__attribute__((__section__(".note.tagperf"), __aligned__(4), \
			       __used__)) = { 8, sizeof(text), 1, "tagperf", text }

/* @ask decides, unless the level byte is the whole answer and the site is @prepared. */
#define TGP_SITE_ASKS_(site, level, tags, prepared, ask) \
	((level) <= TGP_MAX_LEVEL && __extension__({ \
		 const int tgp_byte_ = tgp_log_level_byte_(&(site)); \
		 TGP_UNLIKELY_(tgp_byte_ + (level) <= 255) && \
			 (TGP_LIKELY_(tgp_byte_ & (prepared) && (level) > TGP_LEVEL_OFF) || \
			  __extension__({ \
				  TGP_NOTE_TAGS_(tags); \
				  ask; \
			  })); \
	 }))

#define TGP_SITE_ENABLED_(site, level, tags) \
	TGP_SITE_ASKS_(site, level, tags, 1, tgp_log_check_(&(site), level, TGP_LITERAL_(tags)))

/* The library gets what is constant only once, so the common path passes little but arguments. */
#define TGP_LOG_STATEMENT_(level, tags, ...) \
	do { \
		static struct tgp_log_site_ tgp_site_; \
		const int tgp_level_ = (level); \
		if (TGP_SITE_ASKS_(tgp_site_, tgp_level_, tags, \
				   __atomic_load_n(&tgp_site_.prepared_, __ATOMIC_ACQUIRE), \
				   tgp_log_prepare_(&tgp_site_, tgp_level_, TGP_LITERAL_(tags), \
						    __FILE__, __LINE__, \
						    TGP_FIRST_(__VA_ARGS__, 0)))) \
			TGP_WRITE_(&tgp_site_, tgp_level_, __FILE__, __LINE__, __VA_ARGS__); \
	} while (0)

#define TGP_LOG_(write, level, tags, ...) \
	do { \
		static struct tgp_log_site_ tgp_site_; \
		const int tgp_level_ = (level); \
		if (TGP_SITE_ENABLED_(tgp_site_, tgp_level_, tags)) \
			write(&tgp_site_, tgp_level_, __FILE__, __LINE__, __VA_ARGS__); \
	} while (0)

#define TGP_LOG_ENABLED_(level, tags) \
	(__extension__({ \
		static struct tgp_log_site_ tgp_probe_; \
		const int tgp_probe_level_ = (level); \
		TGP_SITE_ENABLED_(tgp_probe_, tgp_probe_level_, tags); \
	}))

#endif /* TGP_DISABLE */

TGP_END_DECLS_

#include <tagperf/log_capture.h>

#endif
