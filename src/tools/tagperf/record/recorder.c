#include "tools/tagperf/record/recorder.h"

#include "base/clock.h"
#include "base/journal_format.h"
#include "base/trace_format.h"
#include "log/outputs/settings.h"
#include "profile/profile.h"
#include "tools/common/usage.h"
#include "tools/tagperf/common/input.h"
#include "tools/tagperf/common/naming.h"
#include "tools/tagperf/common/progress.h"
#include "tools/tagperf/record/filter_server.h"
#include "tools/tagperf/record/harvest.h"
#include "tools/tagperf/record/preload.h"
#include "tools/tagperf/record/program.h"
#include "tools/tagperf/record/read_ahead.h"
#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>

/* A command that ends sooner has the machine to itself. */
#define READ_AHEAD_AFTER_NS 100000000

struct recorder {
	const struct record_plan *plan;
	char **environment;
	struct tgpi_symbols *symbols;
	struct tgpi_buffer *profile;
	struct tgpi_buffer *ends;
	struct record_summary *summary;
	bool has_failed;
	/* Of the present run. */
	bool has_timeline;
	const char *filters;
};

static const char *check_size(const char *word, uint64_t least, uint64_t most, const char *refusal)
{
	uint64_t size;

	if (!tgpi_parse_size(tgpi_span_of(word), &size) || size < least || size > most)
		refuse_usage(refusal, word);
	return word;
}

const char *recorder_check_timeline(const char *word)
{
	return check_size(word, TGPI_MIN_TIMELINE_SIZE, TGPI_MAX_TIMELINE_SIZE,
			  "--timeline takes a size from 4k to 256m");
}

const char *recorder_check_journal(const char *word)
{
	return check_size(word, TGPI_MIN_JOURNAL_SIZE, TGPI_MAX_JOURNAL_SIZE,
			  "--journal takes a size from 64k to 512m");
}

/* Each filter is a setting for the command, and an option as the profile notes it. */
static void add_filters(const struct tgpi_filter *filter, bool has_timeline,
			struct tgpi_buffer *settings, struct tgpi_buffer *noted)
{
	for (size_t i = 0; i < filter->only.count; i++)
		tgpi_buffer_printf(noted, " -F %s", filter->only.texts[i]);
	for (size_t i = 0; i < filter->never.count; i++)
		tgpi_buffer_printf(noted, " -N %s", filter->never.texts[i]);
	if (filter->shortest_ns && has_timeline) {
		tgpi_buffer_printf(settings, " -Xperf:shortest=%" PRIu64 "ns", filter->shortest_ns);
		tgpi_buffer_printf(noted, " -t %.15gus", (double)filter->shortest_ns / 1e3);
	}
	if (filter->depth) {
		tgpi_buffer_printf(settings, " -Xperf:calldepth=%" PRIu32, filter->depth);
		tgpi_buffer_printf(noted, " -D %" PRIu32, filter->depth);
	}
}

static const char *as_text(struct tgpi_buffer *buffer)
{
	tgpi_buffer_add(buffer, "", 1);
	allocated(buffer->failed ? NULL : buffer);
	return buffer->bytes + (*buffer->bytes == ' ');
}

char *recorder_noted_filters(const struct tgpi_filter *filter)
{
	TGPI_BUFFER(settings, 128);
	TGPI_BUFFER(noted, 128);

	add_filters(filter, false, &settings, &noted);
	return text_of("%s", as_text(&noted));
}

static uint32_t earlier_runs(const struct record_plan *plan)
{
	return plan->earlier ? plan->earlier->run_count : 0;
}

static bool is_one_of_many(const struct record_plan *plan)
{
	return plan->runs > 1 || plan->appends;
}

static void keep_earlier_runs(struct recorder *self)
{
	const struct tgpi_recording *earlier = self->plan->earlier;

	for (size_t i = 0; earlier && i < earlier->process_count; i++)
		tgpi_profile_add(self->profile, self->ends, &earlier->processes[i]->view,
				 earlier->processes[i]->trace);
}

static void keep_process(struct recorder *self, struct tgpi_snapshot *process)
{
	struct tgpi_trace *trace = process->trace;

	trace->run = earlier_runs(self->plan) + self->summary->runs;
	trace->filters = self->filters;
	/* The loader's stages come with calls in any case. */
	if (!self->has_timeline) {
		trace->has_timeline = false;
		trace->call_count = 0;
	}
	if (!self->summary->runs)
		record_summary_add(self->summary, process);
	tgpi_profile_add(self->profile, self->ends, &process->view, trace);
}

static void keep_run(struct recorder *self, struct harvest harvest)
{
	for (size_t i = 0; i < harvest.run->process_count; i++)
		keep_process(self, harvest.run->processes[i]);
	if (!self->summary->runs)
		self->summary->helpers = harvest.helpers;
	if (harvest.running)
		complain(NULL,
			 "%zu of its processes had not ended: what they do from now on is missing",
			 harvest.running);
	self->has_failed |= harvest.failures > 0;
	self->summary->runs += harvest.run->process_count > 0;
	input_free(harvest.run);
}

static void *clean_up(void *launch)
{
	launch_clean_up(launch);
	return NULL;
}

