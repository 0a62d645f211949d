#include "regression/diff.h"

#include <string.h>

int tgpi_diff_make(const struct tgpi_recording *before, const struct tgpi_recording *after,
		   struct tgpi_comparison_options options, struct tgpi_diff *diff)
{
	*diff = (struct tgpi_diff){ 0 };
	tgpi_doubts_find(before, &diff->doubts[TGPI_OLD]);
	tgpi_doubts_find(after, &diff->doubts[TGPI_NEW]);
	return tgpi_compare(before, after, options, &diff->comparison);
}

static bool has_changed(const struct tgpi_difference *difference)
{
	return difference->verdict != TGPI_UNTESTED && difference->verdict != TGPI_UNCHANGED;
}

bool tgpi_diff_lists(const struct tgpi_diff *diff, const struct tgpi_difference *difference)
{
	return diff->shows_all || has_changed(difference) || difference->figure == TGPI_FIGURE_TIME;
}

static bool is_fresh(const struct tgpi_doubts *doubts, int kind)
{
	for (int earlier = 0; earlier < kind; earlier++)
		if (strcmp(doubts->of[earlier], doubts->of[kind]) == 0)
			return false;
	return *doubts->of[kind];
}

void tgpi_diff_doubts(const struct tgpi_diff *diff, tgpi_doubt_taker *take, void *context)
{
	static const char *const side_names[TGPI_SIDES] = { "old", "new" };

	for (int side = 0; side < TGPI_SIDES; side++)
		for (int kind = 0; kind < TGPI_SUBJECT_KINDS; kind++)
			if (is_fresh(&diff->doubts[side], kind))
				take(context, side_names[side], diff->doubts[side].of[kind]);
}
