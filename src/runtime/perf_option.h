/* What -Xperf does. It configures all but logging. */
#ifndef TGPI_RUNTIME_PERF_OPTION_H
#define TGPI_RUNTIME_PERF_OPTION_H

#include "log/outputs/file_name.h"
#include "runtime/perf_settings.h"
#include <limits.h>

/* Settings that have been held against the file system, so that applying them cannot fail. */
struct tgpi_perf_change {
	struct tgpi_perf_settings settings;
	char directory[PATH_MAX];     /* absolute; "" if it is not given */
	char log_directory[PATH_MAX]; /* absolute; "" if it is not given */
	struct tgpi_path profile;     /* its text is "" if it is not given */
};

/* Add @option to a @change that started as zeroes. Return: what is wrong with it, or NULL. */
const char *tgpi_perf_change_add(struct tgpi_perf_change *change, const char *option);
void tgpi_perf_change_apply(const struct tgpi_perf_change *change);

/*
 * Apply one whole @option, or none of it. An @inherited one comes from TAGPERF_OPTIONS.
 * Return: 0, 1 if help was printed, or -EINVAL with the reason on stderr.
 */
int tgpi_perf_option_apply(const char *option, bool inherited);

#endif
