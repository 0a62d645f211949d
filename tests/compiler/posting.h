/* For tests that post events in their own process, and read its region back. */
#ifndef TESTS_COMPILER_POSTING_H
#define TESTS_COMPILER_POSTING_H

#include "../support/own_counters.h"
#include "../support/shorthands.h"

#include "reader/traced.h"
#include "snapshot/compiler_events.h"
#include <errno.h>
#include <glob.h>
#include <unistd.h>

#define RECORDING "-Xperf:dir=regions,keep,timeline=1m"

static inline char *region_of(pid_t pid)
{
	glob_t found;

	ck_assert_int_eq(glob(format_text("regions/%d-*", (int)pid), 0, NULL, &found), 0);

	char *path = format_text("%s", found.gl_pathv[0]);

	globfree(&found);
	return path;
}

/* The result lasts until the next call. */
static inline const struct tgpi_trace *trace_in(const char *path)
{
	static struct tgp_reader *reader;
	const struct tgp_snapshot *sample;

	tgp_reader_close(reader);
	ck_assert_int_eq(tgpi_reader_open(path, 0, true, &reader), 0);
	ck_assert_int_eq(tgp_reader_sample(reader, &sample), 0);
	return ((const struct tgpi_snapshot *)sample)->trace;
}

static inline const struct tgpi_compiler_events *events_of(pid_t pid)
{
	const struct tgpi_compiler_events *events = trace_in(region_of(pid))->compiler;

	ck_assert_ptr_nonnull(events);
	ck_assert_msg(!events->problem_total, "%s", events->problem_count ? *events->problems : "");
	return events;
}

#endif
