/*
 * Counts 7 hits and says "paused". Each line of stdin is then logged, and is one more hit.
 * The argument "grow" adds names first, and "tell" names the folders that a recorder made.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tagperf.h>

#define NAMES 3000

static void grow(void)
{
	struct tgp_counter *counter = NULL;
	char name[16];

	for (unsigned int i = 0; i < NAMES; i++) {
		snprintf(name, sizeof(name), "n%u", i);
		tgp_counter_register(name, TGP_UNIT_NONE, NULL, &counter);
		tgp_counter_add(counter, i);
	}
}

int main(int argc, char **argv)
{
	char line[64];

	if (tgp_init(&argc, argv, 0) != 0)
		return 1;
	PERF_COUNTER_ADD("hits", 7);
	if (argc > 1 && strcmp(argv[1], "grow") == 0)
		grow();
	if (argc > 1 && strcmp(argv[1], "tell") == 0)
		printf("%s\n%s\n", strchr(getenv("TAGPERF_OPTIONS"), '/'),
		       getenv("TAGPERF_FILTER_SOCKET"));
	while (puts("paused") >= 0 && fflush(stdout) == 0 && fgets(line, sizeof(line), stdin)) {
		PERF_COUNTER_SCOPE("line");
		tgp_info("gc", "%s", strtok(line, "\n"));
		tgp_log_flush();
		PERF_COUNTER_INC("hits");
	}
	return 0;
}
