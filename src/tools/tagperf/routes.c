#include "tools/tagperf/routes.h"

#include "base/compiler.h"
#include "export/export.h"
#include "export/prometheus_text.h"

#define FAILURES "tagperf_read_failures_total"

static int print_metrics(FILE *body, void *context)
{
	struct served *served = context;
	int rc = tgpi_export_prometheus(body, served_sample(served));

	tgpi_prometheus_print_heading(body, FAILURES, "counter", "Targets that could not be read.");
	fprintf(body, FAILURES " %zu\n", targets_failures(served->targets));
	return rc;
}

struct http_site routes_for(struct served *served)
{
	static const struct http_route routes[] = {
		{ "/metrics", "text/plain; version=0.0.4; charset=utf-8", print_metrics },
	};

	return (struct http_site){ routes, TGPI_LENGTH(routes), served };
}
