/* One counter. */
#include <pcp/pmapi.h>

#include <pcp/mmv_stats.h>

int main(void)
{
	pmUnits events = MMV_UNITS(0, 0, 1, 0, 0, PM_COUNT_ONE);
	mmv_registry_t *registry = mmv_stats_registry("app", 2, MMV_FLAG_PROCESS);

	if (!registry || mmv_stats_add_metric(registry, "starts", 1, MMV_TYPE_U64, MMV_SEM_COUNTER,
					      events, 0, NULL, NULL) < 0)
		return 1;

	void *map = mmv_stats_start(registry);
	pmAtomValue *starts = mmv_lookup_value_desc(map, "starts", NULL);

	if (!starts)
		return 1;
	mmv_inc(map, starts);
	mmv_stats_free(registry);
	return 0;
}
