/* The arithmetic of a view's column: see tagperf-views(5). */
#ifndef TGPI_VIEWS_FORMULA_H
#define TGPI_VIEWS_FORMULA_H

#include "query/sample.h"
#include "snapshot/model.h"

struct tgpi_formula;

struct tgpi_formula_fault {
	const char *reason;
	size_t position; /* from 1 */
};

/* Missing if there is no text and the number is not finite. */
struct tgpi_value {
	long double number;
	const char *text;
};

/* Return: the formula, in @pool; or NULL, and why in @fault. */
const struct tgpi_formula *tgpi_formula_parse(const char *text, struct tgpi_pool *pool,
					      struct tgpi_formula_fault *fault);

/* With @rate, every total in it is taken per second. A text belongs to @sample. */
struct tgpi_value tgpi_formula_evaluate(const struct tgpi_formula *formula,
					const struct tgpi_sample *sample, bool rate);

#endif
