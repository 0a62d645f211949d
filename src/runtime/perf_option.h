/* -Xperf, which configures all but logging. */
#ifndef TGPI_RUNTIME_PERF_OPTION_H
#define TGPI_RUNTIME_PERF_OPTION_H

#include <stdbool.h>

/*
 * Apply one whole @option, or none of it. An @inherited one comes from TAGPERF_OPTIONS.
 * Return: 0, 1 if help was printed, or -EINVAL with the reason on stderr.
 */
int tgpi_perf_option_apply(const char *option, bool inherited);

#endif
