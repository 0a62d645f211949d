#include "log/config/rules.h"

#include "base/arena.h"
#include "log/outputs/output.h"
#include "log/tags/level.h"
#include <errno.h>

struct slot_rules {
	int all_level;
	uint64_t all_order; /* 0 until "all" is selected, or the rules are cleared */
	struct tgpi_rule *oldest;
	struct tgpi_rule *newest;
};

static struct slot_rules slots[TGPI_MAX_OUTPUTS];
static struct tgpi_table table;
static uint64_t last_order;
static struct tgpi_rule *first_unchecked, *last_unchecked;

static struct tgpi_key key_of(unsigned int slot, const struct tgpi_tags *sorted, bool wildcard)
{
	return tgpi_tags_key(sorted, 2 * slot + wildcard);
}

static struct tgpi_rule *find(unsigned int slot, const struct tgpi_tags *sorted, bool wildcard)
{
	struct tgpi_key key = key_of(slot, sorted, wildcard);
	struct tgpi_key *found = tgpi_table_find(&table, &key);

	return found ? TGPI_KEY_OWNER(found, struct tgpi_rule, key) : NULL;
}

static struct tgpi_rule *find_selection(unsigned int slot, const struct tgpi_selection *selection,
					struct tgpi_tags *typed)
{
	if (!tgpi_tags_find(&selection->names, typed))
		return NULL;

	struct tgpi_tags sorted = tgpi_tags_sorted(typed);

	return find(slot, &sorted, selection->wildcard);
}

int tgpi_rules_reserve(unsigned int slot, const struct tgpi_selection *selection)
{
	struct tgpi_tags typed;

	if (selection->names.count == 0 || find_selection(slot, selection, &typed))
		return 0;
	if (table.count == TGPI_MAX_RULES)
		return -ENOSPC;

	struct tgpi_rule *rule = tgpi_arena_alloc(sizeof(*rule));

	if (!rule || tgpi_tags_intern(&selection->names, &typed) < 0)
		return -ENOMEM;
	rule->sorted = tgpi_tags_sorted(&typed);
	rule->wildcard = selection->wildcard;
	rule->key = key_of(slot, &rule->sorted, rule->wildcard);
	return tgpi_table_insert(&table, &rule->key);
}

static void make_newest(struct slot_rules *rules, struct tgpi_rule *rule)
{
	if (rule->order > rules->all_order) {
		*(rule->older ? &rule->older->newer : &rules->oldest) = rule->newer;
		*(rule->newer ? &rule->newer->older : &rules->newest) = rule->older;
	}
	rule->order = ++last_order;
	rule->older = rules->newest;
	rule->newer = NULL;
	*(rule->older ? &rule->older->newer : &rules->oldest) = rule;
	rules->newest = rule;
}

struct tgpi_rule *tgpi_rules_add(unsigned int slot, const struct tgpi_selection *selection)
{
	struct tgpi_tags typed;
	struct tgpi_rule *rule = find_selection(slot, selection, &typed);

	if (!rule) {
		slots[slot] = (struct slot_rules){ .all_level = selection->level,
						   .all_order = ++last_order };
		return NULL;
	}
	rule->typed = typed;
	rule->level = selection->level;
	make_newest(&slots[slot], rule);
	return rule;
}

void tgpi_rules_clear(unsigned int slot)
{
	slots[slot] = (struct slot_rules){ .all_level = TGPI_LEVEL_UNSELECTED,
					   .all_order = ++last_order };
}

static const struct tgpi_rule *later_of(const struct tgpi_rule *one, const struct tgpi_rule *other)
{
	return !one || (other && other->order > one->order) ? other : one;
}

static const struct tgpi_rule *latest_wildcard(unsigned int slot, const struct tgpi_tags *sorted)
{
	const struct tgpi_rule *latest = NULL;

	for (unsigned int members = 1; members < 1u << sorted->count; members++) {
		struct tgpi_tags subset = { 0 };

		for (unsigned int rest = members; rest; rest &= rest - 1)
			subset.tags[subset.count++] = sorted->tags[__builtin_ctz(rest)];
		latest = later_of(latest, find(slot, &subset, true));
	}
	return latest;
}

int tgpi_rules_level(unsigned int slot, const struct tgpi_tags *sorted)
{
	const struct slot_rules *rules = &slots[slot];
	const struct tgpi_rule *rule =
		rules->newest ? later_of(find(slot, sorted, false), latest_wildcard(slot, sorted))
			      : NULL;

	if (rule && rule->order > rules->all_order)
		return rule->level;
	return rules->all_order ? rules->all_level : TGPI_LEVEL_UNSELECTED;
}

/* Only a later wildcard over some of its tags takes every tag set away from a rule. */
bool tgpi_rules_enable_anything(unsigned int slot)
{
	if (slots[slot].all_level > TGP_LEVEL_OFF)
		return true;
	for (const struct tgpi_rule *rule = slots[slot].oldest; rule; rule = rule->newer)
		if (rule->level != TGP_LEVEL_OFF &&
		    later_of(rule, latest_wildcard(slot, &rule->sorted)) == rule)
			return true;
	return false;
}

void tgpi_rules_spell(unsigned int slot, int unselected_level, struct tgpi_buffer *buffer)
{
	const struct slot_rules *rules = &slots[slot];
	bool has_all = rules->all_order && rules->all_level != TGPI_LEVEL_UNSELECTED;
	int all_level = has_all ? rules->all_level : unselected_level;
	size_t start = buffer->length;

	if (all_level != TGPI_LEVEL_UNSELECTED)
		tgpi_buffer_printf(buffer, "all=%s", tgpi_level_name(all_level));
	for (const struct tgpi_rule *rule = rules->oldest; rule; rule = rule->newer) {
		tgpi_buffer_add_text(buffer, buffer->length > start ? "," : "");
		tgpi_tags_spell(&rule->typed, rule->wildcard, buffer);
		tgpi_buffer_printf(buffer, "=%s", tgpi_level_name(rule->level));
	}
}

void tgpi_rules_defer_check(struct tgpi_rule *rule)
{
	if (rule->unchecked)
		return;
	rule->unchecked = true;
	rule->next_unchecked = NULL;
	*(first_unchecked ? &last_unchecked->next_unchecked : &first_unchecked) = rule;
	last_unchecked = rule;
}

const struct tgpi_rule *tgpi_rules_take_unchecked(void)
{
	struct tgpi_rule *rule = first_unchecked;

	if (rule) {
		rule->unchecked = false;
		first_unchecked = rule->next_unchecked;
	}
	return rule;
}
