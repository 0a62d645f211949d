#include "tools/tagperf/record/harvest.h"

#include "base/leftover.h"
#include "reader/traced.h"
#include "tools/common/usage.h"
#include "tools/tagperf/common/naming.h"
#include "tools/tagperf/common/progress.h"
#include "tools/tagperf/record/loader.h"
#include <dirent.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static int is_region(const struct dirent *entry)
{
	return tgpi_after_region_name(entry->d_name) != NULL;
}

/* Return: NULL, with the cause on stderr. */
static struct tgpi_snapshot *read_region(const char *directory, const char *name)
{
	char *path = text_of("%s/%s", directory, name);
	struct tgp_reader *reader = NULL;
	const struct tgp_snapshot *sample;
	int rc = tgpi_reader_open(path, 0, true, &reader);

	if (rc == 0) {
		tgpi_reader_trust_file(reader);
		rc = tgp_reader_sample(reader, &sample);
	}
	if (rc < 0) {
		progress_clear();
		complain(path, "a process is left out: %s", tgp_reader_error());
	}
	free(path);
	return reader ? tgpi_reader_close_keeping_latest(reader) : NULL;
}

static void read_regions(struct harvest *harvest, const char *directory,
			 struct tgpi_symbols *symbols)
{
	struct tgpi_recording *run = harvest->run;
	struct dirent **entries = NULL;
	int listed = scandir(directory, &entries, is_region, versionsort);
	size_t count = listed > 0 ? (size_t)listed : 0;

	if (listed < 0) {
		complain(directory, "%m");
		harvest->failures++;
	}
	run->processes = allocated(calloc(count + 1, sizeof(void *)));
	for (size_t i = 0; i < count; i++) {
		progress_show("reading the calls", i, count);

		struct tgpi_snapshot *process = read_region(directory, entries[i]->d_name);

		if (process) {
			progress_show("looking up names", i, count);
			naming_apply(symbols, process);
			run->processes[run->process_count++] = process;
		}
		harvest->failures += !process;
		free(entries[i]);
	}
	progress_clear();
	free(entries);
}

/* A zombie has ended too, which kill() would not say. */
static bool is_alive(pid_t pid)
{
	struct pollfd process = { .fd = (int)syscall(SYS_pidfd_open, pid, 0), .events = POLLIN };

	if (process.fd < 0)
		return false;

	bool alive = poll(&process, 1, 0) == 0;

	close(process.fd);
	return alive;
}

/* An exec begins another process of the profile, under the same pid. */
static bool is_last_of_its_pid(const struct tgpi_recording *run, size_t index)
{
	for (size_t i = index + 1; i < run->process_count; i++)
		if (run->processes[i]->view.pid == run->processes[index]->view.pid)
			return false;
	return true;
}

static void note_ends(struct harvest *harvest, const struct launch *launch)
{
	const struct tgpi_recording *run = harvest->run;

	for (size_t i = 0; i < run->process_count; i++) {
		struct tgp_snapshot *view = &run->processes[i]->view;

		if (view->pid == launch->pid && !launch->stop_signal) {
			if (is_last_of_its_pid(run, i))
				run->processes[i]->trace->wait_status = launch->wait_status;
		} else if (view->state == TGP_STATE_KILLED && is_alive(view->pid) &&
			   is_last_of_its_pid(run, i)) {
			/* It has no region whose lock would show that. */
			view->state = TGP_STATE_RUNNING;
		}
		harvest->running += view->state == TGP_STATE_RUNNING;
	}
}

static bool has_own_data(const struct tgpi_snapshot *process)
{
	const struct tgpi_trace *trace = process->trace;

	for (size_t i = 0; i < trace->node_count; i++)
		if (trace->sites[trace->nodes[i].site].kind != TGPI_SITE_LOADER)
			return true;
	return trace->line_count || trace->compiler || process->view.entry_count ||
	       process->view.milestone_count;
}

static void leave_out_helpers(struct harvest *harvest, pid_t command)
{
	struct tgpi_recording *run = harvest->run;
	size_t kept = 0;

	for (size_t i = 0; i < run->process_count; i++) {
		struct tgpi_snapshot *process = run->processes[i];

		if (process->view.pid == command || has_own_data(process))
			run->processes[kept++] = process;
		else
			tgpi_snapshot_free(process);
	}
	harvest->helpers = run->process_count - kept;
	run->process_count = kept;
}

struct harvest harvest_run(const struct launch *launch, int64_t end_unix_ns,
			   struct tgpi_symbols *symbols)
{
	struct harvest harvest = { .run = allocated(calloc(1, sizeof(*harvest.run))) };

	read_regions(&harvest, launch->directory, symbols);
	loader_add_stages(launch, end_unix_ns, harvest.run);
	note_ends(&harvest, launch);
	leave_out_helpers(&harvest, launch->pid);
	return harvest;
}
