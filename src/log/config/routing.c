#include "log/config/routing.h"

#include "base/lock.h"
#include "base/region.h"
#include "log/config/control.h"
#include "log/config/rules.h"
#include "log/outputs/output.h"

static int most_verbose_level = TGPI_DEFAULT_STDOUT_LEVEL;

/* See tgpi_routing_keep_sites_awake(). The levels are by tag set. */
static bool sites_stay_awake;
static uint32_t sets_before_waking;
TGPI_LARGE static uint8_t awake_levels[TGPI_MAX_TAGSETS];

/* See tgpi_routing_set_gate(). */
static struct {
	const struct tgp_tagset *set;
	const struct tgp_tagset *other;
	bool is_held;
} gate;

/* Set during tgpi_routing_replace(). */
static bool only_adding;

static uint64_t with_slot(uint64_t slots, unsigned int slot, bool taken)
{
	if (taken)
		return slots | TGPI_SLOT_BIT(slot);
	return only_adding ? slots : slots & ~TGPI_SLOT_BIT(slot);
}

static void route_to_slot(struct tgp_tagset *set, unsigned int slot)
{
	int level = tgpi_rules_level(slot, &set->sorted);

	for (int rank = 0; rank < TGPI_RANKS; rank++)
		TGPI_STORE_RELEASE(set->outputs[rank], with_slot(set->outputs[rank], slot,
								 tgpi_rank_level(rank) <= level));
}

/* Nobody asked for what stdout takes by default, so it goes to stderr instead. */
static void route_to_streams(struct tgp_tagset *set)
{
	int out_level = tgpi_rules_level(TGPI_SLOT_STDOUT, &set->sorted);
	int error_level = tgpi_rules_level(TGPI_SLOT_STDERR, &set->sorted);

	if (out_level == TGPI_LEVEL_UNSELECTED && error_level < TGPI_DEFAULT_STDOUT_LEVEL)
		error_level = TGPI_DEFAULT_STDOUT_LEVEL;
	for (int rank = 0; rank < TGPI_RANKS; rank++) {
		int level = tgpi_rank_level(rank);
		uint64_t slots =
			with_slot(set->outputs[rank], TGPI_SLOT_STDOUT, level <= out_level);

		TGPI_STORE_RELEASE(set->outputs[rank],
				   with_slot(slots, TGPI_SLOT_STDERR, level <= error_level));
	}
}

static void route(struct tgp_tagset *set, unsigned int slot)
{
	if (slot < TGPI_STREAMS)
		route_to_streams(set);
	else
		route_to_slot(set, slot);
}

static struct tgp_tagset *find_tagset(const struct tgpi_tag_names *names)
{
	struct tgpi_tags tags;

	return tgpi_tags_find(names, &tags) ? tgpi_tagset_find(&tags) : NULL;
}

static int add_locked(const struct tgpi_tag_names *names, struct tgp_tagset **set)
{
	*set = find_tagset(names);
	if (*set)
		return 0;

	int rc = tgpi_tagset_create(names, set);

	if (rc < 0)
		return rc;
	for (size_t i = 0; i < tgpi_output_count(); i++)
		route(*set, tgpi_output_at(i)->slot);
	return tgpi_tagset_publish(*set);
}

int tgpi_routing_add_tagset(struct tgpi_span tags, const char *description, struct tgp_tagset **out)
{
	struct tgpi_tag_names names;
	struct tgpi_span culprit;
	struct tgpi_guard guard;
	int rc = 0;

	if (tgpi_tag_names_parse(tags, false, &names, &culprit) != TGPI_TAGS_FINE)
		return -EINVAL;

	struct tgp_tagset *set = find_tagset(&names);

	if (!set || description) {
		if (!tgpi_lock(&guard))
			return -EDEADLK;
		rc = add_locked(&names, &set);
		if (rc == 0)
			rc = tgpi_tagset_describe(set, description);
		tgpi_unlock(&guard);
	}
	if (rc == 0 && out)
		*out = set;
	return rc;
}

bool tgpi_routing_may_take(int level)
{
	return tgpi_level_is_valid(level) && level <= TGPI_LOAD(most_verbose_level);
}

int tgpi_routing_reserve(unsigned int slot, struct tgpi_span selections)
{
	struct tgpi_selection selection;
	int rc = 0;

	while (rc == 0 && tgpi_selections_next(&selections, &selection))
		rc = tgpi_rules_reserve(slot, &selection);
	return rc;
}

static void reset_gate(void)
{
	uint8_t *level_bytes = tgpi_region_levels();

	if (level_bytes && gate.set)
		TGPI_STORE(level_bytes[gate.set->number], 0);
}

bool tgpi_routing_set_gate(const struct tgp_tagset *set, const struct tgp_tagset *other)
{
	struct tgpi_guard guard;

	if (!tgpi_lock(&guard))
		return false;
	gate.set = set;
	gate.other = other;
	reset_gate();
	tgpi_unlock(&guard);
	return true;
}

