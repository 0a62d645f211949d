#include "log/tags/tagset.h"

#include "base/arena.h"
#include "base/format.h"
#include "base/text.h"
#include <errno.h>

static struct tgpi_table table;
static struct tgp_tagset *newest;

struct tgp_tagset *tgpi_tagset_find(const struct tgpi_tags *tags)
{
	struct tgpi_tags sorted = tgpi_tags_sorted(tags);
	struct tgpi_key key = tgpi_tags_key(&sorted, 0);
	struct tgpi_key *found = tgpi_table_find(&table, &key);

	return found ? TGPI_KEY_OWNER(found, struct tgp_tagset, key) : NULL;
}

static void write_label(struct tgp_tagset *set)
{
	char *end = set->label;

	for (size_t i = 0; i < set->declared.count; i++)
		end = stpcpy(stpcpy(end, i ? "," : ""), set->declared.tags[i]->name);
	set->label_length = (uint32_t)(end - set->label);
}

int tgpi_tagset_create(const struct tgpi_tag_names *names, struct tgp_tagset **out)
{
	size_t size = sizeof(**out);

	if (table.count == TGPI_MAX_TAGSETS)
		return -ENOSPC;
	for (size_t i = 0; i < names->count; i++)
		size += names->names[i].length + 1;

	struct tgp_tagset *set = tgpi_arena_alloc(size + TGPI_LABEL_PADDING);

	if (!set || tgpi_tags_intern(names, &set->declared) < 0)
		return -ENOMEM;
	set->number = (uint32_t)table.count;
	set->sorted = tgpi_tags_sorted(&set->declared);
	set->key = tgpi_tags_key(&set->sorted, 0);
	write_label(set);
	*out = set;
	return 0;
}

int tgpi_tagset_publish(struct tgp_tagset *set)
{
	set->next = newest;
	for (size_t i = 0; i < set->declared.count; i++)
		set->next_with_tag[i] = set->declared.tags[i]->sets;
	if (tgpi_table_insert(&table, &set->key) < 0)
		return -ENOMEM;
	for (size_t i = 0; i < set->declared.count; i++)
		tgpi_tag_add_set(set->declared.tags[i], set);
	TGPI_STORE_RELEASE(newest, set);
	return 0;
}

int tgpi_tagset_describe(struct tgp_tagset *set, const char *description)
{
	if (set->description || !description || !*description)
		return 0;

	const char *copy =
		tgpi_arena_copy(description, tgpi_utf8_cut(description, TGPI_MAX_DESCRIPTION));

	TGPI_STORE_RELEASE(set->description, copy);
	return copy ? 0 : -ENOMEM;
}

struct tgpi_matches tgpi_matches_of(const struct tgpi_tags *tags, bool wildcard)
{
	struct tgpi_matches matches = { .tags = tags, .wildcard = wildcard };

	if (!wildcard) {
		matches.next = tgpi_tagset_find(tags);
		return matches;
	}
	for (size_t i = 0; i < tags->count; i++)
		if (!matches.rarest ||
		    TGPI_LOAD(tags->tags[i]->set_count) < TGPI_LOAD(matches.rarest->set_count))
			matches.rarest = tags->tags[i];
	matches.next = matches.rarest ? TGPI_LOAD_ACQUIRE(matches.rarest->sets)
				      : TGPI_LOAD_ACQUIRE(newest);
	return matches;
}

struct tgpi_matches tgpi_matches_all(void)
{
	static const struct tgpi_tags no_tags;

	return tgpi_matches_of(&no_tags, true);
}

static struct tgp_tagset *next_candidate(const struct tgp_tagset *set, const struct tgpi_tag *tag)
{
	for (size_t i = 0; i < set->declared.count; i++)
		if (set->declared.tags[i] == tag)
			return set->next_with_tag[i];
	return set->next;
}

struct tgp_tagset *tgpi_matches_next(struct tgpi_matches *matches)
{
	while (matches->next) {
		struct tgp_tagset *set = matches->next;

		matches->next = matches->wildcard ? next_candidate(set, matches->rarest) : NULL;
		if (tgpi_tags_shared(matches->tags, &set->declared) == matches->tags->count)
			return set;
	}
	return NULL;
}
