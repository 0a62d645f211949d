/* Holding the runs of a recording against a budget. */
#ifndef TGPI_REGRESSION_RULING_H
#define TGPI_REGRESSION_RULING_H

#include "regression/budgets.h"
#include "regression/doubts.h"

enum tgpi_status {
	TGPI_BUDGET_KEPT,
	TGPI_BUDGET_SKIPPED, /* it is optional, and nothing matches */
	TGPI_BUDGET_BROKEN,  /* this one and those below fail */
	TGPI_BUDGET_UNMATCHED,
	TGPI_BUDGET_UNSURE,
};

struct tgpi_ruling {
	const struct tgpi_budget *budget;
	enum tgpi_status status;
	size_t match_count;
	const struct tgpi_subject *subject; /* NULL if nothing matches */
	double measured;
	const char *reason; /* why it is unsure, not escaped; otherwise "" */
};

typedef void tgpi_ruling_taker(void *context, const struct tgpi_ruling *ruling);

/* Give @take each match that breaks @budget, or else one ruling, on the match that comes nearest.
 */
void tgpi_budget_rule(const struct tgpi_budget *budget, const struct tgpi_series *series,
		      const struct tgpi_doubts *doubts, tgpi_ruling_taker *take, void *context);

const char *tgpi_status_name(enum tgpi_status status);

#endif