void tgpi_routing_hold_gate(bool held)
{
	struct tgpi_guard guard;

	if (!tgpi_lock(&guard))
		return;
	gate.is_held = held;
	reset_gate();
	tgpi_unlock(&guard);
}

static void reroute_matches(unsigned int slot, const struct tgpi_selection *selection,
			    uint64_t change)
{
	/* Not opened for this: -Xperf options that decide where it lives may still follow. */
	uint8_t *level_bytes = tgpi_region_levels();
	struct tgpi_tags tags;

	tgpi_tags_find(&selection->names, &tags);

	struct tgpi_matches matches = tgpi_matches_of(&tags, selection->wildcard);

	for (struct tgp_tagset *set; (set = tgpi_matches_next(&matches));) {
		if (set->routed_by == change)
			continue;
		set->routed_by = change;
		route(set, slot);
		if (set == gate.other)
			reset_gate();
		if (level_bytes)
			TGPI_STORE(level_bytes[set->number], 0);
	}
}

static void add_rules(unsigned int slot, struct tgpi_span selections, bool defer_check)
{
	struct tgpi_selection selection;

	while (tgpi_selections_next(&selections, &selection)) {
		struct tgpi_rule *rule = tgpi_rules_add(slot, &selection);

		if (rule && defer_check)
			tgpi_rules_defer_check(rule);
		if (selection.level > most_verbose_level)
			TGPI_STORE(most_verbose_level, selection.level);
	}
}

static void reroute(unsigned int slot, struct tgpi_span selections)
{
	static uint64_t changes;
	struct tgpi_selection selection;

	changes++;
	while (tgpi_selections_next(&selections, &selection))
		reroute_matches(slot, &selection, changes);
}

void tgpi_routing_select(unsigned int slot, struct tgpi_span selections, bool defer_check)
{
	add_rules(slot, selections, defer_check);
	reroute(slot, selections);
}

void tgpi_routing_replace(unsigned int slot, struct tgpi_span selections, bool defer_check)
{
	tgpi_rules_clear(slot);
	add_rules(slot, selections, defer_check);
	only_adding = true;
	reroute(slot, tgpi_span_of("all"));
	only_adding = false;
}

void tgpi_routing_prune(unsigned int slot)
{
	reroute(slot, tgpi_span_of("all"));
}

bool tgpi_routing_uses(unsigned int slot)
{
	struct tgpi_matches all = tgpi_matches_all();

	for (const struct tgp_tagset *set; (set = tgpi_matches_next(&all));)
		if (tgpi_tagset_outputs(set, TGP_LEVEL_ERROR) & TGPI_SLOT_BIT(slot))
			return true;
	return false;
}

static int most_verbose_of(const struct tgp_tagset *set)
{
	int level = TGP_LEVEL_TRACE;

	while (level > TGP_LEVEL_OFF && !tgpi_tagset_outputs(set, level))
		level -= TGPI_LEVEL_STEP;
	return level;
}

/* A tag set that is newer than the timed change may have been muted by it at any level. */
static int awake_level_of(const struct tgp_tagset *set)
{
	if (!sites_stay_awake)
		return TGP_LEVEL_OFF;
	return set->number < sets_before_waking ? awake_levels[set->number] : most_verbose_level;
}

void tgpi_routing_keep_sites_awake(bool awake)
{
	struct tgpi_matches all = tgpi_matches_all();
	struct tgpi_guard guard;
	uint32_t count = 0;

	if (!awake && !sites_stay_awake)
		return;
	tgpi_lock(&guard);

	uint8_t *level_bytes = tgpi_region_levels();

	for (const struct tgp_tagset *set; (set = tgpi_matches_next(&all)); count++) {
		int before = awake_level_of(set), now = most_verbose_of(set);

		awake_levels[set->number] = (uint8_t)(before > now ? before : now);
		if (level_bytes)
			TGPI_STORE(level_bytes[set->number], 0);
	}
	sets_before_waking = count;
	sites_stay_awake = awake;
	tgpi_unlock(&guard);
}

static int passing_level_of(const struct tgp_tagset *set)
{
	int level = most_verbose_of(set), awake_level = awake_level_of(set);

	return level > awake_level ? level : awake_level;
}

/* An even byte has every statement that passes it ask the library too. */
static uint8_t level_byte_of(const struct tgp_tagset *set)
{
	int level = passing_level_of(set);

	if (set == gate.set && level < TGP_LEVEL_INFO &&
	    (gate.is_held || passing_level_of(gate.other) >= TGP_LEVEL_INFO))
		return TGPI_LEVEL_BYTE(TGP_LEVEL_INFO + 1);
	return TGPI_LEVEL_BYTE(level + sites_stay_awake);
}

void tgpi_routing_fill_level_byte(const struct tgp_tagset *set)
{
	uint8_t value = level_byte_of(set);

	tgpi_region_open();

	uint8_t *byte = &tgpi_region_levels()[set->number];

	__atomic_store_n(byte, value, __ATOMIC_SEQ_CST);
	/* This may have undone the zero of a request that nobody has served yet. */
	if (tgpi_control_has_mail())
		TGPI_STORE(*byte, 0);
}
