/*
 * The selections that each output slot has been given, kept for tag sets that appear later.
 * A selection that is given again reuses its rule, and a tag set finds its rules by looking up
 * the subsets of its tags, so neither memory nor time follows the number of options.
 * The caller holds the lock of base/lock.h, or is configuring and only reads.
 */
#ifndef TGPI_LOG_CONFIG_RULES_H
#define TGPI_LOG_CONFIG_RULES_H

#include "log/tags/selection.h"

#define TGPI_MAX_RULES 65536

/* The level of a tag set that no option has selected on that output. */
#define TGPI_LEVEL_UNSELECTED (-1)

struct tgpi_rule {
	struct tgpi_key key;
	struct tgpi_tags sorted;
	struct tgpi_tags typed; /* as it was last written */
	bool wildcard;
	bool unchecked;
	int level;
	uint64_t order; /* the later rule wins; void unless later than the output's last "all" */
	struct tgpi_rule *older;
	struct tgpi_rule *newer;
	struct tgpi_rule *next_unchecked;
};

/* Allocate what tgpi_rules_add() will need. Return: 0, -ENOSPC or -ENOMEM. */
int tgpi_rules_reserve(unsigned int slot, const struct tgpi_selection *selection);

/* Make a reserved @selection the slot's latest. Return: its rule, or NULL for "all". */
struct tgpi_rule *tgpi_rules_add(unsigned int slot, const struct tgpi_selection *selection);

/* As if no option had ever selected anything on @slot. */
void tgpi_rules_clear(unsigned int slot);

/* Return: the level that the slot gives the tag set @sorted, or TGPI_LEVEL_UNSELECTED. */
int tgpi_rules_level(unsigned int slot, const struct tgpi_tags *sorted);

/* Whether some tag set, even one that does not exist yet, would be on. */
bool tgpi_rules_enable_anything(unsigned int slot);

/* Add a list of selections that rebuilds the slot's rules, after "all" at @unselected_level unless
 * that is TGPI_LEVEL_UNSELECTED. */
void tgpi_rules_spell(unsigned int slot, int unselected_level, struct tgpi_buffer *buffer);

/* The queue of rules that wait for tgp_log_check_selections(). Taking gives NULL at its end. */
void tgpi_rules_defer_check(struct tgpi_rule *rule);
const struct tgpi_rule *tgpi_rules_take_unchecked(void);

#endif
