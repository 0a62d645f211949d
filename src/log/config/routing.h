/* Keeps each tag set's outputs, and its level byte, in step with the rules. */
#ifndef TGPI_LOG_CONFIG_ROUTING_H
#define TGPI_LOG_CONFIG_ROUTING_H

#include "log/outputs/output.h"
#include "log/tags/tagset.h"

/* What stdout takes of a tag set that no option has selected there. */
#define TGPI_DEFAULT_STDOUT_LEVEL TGP_LEVEL_WARNING

/* What a level byte holds while @level is the most verbose one that is on. */
#define TGPI_LEVEL_BYTE(level) ((uint8_t)(255 - (level)))

/*
 * Find or create the tag set @tags, taking the lock only if there is something to add.
 * Keeps errno. Return: 0, -EINVAL, -ENOSPC, -ENOMEM, or -EDEADLK from inside the lock.
 */
int tgpi_routing_add_tagset(struct tgpi_span tags, const char *description,
			    struct tgp_tagset **out);

/* Whether any output has ever been asked for @level. Needs no lock. */
bool tgpi_routing_may_take(int level);

/* What an output is described as taking of a tag set that no option has selected there. */
static inline int tgpi_routing_unselected_level(unsigned int slot)
{
	return slot == TGPI_SLOT_STDOUT ? TGPI_DEFAULT_STDOUT_LEVEL : TGP_LEVEL_OFF;
}

/*
 * Only a statement can notice that a timed change is over. So from before such a change until its
 * end, the statements that were on keep coming into the library. For the configuring thread.
 */
void tgpi_routing_keep_sites_awake(bool awake);

/*
 * Let one inline test stand for three things: the info sites of @set also come into the library
 * while @other is on at info, and while the gate is held. Return: false from inside the lock.
 */
bool tgpi_routing_set_gate(const struct tgp_tagset *set, const struct tgp_tagset *other);
void tgpi_routing_hold_gate(bool held);

/* For the rest, the caller holds the lock of base/lock.h. @selections have been validated. */

/* Allocate for tgpi_routing_select(), which then cannot fail. Return: 0, -ENOSPC or -ENOMEM. */
int tgpi_routing_reserve(unsigned int slot, struct tgpi_span selections);

/* A tag set goes straight to its final level, so no line is lost or let through on the way. */
void tgpi_routing_select(unsigned int slot, struct tgpi_span selections, bool defer_check);

/*
 * The same, in place of all that @slot had. @selections may be missing. The slot goes on taking
 * what it took until it is pruned, so that a tag set on its way to another output is never off.
 */
void tgpi_routing_replace(unsigned int slot, struct tgpi_span selections, bool defer_check);
void tgpi_routing_prune(unsigned int slot);

/* Whether a tag set that exists now leads to @slot. */
bool tgpi_routing_uses(unsigned int slot);

/* Fill in the level byte of @set, opening the region if need be. */
void tgpi_routing_fill_level_byte(const struct tgp_tagset *set);

#endif
