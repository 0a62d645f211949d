/* The first release's headers, copied on purpose: see tests/compatibility/README.md. */
/* Timed scopes: see PERF_COUNTER_SCOPE(3). Include <tagperf.h> instead of this file. */
#ifndef TAGPERF_TIMERS_H
#define TAGPERF_TIMERS_H

#include <tagperf/common.h>
#include <tagperf/counters.h>
#include <tagperf/log.h>

TGP_BEGIN_DECLS_

/**
 * Count and time the rest of the enclosing block, under a literal name or, with no argument,
 * under "<file stem>.<function>". These macros are declarations. errno is kept.
 */
#define PERF_COUNTER_SCOPE(...) TGP_SCOPE_(TGP_UNIQUE_(tgp_scope_), "" __VA_ARGS__ "", TGP_NULL_)

/** The same, told apart in the call tree by @label: any string, copied at once, or NULL. */
#define PERF_COUNTER_SCOPE_LABEL(name, label) \
	TGP_SCOPE_(TGP_UNIQUE_(tgp_scope_), TGP_LITERAL_(name), label)

/** PERF_COUNTER_SCOPE(), and its timer keeps a histogram, which gives percentiles. */
#define PERF_HISTOGRAM_SCOPE(...) TGP_HISTOGRAM_SCOPE_(TGP_UNIQUE_(tgp_scope_), "" __VA_ARGS__ "")

/**
 * A scope that also logs "<title>, 0.0145142 secs" when it ends. Its timer is named after the
 * literal @title, with '_' for each character that a name cannot hold.
 */
#define PERF_LOG_SCOPE(level, tags, title) PERF_LOG_SCOPE_LABEL(level, tags, title, TGP_NULL_)
#define PERF_LOG_SCOPE_LABEL(level, tags, title, label) \
	TGP_LOG_SCOPE_(TGP_UNIQUE_(tgp_scope_), level, tags, TGP_LITERAL_(title), label)

/** The same for -Xlog:startuptime. */
#define PERF_STARTUP_SCOPE(title) PERF_LOG_SCOPE(TGP_LEVEL_INFO, "startuptime", title)
#define PERF_STARTUP_SCOPE_LABEL(title, label) \
	PERF_LOG_SCOPE_LABEL(TGP_LEVEL_INFO, "startuptime", title, label)

/** Open a scope that is tied to no block. The result is the token for tgp_scope_end(). */
#define PERF_SCOPE_BEGIN(name) TGP_SCOPE_BEGIN_(TGP_LITERAL_(name))

struct tgp_timer;

/** As tgp_counter_register(), for a timer. */
TGP_API_ int tgp_timer_register(const char *name, const char *description, struct tgp_timer **out);

/**
 * Keep a histogram of the calls of @timer that end from now on, on any thread and at any site.
 * Thread-safe. Return: 0, -EINVAL (NULL), -ENOSPC (too many timers have one), -EDEADLK.
 */
TGP_API_ int tgp_timer_enable_histogram(struct tgp_timer *timer);

/**
 * Open a scope of @timer on this thread. @label is copied and may be NULL.
 * Return: the token for tgp_scope_end(); 0 if there is nothing to end, as with a NULL @timer.
 */
TGP_HOT_API_ uint64_t tgp_scope_begin(struct tgp_timer *timer, const char *label);

/**
 * End the scope @token on the thread that began it. Scopes still open inside it are closed as
 * abandoned. A token that is 0, already ended or another thread's does nothing.
 */
TGP_HOT_API_ void tgp_scope_end(uint64_t token);

/**
 * Take a mark before setjmp(), and unwind to it after longjmp(): the scopes that this thread
 * opened in between are closed as abandoned then and there, not when they are next noticed.
 */
TGP_API_ uint64_t tgp_scope_mark(void);
TGP_API_ void tgp_scope_unwind(uint64_t mark);

/* Everything below serves the macros. */

#ifdef TGP_DISABLE

#define TGP_SCOPE_(variable, name, label) \
	enum { \
		variable = sizeof(name) + sizeof(tgp_scope_begin(TGP_NULL_, label)) \
	}
#define TGP_HISTOGRAM_SCOPE_(variable, name) TGP_SCOPE_(variable, name, TGP_NULL_)
#define TGP_LOG_SCOPE_(variable, level, tags, title, label) \
	TGP_SCOPE_(variable, sizeof(level) + sizeof(TGP_LITERAL_(tags) title), label)
