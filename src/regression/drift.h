/* The change of speed that all functions share, from run to run and between two recordings. */
#ifndef TGPI_REGRESSION_DRIFT_H
#define TGPI_REGRESSION_DRIFT_H

#include "regression/series.h"

enum {
	TGPI_OLD,
	TGPI_NEW,
	TGPI_SIDES
};

struct tgpi_drift {
	size_t witness_count; /* what it was estimated from; 0 if there was too little */
	double ratio;	      /* new times to old ones; 1 without witnesses */
	double scatter;	      /* of the witnesses' own ratios around that, beyond their noise */
	double *paces;	      /* for each run, its times to the usual ones of its recording */
};

/* No drift, and even paces. They lie in @pool. Return: 0 or -ENOMEM. */
int tgpi_drift_start(const struct tgpi_series *series, struct tgpi_pool *pool,
		     struct tgpi_drift *drift);

/* Return: 0 or -ENOMEM. */
int tgpi_drift_estimate(const struct tgpi_series *series, const struct tgpi_runs *sides,
			struct tgpi_drift *drift);

/* Of the runs that were not disturbed. Each is first divided by its pace, unless @paces is NULL. */
struct tgpi_summary tgpi_usual_time(const struct tgpi_series *series,
				    const struct tgpi_subject *subject, enum tgpi_figure figure,
				    struct tgpi_runs runs, const double *paces);

/* Return: the sum over all subjects. */
double tgpi_usual_self_times(const struct tgpi_series *series, struct tgpi_runs runs);

#endif
