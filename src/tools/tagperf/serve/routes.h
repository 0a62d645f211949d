/* What is served at which path. */
#ifndef TAGPERF_SERVE_ROUTES_H
#define TAGPERF_SERVE_ROUTES_H

#include "tools/tagperf/serve/http.h"
#include "tools/tagperf/serve/metrics.h"
#include "tools/tagperf/serve/store.h"

/* Without a @store, only the metrics. Return: as http_serve(). */
bool routes_serve(union address address, struct hosts hosts, struct metrics *metrics,
		  struct store *store);

#endif
