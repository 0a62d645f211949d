/* Counts, and then waits for the end of stdin. The argument "grow" adds names; "kill" kills it. */
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <tagperf.h>

int main(int argc, char **argv)
{
	if (tgp_init(&argc, argv, 0) != 0)
		return 1;
	PERF_COUNTER_ADD("hits", 7);
	if (argc > 1 && strcmp(argv[1], "kill") == 0)
		raise(SIGKILL);
	for (int i = 0; argc > 1 && i < 5000; i++) {
		char name[16];

		snprintf(name, sizeof(name), "n%d", i);
		tgp_counter_register(name, TGP_UNIT_NONE, NULL, NULL);
	}
	puts("paused");
	fflush(stdout);
	getchar();
	return 0;
}
