#include "regression/turns.h"

#include <errno.h>
#include <math.h>

/* Of the shorter recording's runs. With fewer in pairs, too much would go unused. */
#define MIN_PAIRED_SHARE 0.75

struct walk {
	const int64_t *starts;
	size_t next[TGPI_SIDES];
	size_t end[TGPI_SIDES];
};

static bool has_more(const struct walk *walk, int side)
{
	return walk->next[side] < walk->end[side];
}

/* Return: the side whose next run started first. One of them has more. */
static int earlier_side(const struct walk *walk)
{
	if (!has_more(walk, TGPI_OLD) || !has_more(walk, TGPI_NEW))
		return has_more(walk, TGPI_OLD) ? TGPI_OLD : TGPI_NEW;
	return walk->starts[walk->next[TGPI_NEW]] < walk->starts[walk->next[TGPI_OLD]] ? TGPI_NEW
										       : TGPI_OLD;
}

/* Either side may go first, in any turn. */
static void pair_neighbours(struct walk *walk, struct tgpi_turns *turns)
{
	while (has_more(walk, TGPI_OLD) && has_more(walk, TGPI_NEW)) {
		struct tgpi_pair pair = { { walk->next[TGPI_OLD], walk->next[TGPI_NEW] } };
		int first = earlier_side(walk);

		walk->next[first]++;

		int second = earlier_side(walk);

		if (second != first) {
			walk->next[second]++;
			turns->pairs[turns->pair_count++] = pair;
		}
	}
}

int tgpi_turns_find(struct tgpi_series *series, const struct tgpi_runs *sides, size_t least_pairs,
		    struct tgpi_turns *turns)
{
	struct walk walk = { .starts = series->starts_unix_ns };
	size_t most =
		sides[sides[TGPI_OLD].count < sides[TGPI_NEW].count ? TGPI_OLD : TGPI_NEW].count;

	*turns = (struct tgpi_turns){
		.pairs = tgpi_pool_alloc(&series->pool, most, sizeof(*turns->pairs)),
	};
	if (!turns->pairs)
		return -ENOMEM;
	for (int side = 0; side < TGPI_SIDES; side++) {
		walk.next[side] = sides[side].first;
		walk.end[side] = sides[side].first + sides[side].count;
	}
	pair_neighbours(&walk, turns);
	if (turns->pair_count < least_pairs ||
	    (double)turns->pair_count < MIN_PAIRED_SHARE * (double)most)
		turns->pair_count = 0;
	return 0;
}

struct tgpi_trimmed_mean tgpi_turns_log_ratio(const struct tgpi_series *series,
					      const struct tgpi_turns *turns,
					      const struct tgpi_subject *subject,
					      enum tgpi_figure figure, double offset_ns)
{
	for (size_t i = 0; i < turns->pair_count; i++) {
		const size_t *runs = turns->pairs[i].runs;
		double before = subject->runs[runs[TGPI_OLD]].of[figure];
		double after = subject->runs[runs[TGPI_NEW]].of[figure];

		series->scratch[i] =
			log((fmax(0, after) + offset_ns) / (fmax(0, before) + offset_ns));
	}
	return tgpi_trim(series->scratch, turns->pair_count);
}
