/* Running a command under the hooks, and making a profile of what it leaves. */
#ifndef TAGPERF_RECORD_RECORDER_H
#define TAGPERF_RECORD_RECORDER_H

#include "analysis/filter.h"
#include "analysis/recording.h"
#include "base/buffer.h"
#include "tools/tagperf/record/record_summary.h"

#define MAX_RUNS 10000
#define DEFAULT_TIMELINE "8m"
#define DEFAULT_JOURNAL "128m"

struct record_plan {
	char *const *command;
	uint32_t runs;
	bool appends;
	const struct tgpi_recording *earlier; /* the runs that these follow, or NULL */
	bool skips_loader;
	const char *timeline;	   /* a size as -Xperf takes it, or NULL for none */
	const char *journal;	   /* the same, or NULL for the default */
	struct tgpi_filter filter; /* add_filters() hands it to the command */
};

/* Exits unless @word is a size for the timeline. Return: @word. */
const char *recorder_check_timeline(const char *word);

/* The same for the journal. */
const char *recorder_check_journal(const char *word);

/* Return: @filter as a run with no timeline notes it, in a text to free. */
char *recorder_noted_filters(const struct tgpi_filter *filter);

/*
 * Fill the empty @profile, which stays empty if there is nothing to save. Problems go to stderr.
 * Signals stay blocked, until launch_release_signals().
 * Return: the command's exit status if that is not 0, else 0 or EXIT_CANNOT_PREPARE.
 */
int recorder_run(const struct record_plan *plan, struct tgpi_buffer *profile,
		 struct record_summary *summary);

#endif
