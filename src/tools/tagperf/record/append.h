/* The profile that "record --append" adds its runs to. */
#ifndef TAGPERF_RECORD_APPEND_H
#define TAGPERF_RECORD_APPEND_H

#include "tools/tagperf/record/recorder.h"
#include <sys/stat.h>

/* It starts zeroed. */
struct append_base {
	struct tgpi_recording
		*recording; /* for input_free(); NULL if the file is missing or empty */
	struct stat status;
};

/* Return: whether the runs of @plan can join those in @path. If not, the cause is on stderr. */
bool append_load(const char *path, const struct record_plan *plan, struct append_base *base);

/* Return: false, with the cause on stderr, if saving would undo what another has written since. */
bool append_is_current(const char *path, const struct append_base *base);

#endif
