/* A counter, a scope and one log line. */
#include <tagperf.h>

int main(int argc, char **argv)
{
	if (tgp_init(&argc, argv, 0) != 0)
		return 1;

	PERF_COUNTER_SCOPE("app.main");
	PERF_COUNTER_INC("app.starts");
	tgp_info("app", "started with %d argument", argc);
	return tgp_sharing_status() != 0;
}
