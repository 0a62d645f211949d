#include "log/tags/hints.h"

#include "log/tags/tagset.h"

#define MIN_TAG_SCORE 0.5
#define MIN_LEVEL_SCORE 0.4
#define MIN_SELECTION_SCORE 0.3
#define MAX_SUGGESTIONS 5

/* Dice's coefficient. */
static double similarity(size_t shared, size_t one_size, size_t other_size)
{
	return (double)(2 * shared) / (double)(one_size + other_size);
}

static double word_score(const char *candidate, struct tgpi_span typed)
{
	size_t length = strlen(candidate), pairs = 0;

	/* No tag comes close to a word this long. */
	if (typed.length > (size_t)4 * TGPI_MAX_TAG_LENGTH)
		return 0;
	for (size_t i = 0; i + 1 < length; i++)
		pairs += memmem(typed.text, typed.length, candidate + i, 2) != NULL;
	return similarity(pairs, length, typed.length);
}

static void offer_word(const char *word, struct tgpi_buffer *buffer)
{
	if (word)
		tgpi_buffer_printf(buffer, " Did you mean '%s'?", word);
}

void tgpi_hint_tag(struct tgpi_span typed, struct tgpi_buffer *buffer)
{
	double best_score = MIN_TAG_SCORE;
	const char *best = NULL;

	for (const struct tgpi_tag *tag = tgpi_known_tags(); tag; tag = tag->next_known) {
		double score = word_score(tag->name, typed);

		/* The alphabet settles a tie, so that the order of linking does not. */
		if (score > best_score ||
		    (score == best_score && (!best || strcmp(tag->name, best) > 0))) {
			best_score = score;
			best = tag->name;
		}
	}
	offer_word(best, buffer);
}

void tgpi_hint_level(struct tgpi_span typed, struct tgpi_buffer *buffer)
{
	double best_score = MIN_LEVEL_SCORE;
	const char *best = NULL;

	for (int level = TGP_LEVEL_TRACE; level > TGP_LEVEL_OFF; level -= TGPI_LEVEL_STEP) {
		double score = word_score(tgpi_level_name(level), typed);

		if (score >= best_score) {
			best_score = score;
			best = tgpi_level_name(level);
		}
	}
	offer_word(best, buffer);
}

struct suggestion {
	const struct tgpi_tags *tags;
	double score;
	size_t matches;
	bool wildcard;
};

/* Best first. The extra place takes the one that drops out. */
struct ranking {
	struct suggestion places[MAX_SUGGESTIONS + 1];
	size_t count;
};

static bool is_better(const struct suggestion *one, const struct suggestion *other)
{
	if (one->score != other->score)
		return one->score > other->score;
	if (one->tags->count != other->tags->count)
		return one->tags->count < other->tags->count;
	return one->matches > other->matches;
}

static size_t count_supersets(const struct tgpi_tags *tags)
{
	struct tgpi_matches matches = tgpi_matches_of(tags, true);
	size_t count = 0;

	while (tgpi_matches_next(&matches))
		count++;
	return count;
}

static void consider(struct ranking *ranking, const struct tgpi_tags *tags, double score)
{
	struct suggestion entry = { tags, score, .matches = SIZE_MAX };
	size_t place = ranking->count;

	/* Counting is the dear part: skip it if no count could earn a place. */
	if (place == MAX_SUGGESTIONS && !is_better(&entry, &ranking->places[place - 1]))
		return;
	entry.matches = count_supersets(tags);
	if (entry.matches == 0)
		return;
	entry.wildcard = entry.matches > 1 || !tgpi_tagset_find(tags);
	for (; place > 0 && is_better(&entry, &ranking->places[place - 1]); place--)
		ranking->places[place] = ranking->places[place - 1];
	ranking->places[place] = entry;
	ranking->count += ranking->count < MAX_SUGGESTIONS;
}

void tgpi_hint_selections(const struct tgpi_tags *tags, struct tgpi_buffer *buffer)
{
	struct tgpi_matches all = tgpi_matches_all();
	struct ranking ranking = { .count = 0 };

	consider(&ranking, tags, 1);
	for (const struct tgp_tagset *set; (set = tgpi_matches_next(&all));) {
		double score = similarity(tgpi_tags_shared(tags, &set->declared), tags->count,
					  set->declared.count);

		if (score >= MIN_SELECTION_SCORE)
			consider(&ranking, &set->declared, score);
	}
	for (size_t i = 0; i < ranking.count; i++) {
		tgpi_buffer_add_text(buffer, i ? " " : " Did you mean any of the following? ");
		tgpi_tags_spell(ranking.places[i].tags, ranking.places[i].wildcard, buffer);
	}
}
