/*
 * What the tracing of -pg needs of each kind of machine. The assembly files include this too.
 *
 * mcount() sees only the start of a call. To see its end, the return address is replaced by that
 * of a detour: a stub that stands for that one address for as long as the process lives. The way
 * back so depends on no thread's state, and neither a jump nor a change of stack can lose it. The
 * stubs' unwind information reads the same table, which serves exceptions and debuggers.
 */
#ifndef TGPI_INSTRUMENT_PG_MACHINE_H
#define TGPI_INSTRUMENT_PG_MACHINE_H

/* -DTGPI_NO_PG lets the tests take the path of all other machines. */
#if defined(__LP64__) && !defined(TGPI_NO_PG)
#if defined(__x86_64__)
#define TGPI_PG_X86_64
#define TGPI_FIRST_GLIBC "GLIBC_2.2.5"
#elif defined(__aarch64__) && defined(__AARCH64EL__)
#define TGPI_PG_AARCH64
#define TGPI_FIRST_GLIBC "GLIBC_2.17"
#endif
#endif

#if defined(TGPI_PG_X86_64) || defined(TGPI_PG_AARCH64)
#define TGPI_PG
#endif

/* A stub is as large as an entry of the table. The first of each group is no stub: see stubs.inc.
 */
#define TGPI_DETOURS 131072
#define TGPI_DETOUR_SIZE 8
#define TGPI_DETOUR_GROUP 512

#define TGPI_DLSYM 0
#define TGPI_DLOPEN 1
#define TGPI_DLMOPEN 2

#ifndef __ASSEMBLER__

#include <stdbool.h>
#include <stdint.h>
#include <unistd.h>

/* An IFUNC resolver may call mcount() before that, and even before this library is relocated. */
#pragma weak environ
#define tgpi_libc_has_started() (&environ && environ)

#pragma GCC visibility push(hidden)

/* Whether the processor checks this thread's return addresses against copies of its own. */
bool tgpi_pg_returns_are_guarded(void);

/* Tell the user. */
void tgpi_pg_refuse(const char *reason);

/* An empty function, as -pg would compile it. */
void tgpi_pg_probe(void);

/*
 * A call starts. Its return address is in @slot, which is NULL if that is not certain. Its @place
 * is an aligned address on the stack that is lower for a callee, and the same after a tail call.
 */
void tgpi_pg_enter(uintptr_t hook, uintptr_t *slot, uintptr_t place);

/* The call at @place has returned to @detour. Return: where to go on. */
uintptr_t tgpi_pg_leave(uintptr_t detour, uintptr_t place);

/* Return: the loader's @function, to be jumped to. @slot has its return address. */
void *tgpi_pg_before_loader(uintptr_t *slot, unsigned int function);

#pragma GCC visibility pop

#endif
#endif
