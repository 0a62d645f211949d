/*
 * longjmp() and exceptions skip exit hooks. The next hook would find that out, but too late to tell
 * whose time had passed since.
 */
#undef _FORTIFY_SOURCE /* it renames longjmp() */
#include "instrument/interpose.h"
#include "tracing/call.h"
#include <setjmp.h>
#include <stdlib.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl*,readability-inconsistent-*) */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__ILP32__)

/* glibc hides a saved pointer by a secret of the thread's and a rotation. */
static uintptr_t saved_stack(const struct __jmp_buf_tag *target)
{
	uintptr_t hidden = (uintptr_t)target->__jmpbuf[6], secret;

	__asm__("movq %%fs:0x30, %0" : "=r"(secret));
	return (hidden >> 17 | hidden << 47) ^ secret;
}

/* The constructor looks it up, since a signal handler may jump but may not call dlsym(). */
#define INTERPOSE_JUMP(name) \
	static void *next_##name; \
	__attribute__((constructor)) static void find_##name(void) \
	{ \
		tgpi_next_definition(&next_##name, #name); \
	} \
	TGPI_EXPORT void name(struct __jmp_buf_tag target[1], int value) \
	{ \
		void *next = tgpi_next_definition(&next_##name, #name); \
\
		tgpi_calls_jump(saved_stack(target)); \
		((void (*)(struct __jmp_buf_tag *, int))next)(target, value); \
		abort(); \
	}

TGPI_EXPORT void __longjmp_chk(struct __jmp_buf_tag target[1], int value);

INTERPOSE_JUMP(longjmp)
INTERPOSE_JUMP(_longjmp)
INTERPOSE_JUMP(siglongjmp)
INTERPOSE_JUMP(__longjmp_chk)

#endif

/* Return: @name as the module of @address and its dependencies define it, or NULL. */
static void *definition_for(const void *address, const char *name)
{
	Dl_info module;
	void *handle =
		dladdr(address, &module) ? dlopen(module.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : NULL;
	void *definition = handle ? dlsym(handle, name) : NULL;

	if (handle)
		dlclose(handle);
	return definition;
}

/*
 * A C program may have loaded its C++ plugin, and so the C++ runtime, with RTLD_LOCAL. The plugin
 * may link us as well, so the runtime is found by a function that we do not define.
 */
static void *runtime_definition(const void *caller, const char *name)
{
	void *neighbour = definition_for(caller, "__cxa_end_catch");

	return neighbour ? definition_for(neighbour, name) : NULL;
}

TGPI_EXPORT void *__cxa_begin_catch(void *exception);

void *__cxa_begin_catch(void *exception)
{
	static void *next;

	tgpi_calls_catch(TGPI_CALLERS_STACK());

	void *begin = tgpi_next_definition(&next, __func__);

	if (!begin)
		begin = runtime_definition(__builtin_return_address(0), __func__);
	if (!begin || begin == (void *)__cxa_begin_catch)
		abort();
	return ((void *(*)(void *))begin)(exception);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl*,readability-inconsistent-*) */
