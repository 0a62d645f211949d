/* Has options of its own, which trace a scope and log to stdout, and says how it was started. */
#include <stdio.h>
#include <sys/auxv.h>
#include <tagperf.h>

int main(int argc, char **argv)
{
	static const char *const own[] = { "-Xlog:os::level", "-Xperf:timeline=0" };

	printf("secure=%lu\n", getauxval(AT_SECURE));
	fflush(stdout);
	if (tgp_init(&argc, argv, 0) != 0 || tgp_options_apply(own, 2, NULL, 0, NULL) != 0)
		return 1;
	PERF_COUNTER_SCOPE("work");
	tgp_info("gc", "secret");
	tgp_info("os", "own");
	return 0;
}
