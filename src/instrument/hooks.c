/* The hooks of -finstrument-functions. */
#include "instrument/interpose.h"
#include "tracing/call.h"

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
TGPI_EXPORT void __cyg_profile_func_enter(void *function, void *caller);
TGPI_EXPORT void __cyg_profile_func_exit(void *function, void *caller);

__attribute__((noinline)) void __cyg_profile_func_enter(void *function, void *caller)
{
	tgpi_call_enter((uintptr_t)function, (uintptr_t)caller,
			(uintptr_t)__builtin_return_address(0), TGPI_CALLERS_STACK());
}

__attribute__((noinline)) void __cyg_profile_func_exit(void *function, void *caller)
{
	tgpi_call_exit((uintptr_t)function, (uintptr_t)caller,
		       (uintptr_t)__builtin_return_address(0), TGPI_CALLERS_STACK());
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* What a compiler makes of an empty function. */
static void probe(void)
{
	__cyg_profile_func_enter((void *)probe, __builtin_return_address(0));
	__cyg_profile_func_exit((void *)probe, __builtin_return_address(0));
}

__attribute__((constructor)) static void start(void)
{
	tgpi_calls_start(TGPI_HOOKS_INSTRUMENT, probe);
}
