#include "counters/rejection.h"

#include "base/arena.h"
#include "base/hooks.h"
#include "base/lock.h"
#include "base/name.h"
#include "base/region.h"
#include "base/table.h"
#include "base/text.h"
#include <stdio.h>
#include <string.h>

/* A host that makes names from its input must not be able to fill its memory or its log. */
#define MAX_REMEMBERED 4096
#define MAX_WARNINGS 32

static struct tgpi_table remembered;
static uint64_t rejections;

/* Return: false if it was known already. */
static bool remember(const char *name, enum tgp_kind kind)
{
	struct tgpi_key key = tgpi_key_make(name, strnlen(name, TGPI_MAX_NAME + 1), kind);
	struct tgpi_guard guard;

	if (!tgpi_lock(&guard))
		return true;

	bool is_new = !tgpi_table_find(&remembered, &key);
	struct tgpi_key *copy = is_new && remembered.count < MAX_REMEMBERED
					? tgpi_arena_alloc(sizeof(*copy) + key.length)
					: NULL;

	if (copy) {
		*copy = key;
		copy->bytes = memcpy(copy + 1, name, key.length);
		tgpi_table_insert(&remembered, copy);
	}
	tgpi_region_open();
	tgpi_unlock(&guard);
	return is_new;
}

int tgpi_reject(const char *name, enum tgp_kind kind, int error, const char *reason, ...)
{
	char shown[80], why[80];
	va_list arguments;

	if (!remember(name, kind))
		return error;
	tgpi_region_count_loss(TGPI_LOSS_REJECTED_NAMES, 1);

	uint64_t earlier = TGPI_FETCH_ADD(rejections, 1);

	if (earlier == MAX_WARNINGS)
		tgpi_hook_warn("Further rejected names are counted, but not listed.");
	if (earlier >= MAX_WARNINGS)
		return error;
	va_start(arguments, reason);
	vsnprintf(why, sizeof(why), reason, arguments);
	va_end(arguments);
	tgpi_hook_warn("Rejected the %s '%s': %s.", tgpi_kind_name(kind),
		       tgpi_text_escape(shown, sizeof(shown), name), why);
	return error;
}
