#include "tools/counterstat/watch.h"

#include "base/clock.h"
#include "tools/counterstat/output.h"
#include <errno.h>
#include <stdlib.h>

/* Samples keep to a grid, so their own time does not add up; after a stop they do not catch up. */
static uint64_t sleep_until_next(uint64_t due_ns, uint64_t interval_ns)
{
	uint64_t now_ns = tgpi_clock_ns(CLOCK_MONOTONIC);

	due_ns += ((now_ns - due_ns) / interval_ns + 1) * interval_ns;

	struct timespec due = tgpi_timespec_of(due_ns);

	while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &due, NULL) == EINTR)
		continue;
	return due_ns;
}

static bool take_samples(const struct arguments *arguments, struct output *output,
			 struct targets *targets)
{
	uint64_t due_ns = tgpi_clock_ns(CLOCK_MONOTONIC);

	for (uint64_t taken = 1; output_write(output, targets); taken++) {
		if (taken == arguments->count || !targets_may_change(targets))
			return !targets_failures(targets);
		due_ns = sleep_until_next(due_ns, arguments->interval_ns);
	}
	return false;
}

int watch_counters(const struct arguments *arguments)
{
	struct output *output = output_open(arguments);

	if (!output)
		return EXIT_FAILURE;

	struct targets *targets = targets_new(arguments->sum);

	/* A trace names every timer, so it would undo a selection. */
	if (arguments->format == FORMAT_PROFILE && !arguments->selection.pattern_count)
		targets_want_traces(targets);

	for (size_t i = 0; i < arguments->target_count; i++)
		targets_add(targets, arguments->targets[i]);

	bool succeeded = take_samples(arguments, output, targets);

	output_close(output);
	targets_free(targets);
	return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
