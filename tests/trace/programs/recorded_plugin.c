/* A traced plugin that also uses a scope and a milestone. */
#include <tagperf.h>

void plugin_entry(void);

static __attribute__((noinline)) void inside_scope(void)
{
	__asm__ volatile("");
}

void plugin_entry(void)
{
	PERF_COUNTER_SCOPE("plugin.load");

	inside_scope();
	tgp_milestone("loaded");
}
