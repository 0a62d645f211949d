/* What the numbers of an analysis lack, and what was done to them. */
#ifndef TGPI_ANALYSIS_NOTES_H
#define TGPI_ANALYSIS_NOTES_H

#include "analysis/analysis.h"

/* @id is stable, such as "overhead". @text is for people, and is not escaped. */
typedef void tgpi_note_taker(void *context, const char *id, const char *text);

/* @is_timeline: the view shows single calls, and not sums. */
void tgpi_analysis_notes(const struct tgpi_analysis *analysis, bool is_timeline,
			 tgpi_note_taker *take, void *context);

/* Only those that are not about calls: which run it is, how its processes ended, what they lost. */
void tgpi_run_notes(const struct tgpi_analysis *analysis, tgpi_note_taker *take, void *context);

#endif