/* Freeing the pages of a large region takes about as long as encoding it, so both go on at once. */
static void keep_and_clean_up(struct recorder *self, struct launch *launch, int64_t end_unix_ns)
{
	struct harvest harvest = harvest_run(launch, end_unix_ns, self->symbols);
	pthread_t cleaner;
	bool has_cleaner = pthread_create(&cleaner, NULL, clean_up, launch) == 0;

	keep_run(self, harvest);
	if (has_cleaner)
		pthread_join(cleaner, NULL);
	else
		launch_clean_up(launch);
}

static void announce(const struct record_plan *plan, uint32_t run)
{
	/* The command may print, so the line is not drawn over. */
	if (plan->runs > 1) {
		progress_show("running", run, plan->runs);
		progress_keep();
	}
}

/* Runs that will be compared must be alike, so none of them is read ahead. Return: the time. */
static int64_t await_end(const struct recorder *self, struct launch *launch)
{
	struct read_ahead *reading = NULL;

	if (!launch_wait(launch, launch->start_monotonic_ns + READ_AHEAD_AFTER_NS)) {
		if (!is_one_of_many(self->plan) && launch_has_counters(launch))
			reading = read_ahead_start(self->symbols, launch);
		launch_wait(launch, UINT64_MAX);
	}

	int64_t end_unix_ns = (int64_t)tgpi_clock_ns(CLOCK_REALTIME);

	read_ahead_stop(reading);
	return end_unix_ns;
}

/* Return: its exit status. */
static int run_once(struct recorder *self, uint32_t run)
{
	TGPI_BUFFER(settings, 128);
	TGPI_BUFFER(filters, 128);
	const struct record_plan *plan = self->plan;
	bool is_first = !run && !plan->earlier;

	self->has_timeline = plan->timeline && is_first;
	tgpi_buffer_printf(&settings, "-Xperf:timeline=%s",
			   self->has_timeline ? plan->timeline : "0");
	if (self->has_timeline)
		tgpi_buffer_printf(&settings, ",journal=%s",
				   plan->journal ? plan->journal : DEFAULT_JOURNAL);
	add_filters(&plan->filter, self->has_timeline, &settings, &filters);
	self->filters = as_text(&filters);
	announce(plan, run);

	struct launch launch = { .command = plan->command,
				 .options = as_text(&settings),
				 .environment = self->environment };
	int status = launch_start(&launch);

	if (status != 0)
		return status;

	int64_t end_unix_ns = await_end(self, &launch);

	status = launch_report_end(&launch);
	/* Taken in any case: the user stopped the command, and still wants to see it. */
	if (launch_was_interrupted(&launch) && !status && is_one_of_many(plan))
		status = 128 + SIGINT;
	/* A run that was cut short would spoil the medians of the others. */
	if (!status || is_first)
		keep_and_clean_up(self, &launch, end_unix_ns);
	else
		launch_clean_up(&launch);
	read_ahead_release_pages();
	return !status && run + 1 < plan->runs && launch_was_interrupted(&launch) ? 128 + SIGINT
										  : status;
}

static int run_all(struct recorder *self)
{
	const struct record_summary *summary = self->summary;
	uint32_t run = 0;
	int status = 0;

	for (; !status && run < self->plan->runs && run == summary->runs; run++)
		status = run_once(self, run);
	if (self->plan->runs > 1 && summary->runs && summary->runs < self->plan->runs) {
		complain(NULL, "stopped at run %" PRIu32 " of %" PRIu32 "%s", run, self->plan->runs,
			 run > summary->runs ? ", which is left out" : "");
		self->has_failed = true;
	}
	if (status && self->plan->earlier && !summary->runs)
		complain(NULL, "the run failed, and is left out");
	return status;
}

static void explain_lack_of_calls(const char *name, const struct record_summary *summary)
{
	const char *obstacle = program_obstacle(name);

	if (obstacle)
		complain(name, "no function was traced: %s", obstacle);
	else
		complain(
			name,
			"%s: compile it with -finstrument-functions, or compile and link it with -pg",
			summary->processes ? "no function was traced" : "nothing was recorded");
}

int recorder_run(const struct record_plan *plan, struct tgpi_buffer *profile,
		 struct record_summary *summary)
{
	TGPI_BUFFER(ends, 64);
	struct recorder self = { .plan = plan,
				 .environment = preload_environment(!plan->skips_loader),
				 .profile = profile,
				 .ends = &ends,
				 .summary = summary };

	if (!self.environment)
		return EXIT_CANNOT_PREPARE;
	self.symbols = naming_new();
	summary->earlier_runs = earlier_runs(plan);
	keep_earlier_runs(&self);

	bool has_patterns = plan->filter.only.count || plan->filter.never.count;
	struct filter_server *server = has_patterns ? filter_server_start(&plan->filter) : NULL;
	int status = has_patterns && !server ? EXIT_CANNOT_PREPARE : run_all(&self);
	bool has_started = status < EXIT_CANNOT_PREPARE || status > EXIT_NOT_FOUND;
	bool has_run = summary->runs || (has_started && !(status && plan->earlier));
	bool has_hooks = filter_server_stop(server, has_run);

	tgpi_symbols_free(self.symbols);
	preload_free(self.environment);
	if (has_run && !self.has_failed && !summary->function_calls && !summary->compiler_events &&
	    !has_hooks)
		explain_lack_of_calls(plan->command[0], summary);
	if (!summary->runs)
		profile->length = 0;
	else if (tgpi_profile_finish(profile, &ends) < 0)
		allocated(NULL);
	return status || (summary->runs && !self.has_failed) ? status : EXIT_CANNOT_PREPARE;
}
