/*
 * -F and -N. What they leave out gets no branch, so the fast paths never find it and need no test.
 * Outside -F the stack is empty. A call of -N is a hidden call, which ends or is skipped as any is.
 */
#ifndef TGPI_TRACING_CALL_FILTER_H
#define TGPI_TRACING_CALL_FILTER_H

#include "tracing/tracer.h"
#include "tracing/verdict.h"

/* A call of -N has one of these for its branch: that of -pg, of a scope, or of other functions. */
#define TGPI_EXCLUDED_FUNCTION (TGPI_SCOPE_CALL + 1)
extern struct tgpi_branch tgpi_excluded[TGPI_EXCLUDED_FUNCTION + 1]
	__attribute__((visibility("hidden")));

static inline bool tgpi_is_filtering(const struct tgpi_tracer *self)
{
	return TGPI_LOAD_ACQUIRE(tgpi_has_filter) && !self->is_rehearsal;
}

static inline bool tgpi_is_excluded(const struct tgpi_call *call)
{
	return (uintptr_t)call->branch - (uintptr_t)tgpi_excluded < sizeof(tgpi_excluded);
}

/* Return: its place's function; for a scope or a call of -pg, even if it is excluded. */
static inline uintptr_t tgpi_call_kind(const struct tgpi_call *call)
{
	return tgpi_is_excluded(call) ? (uintptr_t)(call->branch - tgpi_excluded)
				      : call->place.function;
}

/* As tgpi_tracer_open(), with the name of a @scope. The call may be one that is excluded. */
struct tgpi_call *tgpi_filter_open(struct tgpi_tracer *self, uint64_t identity,
				   struct tgpi_call_place place, const char *scope);

/*
 * The common calls that are left out. These two take no struct, since copying one just after it
 * was stored stalls the processor for longer than tracing takes.
 * Return: whether that was all that the hook had to do.
 */
bool tgpi_filter_enter(struct tgpi_tracer *self, uintptr_t function, uintptr_t caller,
		       uintptr_t hook, uintptr_t stack);
bool tgpi_filter_exit(struct tgpi_tracer *self, uintptr_t function, uintptr_t caller,
		      uintptr_t hook, uintptr_t stack);

/* As tgpi_tracer_reopen(), for a @call that is excluded. */
void tgpi_filter_reopen(struct tgpi_tracer *self, const struct tgpi_call *call);

/* Whether a @scope that has ended under the open call at the depth @holder is to be traced. */
bool tgpi_filter_admits(struct tgpi_tracer *self, uint32_t holder, uint64_t identity,
			const char *scope);

#endif
