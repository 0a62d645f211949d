/* What scopes and the runtime ask of the tracer. */
#ifndef TGPI_TIMERS_TRACING_H
#define TGPI_TIMERS_TRACING_H

#include "base/compiler.h"

extern bool tgpi_tracing_is_on __attribute__((visibility("hidden")));

/* Whether scopes go into a trace too. They then stay off their fast path. */
static inline bool tgpi_is_tracing(void)
{
	return TGPI_LOAD(tgpi_tracing_is_on);
}

/* The settings of -Xperf. The first starts tracing, even with no @bytes. */
void tgpi_tracing_set_timeline(uint64_t bytes);
void tgpi_tracing_set_shortest(uint64_t ns);
void tgpi_tracing_set_depth(uint32_t depth);
void tgpi_tracing_switch_off(void);

/* @key is that of the scope's node, without flags for recursion or place. */
void tgpi_trace_scope_begin(const char *name, uint32_t key, uint64_t token);
void tgpi_trace_scope_end(uint64_t token, bool abandoned);

/* As their namesakes in timers/scope.h. */
void tgpi_tracing_pause(bool paused);
void tgpi_tracing_resume_after_fork(void);
void tgpi_tracing_after_fork_in_child(void);

/* The name of a thread is noted when it is first traced, when it ends, and by this. */
void tgpi_tracing_note_thread_name(void);

#endif
