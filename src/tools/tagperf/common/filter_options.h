/* -F, -N, -D and -t on a command line. */
#ifndef TAGPERF_COMMON_FILTER_OPTIONS_H
#define TAGPERF_COMMON_FILTER_OPTIONS_H

#include "analysis/filter.h"

#define FILTER_LETTERS "F:N:D:t:"

/* clang-format off */
#define FILTER_LONG_OPTIONS \
	{ "filter", required_argument, NULL, 'F' }, \
	{ "notrace", required_argument, NULL, 'N' }, \
	{ "depth", required_argument, NULL, 'D' }, \
	{ "time-filter", required_argument, NULL, 't' }
/* clang-format on */

#define FILTER_HELP \
	"  -F, --filter NAME       only NAME and what it calls; a glob will do, and it repeats\n" \
	"  -N, --notrace NAME      neither NAME nor what it calls\n" \
	"  -D, --depth N           N levels of calls, counted from each match of -F\n" \
	"  -t, --time-filter TIME  only calls of TIME or more, such as 40ms or 1.5us\n"

/* @value must outlast @filter. Exits on a bad one. Return: whether @letter is a filter's. */
bool filter_take_option(struct tgpi_filter *filter, int letter, const char *value);
void filter_free(struct tgpi_filter *filter);

#endif
