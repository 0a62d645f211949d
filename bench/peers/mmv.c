#include "peers/mmv.h"

#include "files.h"
#include "measure.h"
#include <err.h>
#include <pcp/pmapi.h>

#include <pcp/mmv_stats.h>

static char folder[] = "/tmp/tagperf-bench-XXXXXX";
static void *map;

/* Looked up once: mmv_stats.h recommends these handles over updates by name. */
static pmAtomValue *counter, *interval;

static void remove_folder(void)
{
	remove_all(folder);
}

static void make_private_folder(void)
{
	char files[sizeof(folder) + sizeof("/mmv")];

	if (!mkdtemp(folder))
		err(EXIT_FAILURE, "%s", folder);
	atexit(remove_folder);
	snprintf(files, sizeof(files), "%s/mmv", folder);
	if (mkdir(files, 0700) < 0 || setenv("PCP_TMP_DIR", folder, 1) < 0)
		err(EXIT_FAILURE, "%s", files);
}

void mmv_peer_start(void)
{
	pmUnits events = MMV_UNITS(0, 0, 1, 0, 0, PM_COUNT_ONE);
	pmUnits microseconds = MMV_UNITS(0, 1, 0, 0, PM_TIME_USEC, 0);

	make_private_folder();

	mmv_registry_t *registry = mmv_stats_registry("bench", 1, MMV_FLAG_PROCESS);

	if (!registry ||
	    mmv_stats_add_metric(registry, "counter", 1, MMV_TYPE_U64, MMV_SEM_COUNTER, events, 0,
				 NULL, NULL) < 0 ||
	    mmv_stats_add_metric(registry, "interval", 2, MMV_TYPE_ELAPSED, MMV_SEM_COUNTER,
				 microseconds, 0, NULL, NULL) < 0)
		err(EXIT_FAILURE, "cannot register MMV's metrics");
	map = mmv_stats_start(registry);
	counter = mmv_lookup_value_desc(map, "counter", NULL);
	interval = mmv_lookup_value_desc(map, "interval", NULL);
	if (!counter || !interval)
		err(EXIT_FAILURE, "cannot map MMV's metrics");
}

void mmv_counter_loop(void){ BENCH_LOOP(mmv_inc(map, counter)) }

uint64_t mmv_counter_value(void)
{
	return counter->ull;
}

void mmv_interval_loop(void)
{
	BENCH_LOOP(mmv_stats_interval_end(map, mmv_stats_interval_start(map, interval, NULL, NULL)))
	if (interval->ll <= 0)
		errx(EXIT_FAILURE, "MMV's interval recorded no time");
}
