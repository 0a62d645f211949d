/* Single tags, and the "gc+heap" lists that tag sets and selections are made of. */
#ifndef TGPI_LOG_TAGS_TAG_H
#define TGPI_LOG_TAGS_TAG_H

#include "base/buffer.h"
#include "base/span.h"
#include "base/table.h"

#define TGPI_MAX_TAGS 5
#define TGPI_MAX_TAG_LENGTH 63

/* Never freed. Everything here may be read with no lock. */
struct tgpi_tag {
	struct tgpi_key key;
	struct tgpi_tag *next_known;
	struct tgp_tagset *sets; /* those that contain it, pushed with release */
	uint32_t set_count;	 /* atomic; 0 while only selections name it */
	char name[];		 /* in lower case */
};

/* A list as it was written. */
struct tgpi_tag_names {
	size_t count;
	struct tgpi_span names[TGPI_MAX_TAGS];
};

struct tgpi_tags {
	size_t count;
	struct tgpi_tag *tags[TGPI_MAX_TAGS];
};

enum tgpi_tags_fault {
	TGPI_TAGS_FINE,
	TGPI_TAGS_BAD_NAME,
	TGPI_TAGS_TOO_MANY,
	TGPI_TAGS_REPEATED,
};

/* With @known_only, a tag that no tag set has is a bad name. A fault sets @culprit. */
enum tgpi_tags_fault tgpi_tag_names_parse(struct tgpi_span text, bool known_only,
					  struct tgpi_tag_names *out, struct tgpi_span *culprit);

/* Return: whether every one of @names has been interned. */
bool tgpi_tags_find(const struct tgpi_tag_names *names, struct tgpi_tags *out);

/* The caller holds the lock. Return: 0 or -ENOMEM. */
int tgpi_tags_intern(const struct tgpi_tag_names *names, struct tgpi_tags *out);

/* Return: @tags in the one order that all their permutations share. */
struct tgpi_tags tgpi_tags_sorted(const struct tgpi_tags *tags);

/* Return: a key that points into @sorted. */
struct tgpi_key tgpi_tags_key(const struct tgpi_tags *sorted, uint32_t seed);

size_t tgpi_tags_shared(const struct tgpi_tags *one, const struct tgpi_tags *other);

/* Add them to @buffer as a selection spells them. */
void tgpi_tags_spell(const struct tgpi_tags *tags, bool wildcard, struct tgpi_buffer *buffer);

/* Whether some tag set has @tag, which may be NULL. */
bool tgpi_tag_is_known(const struct tgpi_tag *tag);

/* Make @set the head of the tag's sets, which makes the tag known. The caller holds the lock. */
void tgpi_tag_add_set(struct tgpi_tag *tag, struct tgp_tagset *set);

/* Return: the head of their list. */
const struct tgpi_tag *tgpi_known_tags(void);

#endif
