#include "audit.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static void audit(const char *what, uint64_t shown, uint64_t done, uint64_t missing,
		  const char *circumstances)
{
	ck_assert_msg(shown <= done && shown + missing >= done,
		      "%s: %" PRIu64 " of %" PRIu64 " %s, and %" PRIu64 " reported as missing",
		      circumstances, shown, done, what, missing);
}

void audit_numbers(const char *circumstances)
{
	/* These two do not say how many updates they stand for. */
	uint64_t missing = loss_now("rejected_names") || loss_now("unshared_records")
				   ? UINT32_MAX
				   : loss_now("dropped_updates");
	const struct tgp_snapshot *snapshot = take_snapshot();
	const struct tgp_entry *counter = tgp_snapshot_find(snapshot, "step.adds");
	const struct tgp_entry *gauge = tgp_snapshot_find(snapshot, "step.gauge");
	const struct tgp_entry *timer = tgp_snapshot_find(snapshot, "step.scope");

	audit("adds", counter ? counter->counter : 0, tally.adds, missing, circumstances);
	audit("gauge adds", gauge ? (uint64_t)gauge->gauge : 0, tally.gauge_adds, missing,
	      circumstances);
	audit("scopes", timer ? timer->times.count : 0, tally.scopes, missing, circumstances);
}

void audit_lines(const char *circumstances)
{
	tgp_log_flush();

	const char *log = read_file("steps.log");

	if (!count_occurrences(captured_stderr(), "No room for the tag set"))
		audit("lines", count_occurrences(log, MARK), tally.lines,
		      loss_now("dropped_log_lines"), circumstances);
}

static void (*trial_body)(void);

static void enter_trial(void)
{
	char directory[] = "trial-XXXXXX";

	ck_assert(mkdtemp(directory) && chdir(directory) == 0);
	capture_streams();
	trial_body();
}

int run_trial(void (*body)(void), int also_good, const char *circumstances)
{
	trial_body = body;

	int status = run_function(enter_trial).status;

	ck_assert_msg(status == 0 || status == also_good, "%s: status %d", circumstances, status);
	return status;
}
