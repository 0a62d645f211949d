/* What the views read, from wherever it comes. */
#ifndef TAGPERF_COMMON_INPUT_H
#define TAGPERF_COMMON_INPUT_H

#include "analysis/recording.h"
#include "symbols/symbols.h"

/* What is recorded to, and read from, unless the user names something else. */
#define DEFAULT_PROFILE "tagperf.prof"

/*
 * @target is a profile, a kept region, a directory of them, pids joined by commas, or the output
 * of V8 or JFR.
 * Return: at least one process, for input_free(); or NULL, with the cause on stderr.
 */
struct tgpi_recording *input_load(const char *target);

/* Give traces, names and their order to processes that come straight from the reader. */
void input_complete(struct tgpi_recording *recording, struct tgpi_symbols *symbols);

/* @recording may be NULL. */
void input_free(struct tgpi_recording *recording);

#endif
