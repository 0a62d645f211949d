#include "tools/tagperf/serve/metrics.h"

#include "export/export.h"
#include "export/prometheus_text.h"
#include "tools/common/usage.h"
#include <stdlib.h>

#define FAILURES "tagperf_read_failures_total"

void metrics_open(struct metrics *metrics)
{
	metrics->targets = targets_new(metrics->is_summed);
}

const char *metrics_add(struct metrics *metrics, const char *word)
{
	return targets_add_and_locate(metrics->targets, word);
}

bool metrics_are_worth_serving(const struct metrics *metrics)
{
	return !targets_failures(metrics->targets) || targets_may_change(metrics->targets);
}

/* Selected, and summed if that was asked for. The result lasts until the next call. */
static struct tgpi_samples sample(struct metrics *metrics)
{
	struct tgpi_samples all = targets_sample(metrics->targets);

	if (metrics->is_summed)
		return (struct tgpi_samples){ targets_sum(metrics->targets, &metrics->selection),
					      1 };
	tgpi_pool_free(&metrics->scratch);
	all.items = allocated(tgpi_select_each(&metrics->selection, all, &metrics->scratch));
	return all;
}

void metrics_answer(struct request *request, void *context)
{
	struct metrics *metrics = context;

	request_require(request, tgpi_export_prometheus(request->body, sample(metrics)));
	tgpi_prometheus_print_heading(request->body, FAILURES, "counter",
				      "Targets that could not be read.");
	fprintf(request->body, FAILURES " %zu\n", targets_failures(metrics->targets));
}

void metrics_close(struct metrics *metrics)
{
	tgpi_pool_free(&metrics->scratch);
	targets_free(metrics->targets);
	free(metrics->selection.patterns);
}
