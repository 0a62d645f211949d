/* A file of budgets, as tagperf-check(1) describes it. */
#ifndef TGPI_REGRESSION_BUDGETS_H
#define TGPI_REGRESSION_BUDGETS_H

#include "regression/amount.h"
#include "regression/series.h"
#include "yaml/fault.h"

/* One limit. An entry of the file may set several. */
struct tgpi_budget {
	enum tgpi_subject_kind kind;
	const char *pattern;
	enum tgpi_figure figure;
	struct tgpi_amount limit;
	bool is_optional;
};

struct tgpi_budgets {
	size_t count; /* never 0 */
	struct tgpi_budget *items;
	void *document; /* holds the patterns */
};

/* Return: 0 or -errno. Free @budgets in either case. */
int tgpi_budgets_load(const char *path, struct tgpi_budgets *budgets,
		      struct tgpi_yaml_fault *fault);
void tgpi_budgets_free(struct tgpi_budgets *budgets);

#endif
