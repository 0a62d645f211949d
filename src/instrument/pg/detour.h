/* Which stub stands for which return address. machine.h has the idea. */
#ifndef TGPI_INSTRUMENT_PG_DETOUR_H
#define TGPI_INSTRUMENT_PG_DETOUR_H

#include "base/compiler.h"
#include "instrument/pg/machine.h"

#define TGPI_MAX_DETOUR_PROBES 512

#pragma GCC visibility push(hidden)

extern const char tgpi_detours[TGPI_DETOURS][TGPI_DETOUR_SIZE];

/* A hash table. An entry is atomic, and is set once. */
extern uintptr_t tgpi_detour_targets[TGPI_DETOURS];

#pragma GCC visibility pop

static inline bool tgpi_is_detour(uintptr_t address)
{
	return address - (uintptr_t)tgpi_detours < sizeof(tgpi_detours);
}

static inline uintptr_t tgpi_detour_target(uintptr_t detour)
{
	return TGPI_LOAD(
		tgpi_detour_targets[(detour - (uintptr_t)tgpi_detours) / TGPI_DETOUR_SIZE]);
}

/*
 * Near addresses get near stubs, so a small program touches few pages.
 * Return: the stub that leads to @target, or 0 if there is none left.
 */
static inline uintptr_t tgpi_detour_to(uintptr_t target)
{
	uintptr_t index = target / 16;

	for (uintptr_t step = 1; step <= TGPI_MAX_DETOUR_PROBES; index += step++) {
		index %= TGPI_DETOURS;

		uintptr_t *entry = &tgpi_detour_targets[index];
		uintptr_t found = TGPI_LOAD(*entry);

		if (TGPI_UNLIKELY(!found) && index % TGPI_DETOUR_GROUP &&
		    __atomic_compare_exchange_n(entry, &found, target, false, __ATOMIC_RELAXED,
						__ATOMIC_RELAXED))
			found = target;
		if (TGPI_LIKELY(found == target))
			return (uintptr_t)tgpi_detours[index];
	}
	return 0;
}

#endif
