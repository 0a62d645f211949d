/* Publishes one of each kind, and waits in a scope for the end of stdin. "kill" kills it there. */
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <tagperf.h>
#include <time.h>

static void work(void)
{
	PERF_COUNTER_SCOPE("work");
	nanosleep(&(struct timespec){ .tv_nsec = 20000000 }, NULL);
}

int main(int argc, char **argv)
{
	if (tgp_init(&argc, argv, 0) != 0)
		return 1;
	PERF_COUNTER_ADD("bytes", 0x0102030405060708);
	PERF_GAUGE_SET("balance", -0x0102030405);
	PERF_STRING_SET("phase", "naïve");
	tgp_milestone("ready");

	PERF_COUNTER_SCOPE("open");
	work();
	if (argc > 1 && strcmp(argv[1], "kill") == 0)
		raise(SIGKILL);
	puts("paused");
	fflush(stdout);
	getchar();
	return 0;
}
