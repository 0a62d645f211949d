/* What the views of a profile share: their options, and the way from a target to an analysis. */
#ifndef TAGPERF_VIEWS_VIEW_H
#define TAGPERF_VIEWS_VIEW_H

#include "analysis/analysis.h"
#include <getopt.h>

struct view_options {
	bool json;
	bool srcline;
	bool omits_calls; /* the view shows none, so it has no options for them */
	bool has_formats; /* of its own, so it has neither --json nor --srcline */
	const char *target;
	struct tgpi_analysis_options analysis;
};

struct view {
	const char *help;	      /* the usage and its own options */
	const char *letters;	      /* of its own options, as for getopt() */
	const struct option *options; /* its own, with letters for values; may be NULL */
	void (*take_option)(int letter, const char *value, struct view_options *options);
	/* Return: false, with the cause on stderr. */
	bool (*print)(const struct tgpi_analysis *analysis, const struct view_options *options);
	/* After the last option, and before the target is read. It may be NULL. */
	void (*settle_options)(struct view_options *options);
};

/* These return the exit status. @options holds the view's defaults. */
int view_run(const struct view *view, struct view_options options, int argc, char **argv);
int view_show(const struct view *view, const struct tgpi_recording *recording,
	      const struct view_options *options);

/* The value of --root. Exits on a bad one. */
enum tgpi_roots view_parse_roots(const char *word);

/* Return: whether any process kept one. If not, stderr says so. */
bool view_check_timeline(const struct tgpi_analysis *analysis);

/* Exits if @rc is negative, which it only is for want of memory. */
void view_require(int rc);

#endif
