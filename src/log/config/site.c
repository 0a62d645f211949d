/* Binding the sites of the macros to their tag sets and level bytes. */
#include "base/hooks.h"
#include "base/lock.h"
#include "base/region.h"
#include "log/config/control.h"
#include "log/config/routing.h"
#include "log/tags/builtin.h"

/* Stands in for the level byte of a site that has no tag set of its own. */
static const uint8_t warnings_only = TGPI_LEVEL_BYTE(TGP_LEVEL_WARNING);

/* Acquire: whoever sees the offset sees the tag set. */
static uint8_t level_byte_of(const struct tgp_log_site_ *site)
{
	const uint8_t *byte =
		(const uint8_t *)((uintptr_t)site + (uintptr_t)TGPI_LOAD_ACQUIRE(site->offset_));

	return TGPI_LOAD(*byte);
}

/* Return: whether this call was the first to bind @site. */
static bool point_at(struct tgp_log_site_ *site, const struct tgp_tagset *set, const uint8_t *byte)
{
	TGPI_STORE_RELEASE(site->private_, (void *)(uintptr_t)set);
	return !__atomic_exchange_n(&site->offset_, ((uintptr_t)byte - (uintptr_t)site),
				    __ATOMIC_RELEASE);
}

static void reject(struct tgp_log_site_ *site, const char *tags, int error)
{
	static const char consequence[] =
		"Only its warnings and errors are logged, under the tag 'tagperf'.";
	static bool said_no_room;

	if (!point_at(site, tgpi_log_builtin(TGPI_TAGSET_TAGPERF), &warnings_only))
		return;
	if (error == -EINVAL)
		tgpi_hook_warn("Invalid tag set '%s': it takes 1 to %d different tags other than "
			       "'all', each of at most %d letters, digits and '_'. %s",
			       TGPI_SHOW_TEXT(tags), TGPI_MAX_TAGS, TGPI_MAX_TAG_LENGTH,
			       consequence);
	else if (!__atomic_exchange_n(&said_no_room, true, __ATOMIC_RELAXED))
		tgpi_hook_warn("No room for the tag set '%s', or any later one: %s. %s",
			       TGPI_SHOW_TEXT(tags),
			       error == -ENOSPC ? "there are too many" : "out of memory",
			       consequence);
}

/* From inside the lock it does what it can, and the next statement tries again. */
static TGPI_COLD void bind_and_fill(struct tgp_log_site_ *site, int level, const char *tags)
{
	struct tgp_tagset *set = TGPI_LOAD_ACQUIRE(site->private_);
	struct tgpi_guard guard;

	tgpi_hook_start();

	int rc = TGPI_LOAD(site->offset_) && set
			 ? 0
			 : tgpi_routing_add_tagset(tgpi_span_of(tags), NULL, &set);

	if (rc == -EDEADLK) {
		if (tgpi_routing_may_take(level))
			tgpi_region_count_loss(TGPI_LOSS_LOG_LINES, 1);
	} else if (rc < 0) {
		reject(site, tags, rc);
	} else if (tgpi_lock(&guard)) {
		tgpi_routing_fill_level_byte(set);
		/* Another thread may have rejected the site meanwhile. */
		if (!TGPI_LOAD(site->offset_))
			point_at(site, set, tgpi_region_levels() + set->number);
		tgpi_unlock(&guard);
	} else {
		TGPI_STORE_RELEASE(site->private_, set);
	}
}

bool tgp_log_check_(struct tgp_log_site_ *site, int level, const char *tags)
{
	tgpi_control_poll();
	if (!level_byte_of(site))
		bind_and_fill(site, level, tags);
	return tgpi_tagset_outputs(TGPI_LOAD_ACQUIRE(site->private_), level) &&
	       level_byte_of(site) <= TGPI_LEVEL_BYTE(level);
}

int tgp_tagset_register(const char *tags, const char *description, struct tgp_tagset **out)
{
	tgpi_hook_start();
	return tags ? tgpi_routing_add_tagset(tgpi_span_of(tags), description, out) : -EINVAL;
}
