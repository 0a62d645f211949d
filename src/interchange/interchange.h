/* A profile in the formats of other tools. tagperf-export(1) says what each holds. */
#ifndef TGPI_INTERCHANGE_INTERCHANGE_H
#define TGPI_INTERCHANGE_INTERCHANGE_H

#include "analysis/notes.h"
#include <stdio.h>

struct tgpi_interchange {
	const struct tgpi_analysis *analysis; /* with its tree, except for a Chrome trace */
	const char *name;		      /* of the profile */
	uint32_t max_calls;		      /* in a Chrome trace */
	uint32_t max_depth; /* of pprof's and folded stacks; 0 chooses it by the size of the tree */
	tgpi_note_taker *take_note; /* is told what the file lacks; its context is NULL */
};

/* Return: 0 or -ENOMEM. The caller checks @out for errors. */
int tgpi_write_pprof(FILE *out, const struct tgpi_interchange *request);
int tgpi_write_folded(FILE *out, const struct tgpi_interchange *request);
int tgpi_write_speedscope(FILE *out, const struct tgpi_interchange *request);
int tgpi_write_chrome(FILE *out, const struct tgpi_interchange *request);

#endif
