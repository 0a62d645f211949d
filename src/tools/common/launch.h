/* Running a command whose counters outlast it. One at a time: it changes the signal mask. */
#ifndef TOOLS_COMMON_LAUNCH_H
#define TOOLS_COMMON_LAUNCH_H

#include "tools/common/scratch.h"
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>

/* How often the regions of running processes are marked as such. */
#define LAUNCH_HEARTBEAT_NS 20000000

#define EXIT_CANNOT_PREPARE 125
#define EXIT_CANNOT_RUN 126
#define EXIT_NOT_FOUND 127

struct launch {
	/* The caller sets these, and zeroes the rest. */
	char *const *command;
	const char *options;	  /* more for TAGPERF_OPTIONS, or NULL */
	char *const *environment; /* "NAME=value", up to a NULL; or NULL */

	char *directory;	/* private; gets a region file for each process */
	struct scratch scratch; /* around it */
	pid_t pid;
	uint64_t start_monotonic_ns;
	int64_t start_unix_ns;
	int wait_status;
	int stop_signal; /* that told us to end while the command ran on, or 0 */
	bool saw_interrupt;
	sigset_t awaited;
};

/* Return: 0, or the exit status for a failure that has been reported and cleaned up. */
int launch_start(struct launch *launch);

/* Wait until @deadline_ns of CLOCK_MONOTONIC. Return: whether there is no more to wait for. */
bool launch_wait(struct launch *launch, uint64_t deadline_ns);

/* Whether we were asked to stop since the start, whatever the command made of that. */
bool launch_was_interrupted(struct launch *launch);

/* After the last command: let signals act on us again, those that are pending too. */
void launch_release_signals(void);

bool launch_has_counters(const struct launch *launch);

/* Say on stderr how it ended, unless it succeeded. Return: the status that a shell would give. */
int launch_report_end(const struct launch *launch);

/* Remove the directory. */
void launch_clean_up(struct launch *launch);

#endif