#define TGP_SCOPE_BEGIN_(name) ((void)sizeof(name), tgp_scope_begin(TGP_NULL_, TGP_NULL_))

#else

/* The state of a scope that logs, on the caller's stack. */
struct tgp_log_scope_ {
	uint64_t private_[48];
};

TGP_API_ struct tgp_timer *tgp_timer_bind_(struct tgp_timer **site, const char *name,
					   const char *file, const char *function) TGP_COLD_;
TGP_API_ struct tgp_timer *tgp_timer_bind_histogram_(struct tgp_timer **site, const char *name,
						     const char *file, const char *function)
	TGP_COLD_;
TGP_API_ struct tgp_timer *tgp_timer_bind_title_(struct tgp_timer **site, const char *title)
	TGP_COLD_;

/*
 * @variable, @frame and @caller say where on the stack the scope lives, which is how the library
 * notices scopes that longjmp() skipped. It only compares them.
 */
TGP_HOT_API_ uint64_t tgp_scope_enter_(struct tgp_timer *timer, const char *label,
				       uintptr_t variable, const void *frame, const void *caller);
TGP_API_ int tgp_log_scope_enter_(struct tgp_log_scope_ *storage, struct tgp_timer *timer,
				  const char *label, const void *frame, const void *caller,
				  struct tgp_log_site_ *site, int level, const char *tags,
				  const char *title, const char *file, int line);
TGP_API_ void tgp_log_scope_leave_(struct tgp_log_scope_ *storage);

TGP_INLINE_ void tgp_scope_leave_(const uint64_t *tgp_token_)
{
	tgp_scope_end(*tgp_token_);
}

/*
 * gcc's C accepts a goto past a cleanup variable, and then cleans up garbage. A variably modified
 * typedef makes that jump an error, as it is elsewhere.
 */
/* clang-format off */
#if defined(__cplusplus) || defined(__clang__)
#define TGP_NO_JUMP_IN_(variable)
#else
#define TGP_NO_JUMP_IN_(variable) ; \
	_Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wvla\"") \
	typedef char TGP_PASTE_(variable, _no_jump_)[1 + !(variable)] __attribute__((__unused__)); \
	_Pragma("GCC diagnostic pop") \
	enum { TGP_PASTE_(variable, _end_) }
#endif
/* clang-format on */

#define TGP_TIMER_(name) TGP_BOUND_(timer, tgp_timer_bind_, name, __FILE__, __func__)
#define TGP_STACK_PLACE_ __builtin_frame_address(0), __builtin_return_address(0)

#define TGP_SCOPE_(variable, name, label) TGP_SCOPE_OF_(variable, TGP_TIMER_(name), label)
#define TGP_HISTOGRAM_SCOPE_(variable, name) \
	TGP_SCOPE_OF_(variable, \
		      TGP_BOUND_(timer, tgp_timer_bind_histogram_, name, __FILE__, __func__), \
		      TGP_NULL_)

#define TGP_SCOPE_OF_(variable, handle, label) \
	__attribute__((__cleanup__(tgp_scope_leave_), __unused__)) const uint64_t variable = \
		tgp_scope_enter_(handle, label, TGP_CAST_(uintptr_t, &(variable)), \
				 TGP_STACK_PLACE_) TGP_NO_JUMP_IN_(variable)

#define TGP_LOG_SCOPE_(variable, level, tags, title, label) \
	__attribute__((__cleanup__(tgp_log_scope_leave_))) struct tgp_log_scope_ variable; \
	__attribute__((__unused__)) const int TGP_PASTE_(variable, _open_) = __extension__({ \
		static struct tgp_log_site_ tgp_site_; \
		const int tgp_level_ = (level); \
		TGP_NOTE_TAGS_(tags); \
		tgp_log_scope_enter_(&(variable), TGP_BOUND_(timer, tgp_timer_bind_title_, title), \
				     label, TGP_STACK_PLACE_, \
				     tgp_level_ <= TGP_MAX_LEVEL ? &tgp_site_ : TGP_NULL_, \
				     tgp_level_, TGP_LITERAL_(tags), title, __FILE__, __LINE__); \
	}) TGP_NO_JUMP_IN_(TGP_PASTE_(variable, _open_))

#define TGP_SCOPE_BEGIN_(name) tgp_scope_begin(TGP_TIMER_(name), TGP_NULL_)

#endif /* TGP_DISABLE */

TGP_END_DECLS_

#endif
