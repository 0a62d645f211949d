#include "tools/counterstat/run.h"

#include "base/clock.h"
#include "tools/common/launch.h"
#include "tools/common/usage.h"
#include "tools/counterstat/output.h"
#include <stdlib.h>

static uint64_t next_due(const struct launch *launch, uint64_t interval_ns)
{
	if (!interval_ns)
		return UINT64_MAX;

	uint64_t now_ns = tgpi_clock_ns(CLOCK_MONOTONIC);

	return now_ns + interval_ns - (now_ns - launch->start_monotonic_ns) % interval_ns;
}

/* Return: false if the output failed. The command is waited for all the same. */
static bool follow(const struct arguments *arguments, struct launch *launch, struct output *output,
		   struct targets *targets)
{
	uint64_t left = arguments->count;
	bool works = true;

	while (!launch_wait(launch, works && left ? next_due(launch, arguments->interval_ns)
						  : UINT64_MAX)) {
		if (launch_has_counters(launch)) {
			works = output_write(output, targets);
			left--;
		}
	}
	if (launch_has_counters(launch))
		return works && output_write(output, targets) && !targets_failures(targets);
	complain(
		launch->command[0],
		"no counters: it did not use tagperf, dropped TAGPERF_OPTIONS, or set -Xperf:off or a dir of its own");
	return works;
}

int run_command(const struct arguments *arguments)
{
	struct launch launch = { .command = arguments->command };
	struct output *output = output_open(arguments);

	if (!output)
		return EXIT_CANNOT_PREPARE;

	int status = launch_start(&launch);

	if (status != 0) {
		output_close(output);
		return status;
	}

	struct targets *targets = targets_new(arguments->sum);

	targets_add(targets, launch.directory);

	bool succeeded = follow(arguments, &launch, output, targets);

	output_close(output);
	targets_free(targets);
	status = launch_report_end(&launch);
	launch_clean_up(&launch);
	return status || succeeded ? status : EXIT_FAILURE;
}
