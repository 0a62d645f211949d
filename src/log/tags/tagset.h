/* The tag sets of this process. Finding and walking them takes no lock; adding needs it. */
#ifndef TGPI_LOG_TAGS_TAGSET_H
#define TGPI_LOG_TAGS_TAGSET_H

#include "log/tags/level.h"
#include "log/tags/tag.h"

#define TGPI_MAX_TAGSET_LABEL (TGPI_MAX_TAGS * (TGPI_MAX_TAG_LENGTH + 1))

/* This many bytes after a label can be read, so it can be copied in fixed steps. */
#define TGPI_LABEL_PADDING 16

struct tgp_tagset {
	/* Per rank, a bit for each output slot that takes it. Stored with release under the lock.
	 */
	uint64_t outputs[TGPI_RANKS];
	uint64_t routed_by; /* the last change that recomputed them */
	uint32_t number;    /* of its level byte */
	uint32_t label_length;
	const char *description; /* set once, with release */
	struct tgpi_key key;
	struct tgpi_tags declared;
	struct tgpi_tags sorted;
	struct tgp_tagset *next;
	struct tgp_tagset *next_with_tag[TGPI_MAX_TAGS]; /* parallel to the declared tags */
	char label[];					 /* "gc,heap" */
};

/* Return: the slots that take a message. Any @level will do, and a NULL @set. */
static inline uint64_t tgpi_tagset_outputs(const struct tgp_tagset *set, int level)
{
	if (!set || !tgpi_level_is_valid(level))
		return 0;
	return TGPI_LOAD_ACQUIRE(set->outputs[tgpi_level_rank(level)]);
}

struct tgp_tagset *tgpi_tagset_find(const struct tgpi_tags *tags);

/* Make a set that nobody can find until it is published. Return: 0, -ENOSPC or -ENOMEM. */
int tgpi_tagset_create(const struct tgpi_tag_names *names, struct tgp_tagset **out);

/* Return: 0 or -ENOMEM. */
int tgpi_tagset_publish(struct tgp_tagset *set);

/* The first description that is not empty stays. Return: 0 or -ENOMEM. */
int tgpi_tagset_describe(struct tgp_tagset *set, const char *description);

/* Walk the sets that a selection matches. No tags and a wildcard match them all. */
struct tgpi_matches {
	const struct tgpi_tags *tags;
	const struct tgpi_tag *rarest;
	struct tgp_tagset *next;
	bool wildcard;
};

struct tgpi_matches tgpi_matches_of(const struct tgpi_tags *tags, bool wildcard);
struct tgpi_matches tgpi_matches_all(void);

/* Return: the next set, or NULL. */
struct tgp_tagset *tgpi_matches_next(struct tgpi_matches *matches);

#endif
