/* The library's own tag sets. */
#ifndef TGPI_LOG_TAGS_BUILTIN_H
#define TGPI_LOG_TAGS_BUILTIN_H

#include "base/span.h"
#include <tagperf/log.h>

enum tgpi_builtin_tagset {
	TGPI_TAGSET_LOGGING,
	TGPI_TAGSET_STARTUPTIME,
	TGPI_TAGSET_INITCOUNTERS,
	TGPI_TAGSET_TAGPERF,
};

/* Have @add make each of them. Called once, at the start. */
void tgpi_log_make_builtins(int (*add)(struct tgpi_span tags, const char *description,
				       struct tgp_tagset **out));

const struct tgp_tagset *tgpi_log_builtin(enum tgpi_builtin_tagset which);

#endif
