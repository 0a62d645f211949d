/* Statistics of small samples with outliers. Nothing here knows of profiles. */
#ifndef TGPI_REGRESSION_STATISTICS_H
#define TGPI_REGRESSION_STATISTICS_H

#include <stddef.h>

struct tgpi_summary {
	size_t count;
	double median;
	double lower_quartile;
	double noise; /* a standard deviation, estimated from the median absolute deviation */
	double error; /* the standard error of the median */
};

/* Both overwrite @values. No values give zeroes. */
double tgpi_median(double *values, size_t count);
struct tgpi_summary tgpi_summarise(double *values, size_t count);

/* The same for times, without those that lie far above the quicker ones. */
struct tgpi_summary tgpi_summarise_undisturbed(double *values, size_t count);

struct tgpi_trimmed_mean {
	double mean;
	double error;	/* its standard error */
	size_t degrees; /* of freedom, in that */
};

/* Without the lowest and the highest fifth of @values, which it sorts. It takes two or more. */
struct tgpi_trimmed_mean tgpi_trim(double *values, size_t count);

/* A sum of independent errors, each known only roughly. It starts zeroed. */
struct tgpi_uncertainty {
	double variance;
	double roughness; /* the denominator of the Welch-Satterthwaite equation */
};

/* @deviation is the noise of @count values; if it is known exactly, @count is 0. */
void tgpi_uncertainty_add(struct tgpi_uncertainty *sum, double deviation, size_t count);

/* Return: the chance that @uncertainty alone gives @difference or more, in either direction. */
double tgpi_p_value(double difference, struct tgpi_uncertainty uncertainty);

/*
 * Benjamini and Hochberg's procedure. It sorts @p_values.
 * Return: the largest that is a discovery, if a share @rate of those may be false; or -1.
 */
double tgpi_discovery_limit(double *p_values, size_t count, double rate);

#endif
