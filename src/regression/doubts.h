/* Why the figures of a recording may be too low. */
#ifndef TGPI_REGRESSION_DOUBTS_H
#define TGPI_REGRESSION_DOUBTS_H

#include "regression/series.h"

/* The first reason found, for people and not escaped; "" where there is none. */
struct tgpi_doubts {
	char of[TGPI_SUBJECT_KINDS][256];
	bool is_cut_short; /* a process was killed or had not ended, which touches every kind */
};

void tgpi_doubts_find(const struct tgpi_recording *recording, struct tgpi_doubts *doubts);

#endif
