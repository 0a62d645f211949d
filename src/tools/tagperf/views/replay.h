/* The timeline of a recording, as nested calls. */
#ifndef TAGPERF_VIEWS_REPLAY_H
#define TAGPERF_VIEWS_REPLAY_H

#include "tools/tagperf/views/view.h"

/* Print it as `tagperf replay` does. Zeroed @options are the defaults. Return: the exit status. */
int replay_recording(const struct tgpi_recording *recording, struct view_options options);

#endif
