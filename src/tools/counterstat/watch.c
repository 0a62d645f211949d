#include "tools/counterstat/watch.h"

#include "base/clock.h"
#include "export/export.h"
#include <errno.h>
#include <stdlib.h>
#include <tagperf/reader.h>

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

static int print_sample(const struct arguments *arguments, const struct tgp_snapshot *snapshot,
			bool is_first)
{
	if (arguments->json)
		return tgpi_export_json(stdout, snapshot);
	if (!is_first)
		putchar('\n');
	tgpi_export_text(stdout, snapshot, arguments->verbose);
	return 0;
}

/* Return: 0, also if stdout failed, or -errno. */
static int take_samples(const struct arguments *arguments, struct tgp_reader *reader)
{
	uint64_t due_ns = tgpi_clock_ns(CLOCK_MONOTONIC);

	for (uint64_t taken = 1;; taken++) {
		const struct tgp_snapshot *snapshot;
		int rc = tgp_reader_sample(reader, &snapshot);

		if (rc == 0)
			rc = print_sample(arguments, snapshot, taken == 1);
		if (rc != 0 || fflush(stdout) != 0 || taken == arguments->count ||
		    snapshot->state != TGP_STATE_RUNNING)
			return rc;
		due_ns = sleep_until_next(due_ns, arguments->interval_ns);
	}
}

int watch_counters(const struct arguments *arguments)
{
	struct tgp_reader *reader = NULL;
	int rc = tgp_reader_attach(arguments->pid, &reader);

	if (rc == 0)
		rc = take_samples(arguments, reader);
	if (rc != 0)
		fprintf(stderr, "counterstat: %d: %s\n", (int)arguments->pid,
			tgp_reader_strerror(rc));
	tgp_reader_close(reader);
	return rc != 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
