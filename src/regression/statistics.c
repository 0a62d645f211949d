#include "regression/statistics.h"

#include <math.h>
#include <stdlib.h>

/* These hold for a normal distribution. */
#define DEVIATIONS_PER_MAD 1.4826
#define MEDIAN_INEFFICIENCY 1.2533

#define MAX_DEGREES 200
#define MIN_UNDISTURBED 3

static int compare_values(const void *left, const void *right)
{
	double one = *(const double *)left, other = *(const double *)right;

	return (one > other) - (one < other);
}

double tgpi_median(double *values, size_t count)
{
	if (!count)
		return 0;
	qsort(values, count, sizeof(*values), compare_values);
	return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

/*
 * A quarter of the median's 95% interval, which ranks give for any distribution. If the values lie
 * in two clusters, the noise is that of one, but the median can jump to the other.
 */
static double error_by_ranks(const double *sorted, size_t count)
{
	size_t outside = (size_t)fmax(0, (double)count / 2 - sqrt((double)count));

	return (sorted[count - 1 - outside] - sorted[outside]) / 4;
}

struct tgpi_summary tgpi_summarise(double *values, size_t count)
{
	struct tgpi_summary summary = { count, .median = tgpi_median(values, count) };

	if (!count)
		return summary;
	summary.lower_quartile = values[(count - 1) / 4];
	summary.error = error_by_ranks(values, count);
	for (size_t i = 0; i < count; i++)
		values[i] = fabs(values[i] - summary.median);
	/* A small sample lies nearer to its own median than to the true one. */
	summary.noise = tgpi_median(values, count) * DEVIATIONS_PER_MAD * (double)count /
			((double)count - 0.8);
	summary.error =
		fmax(summary.error, MEDIAN_INEFFICIENCY * summary.noise / sqrt((double)count));
	return summary;
}

/* On a busy machine half of the runs may be interrupted, which is more than a median bears. */
struct tgpi_summary tgpi_summarise_undisturbed(double *values, size_t count)
{
	if (count <= MIN_UNDISTURBED)
		return tgpi_summarise(values, count);
	qsort(values, count, sizeof(*values), compare_values);

	double quartile = values[count / 4];
	double limit = quartile + fmax(quartile / 2, 4 * (quartile - values[0]));

	while (count > MIN_UNDISTURBED && values[count - 1] > limit)
		count--;
	return tgpi_summarise(values, count);
}

/* Tukey and McLaughlin: for the error, each value cut off counts as the nearest that was kept. */
struct tgpi_trimmed_mean tgpi_trim(double *values, size_t count)
{
	size_t cut = count / 5, kept = count - 2 * cut;
	double sum = 0, squares = 0;

	qsort(values, count, sizeof(*values), compare_values);
	for (size_t i = cut; i < count - cut; i++)
		sum += values[i];

	double low = values[cut], high = values[count - 1 - cut];
	double centre = (sum + (double)cut * (low + high)) / (double)count;

	for (size_t i = 0; i < count; i++)
		squares += pow(fmin(fmax(values[i], low), high) - centre, 2);
	return (struct tgpi_trimmed_mean){
		sum / (double)kept,
		sqrt(squares / (double)kept / (double)(kept - 1)),
		kept - 1,
	};
}

void tgpi_uncertainty_add(struct tgpi_uncertainty *sum, double deviation, size_t count)
{
	double variance = deviation * deviation;

	sum->variance += variance;
	/* The price of ignoring outliers: about half of the degrees of freedom. */
	if (count)
		sum->roughness += variance * variance / ((double)count / 2);
}

/* Both tails of Student's distribution, which is a finite series for whole @degrees. */
static double student_tails(double t, unsigned int degrees)
{
	double angle = atan(t / sqrt(degrees)), cosine = cos(angle);
	double term = degrees % 2 ? cosine : 1, sum = 0;

	for (unsigned int power = degrees % 2; power + 2 <= degrees; power += 2) {
		sum += term;
		term *= cosine * cosine * (power + 1) / (power + 2);
	}
	sum *= sin(angle);
	return fmax(0, 1 - (degrees % 2 ? (angle + sum) * M_2_PI : sum));
}

double tgpi_p_value(double difference, struct tgpi_uncertainty uncertainty)
{
	double variance = uncertainty.variance, degrees = MAX_DEGREES;

	if (variance <= 0)
		return fabs(difference) > 0 ? 0 : 1;
	if (uncertainty.roughness > 0)
		degrees = fmin(degrees, fmax(1, variance * variance / uncertainty.roughness));
	return student_tails(fabs(difference) / sqrt(variance), (unsigned int)lround(degrees));
}

double tgpi_discovery_limit(double *p_values, size_t count, double rate)
{
	qsort(p_values, count, sizeof(*p_values), compare_values);
	for (size_t rank = count; rank; rank--)
		if (p_values[rank - 1] <= rate * (double)rank / (double)count)
			return p_values[rank - 1];
	return -1;
}
