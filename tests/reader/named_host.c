/* Counts, and then waits for the end of stdin; with an argument of its own, it is killed. */
#include <signal.h>
#include <stdio.h>
#include <tagperf.h>

int main(int argc, char **argv)
{
	if (tgp_init(&argc, argv, 0) != 0)
		return 1;
	PERF_COUNTER_ADD("hits", 7);
	if (argc > 1)
		raise(SIGKILL);
	puts("paused");
	fflush(stdout);
	getchar();
	return 0;
}
