/* What Prometheus scrapes. Its memory follows the processes there are, not those there were. */
#ifndef TAGPERF_SERVE_METRICS_H
#define TAGPERF_SERVE_METRICS_H

#include "query/select.h"
#include "tools/common/targets.h"
#include "tools/tagperf/serve/request.h"

/* Set the first two members, and zero the rest. */
struct metrics {
	struct tgpi_name_selection selection;
	bool is_summed;

	struct targets *targets;
	struct tgpi_pool scratch;
};

void metrics_open(struct metrics *metrics);

/* Failures are reported. Return: the path that @word leads to, if it is no list of pids. */
const char *metrics_add(struct metrics *metrics, const char *word);

/* Return: false if failures leave nothing live. */
bool metrics_are_worth_serving(const struct metrics *metrics);

/* @context is a struct metrics. */
void metrics_answer(struct request *request, void *context);

void metrics_close(struct metrics *metrics);

#endif
