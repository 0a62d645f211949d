#include <tagperf.h>

void plugin_work(void);

void plugin_work(void)
{
	PERF_COUNTER_SCOPE_LABEL("plugin.work", "a literal of the plugin");
	PERF_COUNTER_INC("plugin.calls");
	PERF_STRING_SET("plugin.name", "another literal");
	tgp_info("plugin", "at work");
	for (int i = 0; i < 3; i++)
		tgp_log_once(TGP_LEVEL_INFO, "plugin", "said once");
}
