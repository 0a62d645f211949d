/* Another compiler's output as a recording. */
#ifndef TAGPERF_COMMON_IMPORTED_H
#define TAGPERF_COMMON_IMPORTED_H

#include "analysis/recording.h"

enum imported {
	IMPORTED,
	IMPORT_FAILED, /* with the cause on stderr */
	NOT_AN_IMPORT,
};

/* Give the empty @recording one process, if @target is a file or a pipe with such output. */
enum imported imported_load(const char *target, struct tgpi_recording *recording);

#endif
