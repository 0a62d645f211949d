#include "log/tags/tag.h"

#include "base/arena.h"
#include "base/name.h"
#include <errno.h>

static struct tgpi_table table;
static struct tgpi_tag *newest_known;

static bool is_well_formed(struct tgpi_span name)
{
	if (name.length == 0 || name.length > TGPI_MAX_TAG_LENGTH || tgpi_span_spells(name, "all"))
		return false;
	for (size_t i = 0; i < name.length; i++)
		if (!tgpi_name_character(name.text[i]))
			return false;
	return true;
}

static struct tgpi_key lower_case_key(struct tgpi_span name, char *bytes)
{
	for (size_t i = 0; i < name.length; i++)
		bytes[i] = tgpi_lower(name.text[i]);
	return tgpi_key_make(bytes, name.length, 0);
}

static struct tgpi_tag *find(struct tgpi_span name)
{
	char bytes[TGPI_MAX_TAG_LENGTH] = "";
	struct tgpi_key key = lower_case_key(name, bytes);
	struct tgpi_key *found = tgpi_table_find(&table, &key);

	return found ? TGPI_KEY_OWNER(found, struct tgpi_tag, key) : NULL;
}

static struct tgpi_tag *intern(struct tgpi_span name)
{
	struct tgpi_tag *tag = find(name);

	if (tag)
		return tag;
	tag = tgpi_arena_alloc(sizeof(*tag) + name.length + 1);
	if (!tag)
		return NULL;
	tag->key = lower_case_key(name, tag->name);
	return tgpi_table_insert(&table, &tag->key) < 0 ? NULL : tag;
}

static bool find_repeat(const struct tgpi_tag_names *names, struct tgpi_span *repeated)
{
	for (size_t i = 0; i < names->count; i++) {
		*repeated = names->names[i];
		for (size_t later = i + 1; later < names->count; later++)
			if (tgpi_span_same_letters(*repeated, names->names[later]))
				return true;
	}
	return false;
}

enum tgpi_tags_fault tgpi_tag_names_parse(struct tgpi_span text, bool known_only,
					  struct tgpi_tag_names *out, struct tgpi_span *culprit)
{
	out->count = 0;
	while (tgpi_span_next(&text, '+', culprit)) {
		if (!is_well_formed(*culprit) || (known_only && !tgpi_tag_is_known(find(*culprit))))
			return TGPI_TAGS_BAD_NAME;
		if (out->count == TGPI_MAX_TAGS) {
			*culprit = out->names[0];
			return TGPI_TAGS_TOO_MANY;
		}
		out->names[out->count++] = *culprit;
	}
	return find_repeat(out, culprit) ? TGPI_TAGS_REPEATED : TGPI_TAGS_FINE;
}

static bool resolve(const struct tgpi_tag_names *names, struct tgpi_tags *out,
		    struct tgpi_tag *(*lookup)(struct tgpi_span name))
{
	*out = (struct tgpi_tags){ .count = names->count };
	for (size_t i = 0; i < names->count; i++) {
		out->tags[i] = lookup(names->names[i]);
		if (!out->tags[i])
			return false;
	}
	return true;
}

bool tgpi_tags_find(const struct tgpi_tag_names *names, struct tgpi_tags *out)
{
	return resolve(names, out, find);
}

int tgpi_tags_intern(const struct tgpi_tag_names *names, struct tgpi_tags *out)
{
	return resolve(names, out, intern) ? 0 : -ENOMEM;
}

struct tgpi_tags tgpi_tags_sorted(const struct tgpi_tags *tags)
{
	struct tgpi_tags sorted = { .count = tags->count };

	for (size_t i = 0; i < tags->count; i++) {
		size_t place = 0;

		for (size_t other = 0; other < tags->count; other++)
			place += (uintptr_t)tags->tags[other] < (uintptr_t)tags->tags[i];
		sorted.tags[place] = tags->tags[i];
	}
	return sorted;
}

struct tgpi_key tgpi_tags_key(const struct tgpi_tags *sorted, uint32_t seed)
{
	return tgpi_key_make((const char *)sorted->tags, sorted->count * sizeof(void *), seed);
}

size_t tgpi_tags_shared(const struct tgpi_tags *one, const struct tgpi_tags *other)
{
	size_t shared = 0;

	for (size_t i = 0; i < one->count; i++)
		for (size_t j = 0; j < other->count; j++)
			shared += one->tags[i] == other->tags[j];
	return shared;
}

void tgpi_tags_spell(const struct tgpi_tags *tags, bool wildcard, struct tgpi_buffer *buffer)
{
	for (size_t i = 0; i < tags->count; i++) {
		tgpi_buffer_add_text(buffer, i ? "+" : "");
		tgpi_buffer_add_text(buffer, tags->tags[i]->name);
	}
	tgpi_buffer_add_text(buffer, wildcard ? "*" : "");
}

bool tgpi_tag_is_known(const struct tgpi_tag *tag)
{
	return tag && TGPI_LOAD(tag->set_count) > 0;
}

void tgpi_tag_add_set(struct tgpi_tag *tag, struct tgp_tagset *set)
{
	TGPI_STORE_RELEASE(tag->sets, set);
	if (TGPI_FETCH_ADD(tag->set_count, 1) == 0) {
		tag->next_known = newest_known;
		TGPI_STORE_RELEASE(newest_known, tag);
	}
}

const struct tgpi_tag *tgpi_known_tags(void)
{
	return TGPI_LOAD_ACQUIRE(newest_known);
}
