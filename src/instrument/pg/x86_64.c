/* Where x86-64 keeps a return address, and which registers it has. */
#include "instrument/pg/x86_64.h"

#ifdef TGPI_PG_X86_64

#include "base/compiler.h"
#include <cpuid.h>
#include <stddef.h>

#define XSAVE_LEAF 0xd
#define XSAVE_ALIGN 64

#define MAX_PROLOGUE 128
#define SMALLEST_PAGE 4096

#define NO_VECTORS __attribute__((target("general-regs-only")))

bool tgpi_pg_is_awake;
uint32_t tgpi_pg_upper_mask;
uint64_t tgpi_pg_xsave_size;

/* rdssp does nothing where there is no shadow stack. */
bool tgpi_pg_returns_are_guarded(void)
{
	uint64_t pointer = 0;

	__asm__ volatile("rdsspq %0" : "+r"(pointer));
	return pointer != 0;
}

/* Threads may do this at once, and store the same values. The mask puts the others to use. */
NO_VECTORS static void find_upper_parts(void)
{
	unsigned int enabled, eax, ebx, ecx, edx;

	__asm__ volatile("xgetbv" : "=a"(enabled), "=d"(edx) : "c"(0));
	if (!(enabled & 1u << TGPI_YMM_UPPER))
		return;
	__cpuid_count(XSAVE_LEAF, enabled & 1u << TGPI_ZMM_UPPER ? TGPI_ZMM_UPPER : TGPI_YMM_UPPER,
		      eax, ebx, ecx, edx);
	TGPI_STORE(tgpi_pg_xsave_size, TGPI_ROUND_UP(ebx + eax, XSAVE_ALIGN));
	TGPI_STORE_RELEASE(tgpi_pg_upper_mask,
			   enabled & (1u << TGPI_YMM_UPPER | 1u << TGPI_ZMM_UPPER));
}

NO_VECTORS void tgpi_pg_wake(void)
{
	unsigned int eax, ebx, ecx, edx;

	if (!tgpi_libc_has_started())
		return;
	__cpuid(1, eax, ebx, ecx, edx);
	if (ecx & bit_OSXSAVE)
		find_upper_parts();
	TGPI_STORE_RELEASE(tgpi_pg_is_awake, true);
}

/*
 * gcc may align the stack before it makes the frame, which then has only a copy of the return
 * address. The real one lies just below where r10 or r13 points, within the alignment's reach.
 */
__attribute__((no_sanitize("address", "thread"))) static inline bool
may_point_to_arguments(uintptr_t pointer, const uintptr_t *frame)
{
	uintptr_t aligned = (uintptr_t)(frame + 2);

	if (pointer - aligned - 1 >= (aligned & -aligned) + 2 * sizeof(*frame) ||
	    pointer % sizeof(*frame))
		return false;

	/* It may be any value, so beyond the frame's own page it is not followed. */
	const uintptr_t *slot = (const uintptr_t *)pointer - 1;

	return ((uintptr_t)slot ^ (uintptr_t)&frame[1]) >= SMALLEST_PAGE || *slot == frame[1];
}

/* As memcmp(), whose call would cost more than the hook. */
static bool is_at(const uint8_t *code, const uint8_t *wanted, size_t size)
{
	while (size && *code++ == *wanted++)
		size--;
	return !size;
}

__attribute__((noinline)) static uintptr_t *slot_by_prologue(const uint8_t *hook, uintptr_t *frame,
							     uintptr_t r10, uintptr_t r13)
{
	static const uint8_t make_frame[] = { 0x48, 0x89, 0xe5 }; /* mov %rsp, %rbp */
	/* push -8(%r10) or -8(%r13), then push %rbp */
	static const uint8_t copy_by_r10[] = { 0x41, 0xff, 0x72, 0xf8, 0x55 };
	static const uint8_t copy_by_r13[] = { 0x41, 0xff, 0x75, 0xf8, 0x55 };
	const uint8_t *code = hook - sizeof(make_frame);
	uintptr_t arguments;

	while (!is_at(code, make_frame, sizeof(make_frame)))
		if (hook - --code > MAX_PROLOGUE)
			return NULL;
	code -= sizeof(copy_by_r10);
	if (is_at(code, copy_by_r10, sizeof(copy_by_r10)))
		arguments = r10;
	else if (is_at(code, copy_by_r13, sizeof(copy_by_r13)))
		arguments = r13;
	else
		return frame + 1;

	uintptr_t *slot = (uintptr_t *)arguments - 1;

	return may_point_to_arguments(arguments, frame) && *slot == frame[1] ? slot : NULL;
}

void tgpi_pg_enter_with_frame(const uint8_t *hook, uintptr_t *frame, uintptr_t r10, uintptr_t r13)
{
	uintptr_t *slot = frame + 1;

	if (TGPI_UNLIKELY((uintptr_t)frame % sizeof(*frame) ||
			  (uintptr_t)frame < (uintptr_t)__builtin_frame_address(0)))
		slot = NULL;
	else if (may_point_to_arguments(r10, frame) || may_point_to_arguments(r13, frame))
		slot = slot_by_prologue(hook, frame, r10, r13);
	tgpi_pg_enter((uintptr_t)hook, slot, (uintptr_t)slot);
}

/* A nested function pushes its static chain first, and goes on with pop %r10. */
void tgpi_pg_enter_without_frame(const uint8_t *hook, uintptr_t *stack)
{
	uintptr_t *slot = hook[0] == 0x41 && hook[1] == 0x5a ? stack + 1 : stack;

	tgpi_pg_enter((uintptr_t)hook, slot, (uintptr_t)slot);
}

#endif
