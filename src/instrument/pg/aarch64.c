/* Where AArch64 keeps a return address, and which registers it has. */
#include "instrument/pg/aarch64.h"

#ifdef TGPI_PG_AARCH64

#include "base/compiler.h"
#include <stddef.h>
#include <sys/auxv.h>

#define MAX_PROLOGUE 64
#define PACIASP 0xd503233fu
#define PACIBSP 0xd503237fu
#define RET 0xd65f03c0u

bool tgpi_pg_has_sve;

/* chkfeat clears the bit of an active Guarded Control Stack, and does nothing where it is unknown.
 */
bool tgpi_pg_returns_are_guarded(void)
{
	register uint64_t features __asm__("x16") = 1;

	__asm__ volatile("hint #40" : "+r"(features));
	return !features;
}

static unsigned long capabilities(void)
{
	static unsigned long known;
	unsigned long bits = TGPI_LOAD_ACQUIRE(known);

	if (TGPI_UNLIKELY(!bits)) {
		bits = getauxval(AT_HWCAP);
		TGPI_STORE(tgpi_pg_has_sve, (bits & HWCAP_SVE) != 0);
		TGPI_STORE_RELEASE(known, bits);
	}
	return bits;
}

/* The address itself does not always tell, since a signature may be zero. */
static bool signs_return_address(const uint32_t *hook)
{
	for (const uint32_t *code = hook - 1; hook - code < MAX_PROLOGUE && *code != RET; code--)
		if (*code == PACIASP || *code == PACIBSP)
			return true;
	return false;
}

void tgpi_pg_enter_with_frame(const uint32_t *hook, uintptr_t *frame)
{
	if (!tgpi_libc_has_started())
		return;

	bool can_sign = capabilities() & HWCAP_PACA;
	bool is_certain = (uintptr_t)frame % sizeof(*frame) == 0 &&
			  (uintptr_t)frame > (uintptr_t)__builtin_frame_address(0) &&
			  !(can_sign && signs_return_address(hook));

	/*
	 * The slot may be anywhere in the frame, so a return does not tell where it was. But it
	 * brings back the caller's x29, and the place is just below that.
	 */
	if (is_certain)
		tgpi_pg_enter((uintptr_t)hook, frame + 1, (frame[0] & ~7UL) - 8);
	else
		tgpi_pg_enter((uintptr_t)hook, NULL, 0);
}

#endif
