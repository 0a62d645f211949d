#include "regression/doubts.h"

#include "base/compiler.h"
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

#define KIND(name) (1u << TGPI_SUBJECT_##name)
#define CALLS (KIND(SCOPE) | KIND(PHASE) | KIND(FUNCTION))
#define EVERY_KIND (~0u)

TGPI_PRINTF(3, 4)
static void doubt(struct tgpi_doubts *doubts, unsigned int kinds, const char *format, ...)
{
	for (unsigned int kind = 0; kind < TGPI_SUBJECT_KINDS; kind++) {
		va_list arguments;

		if (!(kinds >> kind & 1) || *doubts->of[kind])
			continue;
		va_start(arguments, format);
		vsnprintf(doubts->of[kind], sizeof(doubts->of[kind]), format, arguments);
		va_end(arguments);
	}
}

static unsigned int kinds_touched_by(const struct tgp_loss *loss)
{
	static const struct {
		const char *name;
		unsigned int kinds;
	} known[] = {
		{ "dropped_log_lines", 0 },
		{ "dropped_histogram_calls", 0 },
		{ "dropped_labels", 0 },
		{ "dropped_milestones", KIND(MILESTONE) },
		{ "interrupting_calls", KIND(FUNCTION) },
		{ "untraced_calls", CALLS },
		{ "rejected_names", KIND(SCOPE) | KIND(COUNTER) },
		{ "dropped_updates", CALLS | KIND(COUNTER) },
	};

	for (size_t i = 0; i < TGPI_LENGTH(known); i++)
		if (strcmp(loss->name, known[i].name) == 0)
			return known[i].kinds;
	return EVERY_KIND & ~KIND(STAGE);
}

static void find_losses(const struct tgpi_snapshot *process, struct tgpi_doubts *doubts)
{
	const struct tgp_snapshot *view = &process->view;
	const struct tgpi_trace *trace = process->trace;

	for (size_t i = 0; i < view->loss_count; i++)
		doubt(doubts, kinds_touched_by(view->losses[i]), "%s: %" PRIu64,
		      view->losses[i]->explanation, view->losses[i]->count);
	for (size_t i = 0; i < view->entry_count; i++)
		if (view->entries[i]->untimed)
			doubt(doubts, KIND(SCOPE), "calls of %s were not timed",
			      view->entries[i]->name);
	for (size_t i = 0; i < trace->node_count; i++)
		if (trace->nodes[i].flags & TGPI_CALL_UNPLACED)
			doubt(doubts, CALLS, "the call tree was full");
	/* -t thins out only the timeline. */
	if (strstr(trace->filters, "-F") || strstr(trace->filters, "-N") ||
	    strstr(trace->filters, "-D"))
		doubt(doubts, KIND(FUNCTION), "it was recorded with %s", trace->filters);
}

/* Whether it is the command itself, in the last program that it ran. */
static bool ends_the_command(const struct tgpi_recording *recording, size_t first, size_t index)
{
	struct tgpi_snapshot *const *processes = recording->processes;
	int32_t pid = processes[first]->view.pid;

	if (processes[index]->view.pid != pid)
		return false;
	for (size_t i = index + 1; i < recording->process_count &&
				   processes[i]->trace->run == processes[first]->trace->run;
	     i++)
		if (processes[i]->view.pid == pid)
			return false;
	return true;
}

/* Nobody has the status of the command's children, and it is usual for those to call _exit(). */
static const char *bad_end_of(const struct tgpi_snapshot *process, bool is_command)
{
	int status = process->trace->wait_status;

	if (status != -1)
		return WIFSIGNALED(status) ? "was killed" : NULL;
	if (process->view.state == TGP_STATE_KILLED)
		return is_command ? "was killed, or skipped its exit handlers" : NULL;
	return process->view.state == TGP_STATE_EXITED ? NULL : "had not ended";
}

void tgpi_doubts_find(const struct tgpi_recording *recording, struct tgpi_doubts *doubts)
{
	*doubts = (struct tgpi_doubts){ 0 };
	for (size_t i = 0, first = 0; i < recording->process_count; i++) {
		const struct tgpi_snapshot *process = recording->processes[i];

		if (process->trace->run != recording->processes[first]->trace->run)
			first = i;

		const char *end = bad_end_of(process, ends_the_command(recording, first, i));

		if (end)
			doubt(doubts, EVERY_KIND, "process %d %s in run %" PRIu32,
			      process->view.pid, end, process->trace->run + 1);
		doubts->is_cut_short |= end != NULL;
	}
	for (size_t i = 0; i < recording->process_count; i++)
		find_losses(recording->processes[i], doubts);
}
