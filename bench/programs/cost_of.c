/*
 * usage: cost-of PATH [ARGUMENT...]
 * Run a program, then print a line "cost NANOSECONDS PEAK_KIB". A child's peak includes what it had
 * before its exec, so it must be started by a process as small as this one.
 */
#include "base/clock.h"
#include <err.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv)
{
	struct rusage usage;
	int status;

	if (argc < 2)
		errx(2, "usage: cost-of PATH [ARGUMENT...]");

	uint64_t start = tgpi_clock_ns(CLOCK_MONOTONIC);
	pid_t child = fork();

	if (child == 0) {
		execv(argv[1], argv + 1);
		err(EXIT_FAILURE, "%s", argv[1]);
	}
	if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status != 0)
		errx(EXIT_FAILURE, "%s failed", argv[1]);
	printf("cost %" PRIu64 " %ld\n", tgpi_clock_ns(CLOCK_MONOTONIC) - start, usage.ru_maxrss);
	return EXIT_SUCCESS;
}
