/* The first release's headers, copied on purpose: see tests/compatibility/README.md. */
/*
 * Compiler events: see tgp_phase_post(3) and tgp_inlining_post(3). Include <tagperf.h> instead of
 * this file. All of it keeps errno, and none of it is async-signal-safe.
 */
#ifndef TAGPERF_COMPILER_H
#define TAGPERF_COMPILER_H

#include <tagperf/common.h>
#include <tagperf/timers.h>

TGP_BEGIN_DECLS_

/* Lists the tag sets for -Xlog:help, but only in a program that posts events. */
#ifdef TGP_DISABLE
#define TGP_NOTE_COMPILER_() (void)0
#else
#define TGP_NOTE_DESCRIBED_(tags, description) \
	TGP_NOTE_(tags " described", tags "\\000" description)
#define TGP_NOTE_COMPILER_() \
	TGP_NOTE_DESCRIBED_("compiler+phase", "Each phase of a compilation, with its time"); \
	TGP_NOTE_DESCRIBED_("compiler+inlining", "Inlined calls; at debug, refusals and reasons"); \
	TGP_NOTE_DESCRIBED_("compiler+source", "The source of compiled and inlined functions")
#endif

/**
 * One run of a compiler. It is the caller's, and there is nothing to free: the library keeps no
 * pointer to it or to its texts, but reads them at each event. Threads may share one.
 */
struct tgp_compilation {
	size_t size; /* of this struct */
	uint64_t id; /* unique within the compiler */
	const char *name;
	const char *compiler;
	uint64_t private_[4]; /* zero at first */
};

TGP_INLINE_ struct tgp_compilation tgp_compilation_make(uint64_t tgp_id_, const char *tgp_name_,
							const char *tgp_compiler_)
{
	struct tgp_compilation tgp_made_ = {
		sizeof(tgp_made_), tgp_id_, tgp_name_, tgp_compiler_, { 0, 0, 0, 0 }
	};

	TGP_NOTE_COMPILER_();
	return tgp_made_;
}

struct tgp_phase;

/**
 * Find or create the phase @name, which is any text of 1 to 1023 bytes, and its timer. @name is
 * copied. The handle lasts as long as the process; never free it.
 * Thread-safe. @out may be NULL; on failure *@out is unchanged.
 * Return: 0, -EINVAL (no name), -E2BIG, -EEXIST (a counter has the timer's name), -ENOSPC, -ENOMEM,
 * -EDEADLK (it interrupted another tagperf call).
 */
TGP_API_ int tgp_phase_register(const char *name, struct tgp_phase **out);

/** The phase with the literal @name, registered at the first use of this site. */
#define TGP_PHASE(name) TGP_PHASE_(TGP_LITERAL_(name))

/** Time the rest of the enclosing block as @phase, at the nesting @level. It is a declaration. */
#define PERF_PHASE_SCOPE(compilation, phase, level) \
	TGP_PHASE_SCOPE_(TGP_UNIQUE_(tgp_scope_), compilation, phase, level)

struct tgp_phase_scope {
	uint64_t private_[8];
};

/**
 * The same, tied to no block. End @scope on the thread that began it, while @compilation lasts.
 * A NULL @phase does nothing; with a NULL @compilation only the timer counts.
 */
TGP_API_ void tgp_phase_begin(struct tgp_phase_scope *scope, struct tgp_compilation *compilation,
			      struct tgp_phase *phase, unsigned int level);
TGP_API_ void tgp_phase_end(struct tgp_phase_scope *scope);

/** An instant, and how much of this thread's time had been given to scopes and calls by then. */
struct tgp_ticks {
	uint64_t private_[12];
};

TGP_API_ struct tgp_ticks tgp_ticks_now(void);

/** @phase ran on this thread from *@start until now. */
TGP_API_ void tgp_phase_post(struct tgp_compilation *compilation, struct tgp_phase *phase,
			     unsigned int level, const struct tgp_ticks *start);

/* Flags of struct tgp_source. */
#define TGP_SOURCE_UTF16 0x1u /* positions count UTF-16 units, and not bytes */

/** One function's text. It is read only during the call that it is passed to. */
struct tgp_source {
	size_t size; /* of this struct */
	const char *name;
	const char *text; /* UTF-8; it needs no NUL */
	size_t length;	  /* in bytes */
	int64_t start;	  /* the position of the text in its script */
	/* The rest may be zero. */
	const char *script;
	uint32_t line; /* of the start, from 1 */
	uint32_t column;
	uint64_t flags;
};

