#include "compiler/phase_name.h"

#include "base/arena.h"
#include "base/compiler_format.h"
#include "base/hooks.h"
#include "base/lock.h"
#include "base/name.h"
#include "base/region.h"
#include "counters/rejection.h"
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define MAX_PHASES 65536
#define SUFFIX_SIZE sizeof("_01234567")

static struct tgpi_table by_name, by_timer_name;

/* Stands in for a name that was rejected, so that its site does not ask again. */
static struct tgp_phase rejected;

/* Return: whether @out alone would be a poor name, since it is cut or @name is not ASCII. */
static bool derive_timer_name(const struct tgpi_key *name, char out[TGPI_MAX_NAME + 1])
{
	const size_t room = TGPI_MAX_NAME + 1 - strlen(TGPI_PHASE_PREFIX) - SUFFIX_SIZE;
	char *end = stpcpy(out, TGPI_PHASE_PREFIX);
	bool is_poor = name->length > room;

	for (size_t i = 0; i < name->length && i < room; i++) {
		is_poor = is_poor || (unsigned char)name->bytes[i] >= 0x80;
		*end++ = (char)(tgpi_name_character(name->bytes[i]) ? name->bytes[i] : '_');
	}
	*end = '\0';
	return is_poor;
}

static struct tgpi_key unused_timer_name(const struct tgpi_key *name, char out[TGPI_MAX_NAME + 1])
{
	bool needs_suffix = derive_timer_name(name, out);
	char *suffix = out + strlen(out);

	for (uint32_t hash = name->hash;; hash += needs_suffix, needs_suffix = true) {
		if (needs_suffix)
			snprintf(suffix, SUFFIX_SIZE, "_%08" PRIx32, hash);

		struct tgpi_key key = tgpi_key_make(out, strlen(out), 0);

		if (!tgpi_table_find(&by_timer_name, &key))
			return key;
	}
}

static struct tgp_phase *find(const struct tgpi_key *name)
{
	struct tgpi_key *found = tgpi_table_find(&by_name, name);

	return found ? TGPI_KEY_OWNER(found, struct tgp_phase, name) : NULL;
}

/* The caller holds the lock. */
static int create(const struct tgpi_key *name, struct tgp_phase **out)
{
	if (by_name.count == MAX_PHASES)
		return -ENOSPC;

	char text[TGPI_MAX_NAME + 1];
	struct tgpi_key timer_name = unused_timer_name(name, text);
	struct tgp_phase *phase =
		tgpi_arena_alloc(sizeof(*phase) + name->length + 1 + timer_name.length + 1);

	if (!phase || tgpi_table_reserve(&by_name) < 0 || tgpi_table_reserve(&by_timer_name) < 0)
		return -ENOMEM;

	char *texts = (char *)(phase + 1);

	phase->name = *name;
	phase->name.bytes = memcpy(texts, name->bytes, name->length);
	phase->timer_name = timer_name;
	phase->timer_name.bytes = memcpy(texts + name->length + 1, text, timer_name.length);
	tgpi_table_insert(&by_timer_name, &phase->timer_name);
	*out = phase;
	return tgpi_table_insert(&by_name, &phase->name);
}

static int find_or_create(const char *name, struct tgp_phase **out)
{
	struct tgpi_key key = tgpi_key_make(name, strlen(name), 0);
	struct tgpi_guard guard;

	*out = find(&key);
	if (*out)
		return 0;
	if (!tgpi_lock(&guard))
		return -EDEADLK;
	*out = find(&key);

	int rc = *out ? 0 : create(&key, out);

	tgpi_unlock(&guard);
	if (rc == -ENOSPC)
		return tgpi_reject(name, TGP_KIND_TIMER, rc, "there are %d phases already",
				   MAX_PHASES);
	return rc ? tgpi_reject(name, TGP_KIND_TIMER, rc, "there is no memory for it") : 0;
}

/* Threads that race here get the same timer. */
static int give_timer(struct tgp_phase *phase)
{
	struct tgp_timer *timer;

	if (TGPI_LOAD_ACQUIRE(phase->timer))
		return 0;

	int rc = tgp_timer_register(phase->timer_name.bytes, phase->name.bytes, &timer);

	if (rc == 0)
		TGPI_STORE_RELEASE(phase->timer, timer);
	return rc;
}

int tgp_phase_register(const char *name, struct tgp_phase **out)
{
	struct tgp_phase *phase;

	tgpi_hook_start();
	if (!name || !*name)
		return tgpi_reject("", TGP_KIND_TIMER, -EINVAL, "a phase needs a name");
	if (strnlen(name, TGPI_MAX_DESCRIPTION + 1) > TGPI_MAX_DESCRIPTION)
		return tgpi_reject(name, TGP_KIND_TIMER, -E2BIG,
				   "a phase's name has at most %d bytes", TGPI_MAX_DESCRIPTION);

	int rc = find_or_create(name, &phase);

	if (rc == 0)
		rc = give_timer(phase);
	if (rc == 0 && out)
		*out = phase;
	return rc;
}

struct tgp_phase *tgp_phase_bind_(struct tgp_phase **site, const char *name)
{
	struct tgp_phase *phase = &rejected;

	if (tgp_phase_register(name, &phase) == -EDEADLK)
		tgpi_region_count_loss(TGPI_LOSS_UPDATES, 1);
	else
		TGPI_STORE_RELEASE(*site, phase);
	return phase;
}
