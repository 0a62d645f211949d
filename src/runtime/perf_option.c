#include "runtime/perf_option.h"

#include "base/hooks.h"
#include "base/journal.h"
#include "base/lock.h"
#include "base/region.h"
#include "base/write.h"
#include "compiler/recording.h"
#include "counters/entry.h"
#include "log/async/async.h"
#include "log/async/ring.h"
#include "log/config/remote.h"
#include "runtime/save.h"
#include "timers/histogram.h"
#include "timers/scope.h"
#include "timers/tracing.h"
#include "tracing/call_tree.h"
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char usage[] =
	"Usage: -Xperf:SETTING[,SETTING...]\n"
	"  off         no counters and no timers, and nothing for other processes to read\n"
	"  depth=N     time scopes that are nested up to N deep, and only count deeper ones\n"
	"              (1 to 32768; 1024 by default)\n"
	"  histogram=NAME\n"
	"              percentiles for the timer NAME and those under it, or for all with *\n"
	"  save=FILE   write a profile at exit; %p in FILE is the pid, and %t the start time\n"
	"  dir=DIR     share the counters as a file in DIR, which should be on a tmpfs\n"
	"  keep        leave that file there at exit\n"
	"  logdir=DIR  let counterstat --log create log files in DIR\n"
	"  logring=N   the size of each thread's queue for -Xlog:async (16k to 1g; 1m by default)\n"
	"  timeline=N  trace scopes and functions, and keep the longest calls in N bytes (4k to 256m),\n"
	"              or with 0 only the tree\n"
	"  shortest=T  keep calls shorter than T, such as 40ms, off the timeline\n"
	"  calldepth=N trace calls that are nested up to N deep; deeper ones count as self time\n"
	"  nodes=N     the size of the trace's trees (1 to 8000000; 2000000 by default)\n"
	"  journal=N   the room for the timeline's log lines and compiler events\n"
	"              (64k to 512m; 16m by default)\n"
	"  help        this text\n"
	"See also -Xlog:help and tagperf(7).\n";

/* A final "/" or "/." would have the kernel follow a symbolic link. */
static const char *make_absolute(struct tgpi_span given, char out[PATH_MAX])
{
	size_t length = 0;

	if (*given.text != '/') {
		if (!getcwd(out, PATH_MAX - 1))
			return "dir is relative, and the working directory has no name";
		length = strlen(out);
		out[length++] = '/';
	}
	if (length + given.length >= PATH_MAX)
		return "the path of dir is too long";
	memcpy(out + length, given.text, given.length);
	length += given.length;
	while (length > 1 &&
	       (out[length - 1] == '/' || (out[length - 1] == '.' && out[length - 2] == '/')))
		length--;
	out[length] = '\0';
	return NULL;
}

const char *tgpi_perf_change_add(struct tgpi_perf_change *change, const char *option)
{
	struct tgpi_span *given = &change->settings.log_directory;
	const char *fault = tgpi_perf_settings_parse(option, &change->settings);
	char path[PATH_MAX];
	struct stat status;

	if (!fault && change->settings.directory.text)
		fault = make_absolute(change->settings.directory, change->directory);
	change->settings.directory = (struct tgpi_span){ 0 };
	if (!fault && change->settings.profile.text)
		fault = tgpi_save_check(change->settings.profile, &change->profile);
	change->settings.profile = (struct tgpi_span){ 0 };
	if (fault || !given->text)
		return fault;
	*(char *)mempcpy(path, given->text, given->length) = '\0';
	*given = (struct tgpi_span){ 0 };
	if (!realpath(path, change->log_directory) || stat(change->log_directory, &status) < 0 ||
	    !S_ISDIR(status.st_mode))
		return "logdir must be a directory that exists";
	return NULL;
}

static void switch_off(void)
{
	struct tgpi_guard guard;

	tgpi_entries_switch_off();
	tgpi_tracing_switch_off();
	tgpi_async_keep_lines(false);
	tgpi_recording_switch(false);
	if (tgpi_lock(&guard)) {
		tgpi_region_stop_sharing();
		tgpi_unlock(&guard);
	}
}

static void place_region(const struct tgpi_perf_change *change)
{
	struct tgpi_guard guard;

	if (!tgpi_lock(&guard))
		return;
	if (change->settings.keep)
		tgpi_region_keep();
	if (*change->directory)
		tgpi_region_set_directory(change->directory);
	tgpi_unlock(&guard);
}

static void set_up_tracing(const struct tgpi_perf_settings *settings)
{
	if (settings->call_depth)
		tgpi_tracing_set_depth(settings->call_depth);
	if (settings->nodes)
		tgpi_call_trees_set_budget(settings->nodes);
	if (settings->has_shortest)
		tgpi_tracing_set_shortest(settings->shortest_ns);
	if (settings->journal_size)
		tgpi_journal_set_size(settings->journal_size);
	if (settings->has_timeline_size) {
		tgpi_tracing_set_timeline(settings->timeline_size);
		tgpi_async_keep_lines(settings->timeline_size && tgpi_is_tracing());
		tgpi_recording_switch(settings->timeline_size && !tgpi_entries_are_off());
	}
}

void tgpi_perf_change_apply(const struct tgpi_perf_change *change)
{
	set_up_tracing(&change->settings);
	if (change->settings.depth)
		tgpi_scopes_set_depth_limit(change->settings.depth);
	for (size_t i = 0; i < change->settings.histogram_count; i++)
		if (tgpi_histograms_choose(change->settings.histograms[i]) < 0)
			tgpi_hook_warn("Cannot keep -Xperf:histogram=%s.",
				       TGPI_SHOW(change->settings.histograms[i]));
	if (*change->log_directory && tgpi_log_allow_directory(change->log_directory) < 0)
		tgpi_hook_warn("There is no memory to keep -Xperf:logdir.");
	if (change->settings.ring_size)
		tgpi_rings_set_size((size_t)change->settings.ring_size);
	if (*change->profile.text)
		tgpi_save_set(&change->profile);
	if (change->settings.off)
		switch_off();
	if (change->settings.keep || *change->directory)
		place_region(change);
}

int tgpi_perf_option_apply(const char *option, bool inherited)
{
	struct tgpi_perf_change change = { 0 };
	const char *fault = tgpi_perf_change_add(&change, option);

	if (fault) {
		tgpi_print(STDERR_FILENO, "%s '%s'%s: %s.\n",
			   inherited ? "Warning: ignoring" : "Invalid -Xperf option",
			   TGPI_SHOW_TEXT(option), inherited ? " in TAGPERF_OPTIONS" : "", fault);
		return -EINVAL;
	}
	if (change.settings.help) {
		tgpi_print(STDOUT_FILENO, "%s", usage);
		return 1;
	}
	tgpi_perf_change_apply(&change);
	return 0;
}
