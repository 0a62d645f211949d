#include <tagperf.h>

void plugin_work(void);

void plugin_work(void)
{
	PERF_COUNTER_SCOPE_LABEL("plugin.work", "a literal of the plugin");
	PERF_COUNTER_INC("plugin.calls");
	PERF_STRING_SET("plugin.name", "another literal");
	tgp_info("plugin", "at work");
}
