/* What one run measured, before it is matched with the others. */
#ifndef TGPI_REGRESSION_OBSERVATION_H
#define TGPI_REGRESSION_OBSERVATION_H

#include "base/buffer.h"
#include "regression/series.h"

/* The texts are the recording's. */
struct tgpi_observation {
	enum tgpi_subject_kind kind;
	enum tgp_unit unit;
	const char *name;
	const char *label; /* "" if there is none, and so for the next */
	const char *place; /* the base name of its source, or else of its module */
	size_t column;
	double of[TGPI_FIGURES];
};

/* Add the observations of @run to @out, each marked with @column. Return: 0 or -ENOMEM. */
int tgpi_observe_run(const struct tgpi_recording *recording, uint32_t run, size_t column,
		     struct tgpi_buffer *out);

#endif