TGP_INLINE_ struct tgp_source tgp_source_make(const char *tgp_name_, const char *tgp_text_,
					      size_t tgp_length_, int64_t tgp_start_)
{
	struct tgp_source tgp_made_ = {
		sizeof(tgp_made_), tgp_name_, tgp_text_, tgp_length_, tgp_start_, TGP_NULL_, 0, 0, 0
	};

	return tgp_made_;
}

#define TGP_INLINING_ROOT (-1) /* the function that is being compiled */
#define TGP_INLINING_NONE (-2)
#define TGP_NO_POSITION (-1)

/** Whether anything records or logs the next two. If not, they evaluate no argument. */
#define tgp_inlining_enabled() TGP_INLINING_ENABLED_()

/** @source is that of the function which @compilation compiles. */
#define tgp_source_post(compilation, source) \
	do { \
		if (tgp_inlining_enabled()) \
			tgp_source_post_(compilation, source); \
	} while (0)

/**
 * Post a decision on the call at @position in @caller, which is the inlining @parent or
 * TGP_INLINING_ROOT. @source is the callee's. It and the texts may be NULL.
 * Return: for a success its id, from 0 in each compilation; TGP_INLINING_NONE for a refusal, or if
 * nothing takes the event.
 */
#define tgp_inlining_post(compilation, parent, position, caller, callee, source, succeeded, \
			  reason) \
	tgp_inlining_id_(tgp_inlining_enabled() \
				 ? tgp_inlining_post_(compilation, parent, position, caller, \
						      callee, source, succeeded, reason) \
				 : TGP_INLINING_NONE)

/* Everything below serves the macros. */

TGP_API_ void tgp_source_post_(struct tgp_compilation *compilation, const struct tgp_source *source)
	TGP_COLD_;
TGP_API_ int64_t tgp_inlining_post_(struct tgp_compilation *compilation, int64_t parent,
				    int64_t position, const char *caller, const char *callee,
				    const struct tgp_source *source, bool succeeded,
				    const char *reason) TGP_COLD_;

/* A call's result may go unused without a warning. */
TGP_INLINE_ int64_t tgp_inlining_id_(int64_t tgp_id_)
{
	return tgp_id_;
}

#ifdef TGP_DISABLE

#define TGP_PHASE_(name) ((void)sizeof(name), tgp_no_phase_())
#define TGP_PHASE_SCOPE_(variable, compilation, phase, level) \
	enum { \
		variable = sizeof((tgp_phase_begin(TGP_NULL_, compilation, phase, level), 0)) \
	}
#define TGP_INLINING_ENABLED_() false

TGP_INLINE_ struct tgp_phase *tgp_no_phase_(void)
{
	return TGP_NULL_;
}

#else

TGP_API_ struct tgp_phase *tgp_phase_bind_(struct tgp_phase **site, const char *name) TGP_COLD_;
TGP_API_ int tgp_phase_enter_(struct tgp_phase_scope *scope, struct tgp_compilation *compilation,
			      struct tgp_phase *phase, unsigned int level, const void *frame,
			      const void *caller);
TGP_API_ bool tgp_inlining_check_(struct tgp_log_site_ *site) TGP_COLD_;

#define TGP_PHASE_(name) \
	(__extension__({ \
		TGP_NOTE_COMPILER_(); \
		TGP_BOUND_(phase, tgp_phase_bind_, name); \
	}))

#define TGP_PHASE_SCOPE_(variable, compilation, phase, level) \
	__attribute__((__cleanup__(tgp_phase_end))) struct tgp_phase_scope variable; \
	__attribute__((__unused__)) const int TGP_PASTE_(variable, _open_) = \
		tgp_phase_enter_(&(variable), compilation, phase, level, TGP_STACK_PLACE_) \
			TGP_NO_JUMP_IN_(TGP_PASTE_(variable, _open_))

/* One level byte stands for recording and for both tag sets. */
#define TGP_INLINING_ENABLED_() \
	(__extension__({ \
		static struct tgp_log_site_ tgp_gate_; \
		TGP_UNLIKELY_(tgp_log_unmuted_(&tgp_gate_, TGP_LEVEL_INFO)) && __extension__({ \
			TGP_NOTE_COMPILER_(); \
			tgp_inlining_check_(&tgp_gate_); \
		}); \
	}))

#endif /* TGP_DISABLE */

TGP_END_DECLS_

#endif
