/*
 * Traced calls: what libtagperf-instrument asks of libtagperf. These names are exported under a
 * private version, and are no part of the API.
 *
 * All of them keep errno, never call malloc() once the library has started, and may be called from
 * a signal handler. They are plain C functions, which may change any register that a call may.
 * A "stack" is an address on the machine's stack that is lower for a callee than for its caller.
 */
#ifndef TGPI_TRACING_CALL_H
#define TGPI_TRACING_CALL_H

#include <stdint.h>

#pragma GCC visibility push(default)

/*
 * -finstrument-functions. @function and @caller are the hook's arguments, @hook is its own return
 * address, and @stack is the stack pointer from before it was called.
 */
void tgpi_call_enter(uintptr_t function, uintptr_t caller, uintptr_t hook, uintptr_t stack);
void tgpi_call_exit(uintptr_t function, uintptr_t caller, uintptr_t hook, uintptr_t stack);

/*
 * -pg. @hook is the return address of mcount(), and @stack is where the function's own return
 * address lies. Open calls with a lower @stack were skipped, and are ended. One with the same is
 * taken to have made a tail call, and stays open.
 * Return: a token, or 0 if the call is not timed and needs no end. Tokens outlast a fork.
 */
uint64_t tgpi_call_begin(uintptr_t hook, uintptr_t stack);

/* Calls that are still open inside it count as abandoned. A token that has ended is ignored. */
void tgpi_call_end(uint64_t token);

/* Count a call whose end the hooks would not see, instead of beginning it. */
void tgpi_call_lose(void);

/* longjmp() is about to set the stack pointer to @stack: end the calls that it skips. */
void tgpi_calls_jump(uintptr_t stack);

/* An exception was caught by a function whose stack pointer is @stack: the same. */
void tgpi_calls_catch(uintptr_t stack);

/* After dlclose(): forget the addresses of the modules that are gone. */
void tgpi_calls_forget_unloaded(void);

enum tgpi_hook_kind {
	TGPI_HOOKS_INSTRUMENT,
	TGPI_HOOKS_PG,
	TGPI_HOOK_KINDS
};

/*
 * Start tracing; a constructor calls it. @probe is an empty function with hooks of @kind, by which
 * their cost is measured. That is done once, from inside an early call of the entering hook.
 */
void tgpi_calls_start(enum tgpi_hook_kind kind, void (*probe)(void));

#pragma GCC visibility pop

#endif
