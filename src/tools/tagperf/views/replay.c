#include "tools/tagperf/views/replay.h"

#include "analysis/timeline.h"
#include "base/text.h"
#include "log/tags/level.h"
#include "tools/tagperf/common/command.h"
#include "tools/tagperf/views/view_print.h"
#include <inttypes.h>
#include <string.h>

/* For indenting comments. Two threads that share a slot can at worst misalign one. */
#define DEPTH_SLOTS 4096u

struct replay {
	const struct tgpi_analysis *analysis;
	struct tgpi_timeline timeline;
	bool srcline;
	uint32_t depths[DEPTH_SLOTS];
};

static uint32_t *depth_of(struct replay *replay, int32_t tid)
{
	return &replay->depths[(uint32_t)tid % DEPTH_SLOTS];
}

static void start_row(const uint64_t *duration_ns, int32_t tid, uint32_t depth)
{
	putchar(' ');
	if (duration_ns)
		print_duration(*duration_ns);
	printf("%*s[%6" PRId32 "] | %*s", duration_ns ? 1 : 11, "", tid, 2 * (int)depth, "");
}

static void print_source_and_inlining(const struct tgpi_function *function,
				      const struct tgpi_timed_call *call)
{
	print_source(function);
	for (size_t i = 0; (call->flags & TGPI_CALL_INLINED) && i < call->site->inlined_count;
	     i++) {
		const struct tgpi_position *position = &call->site->inlined_at[i];

		fputs(i ? ", in " : ", inlined in ", stdout);
		tgpi_text_print(stdout, position->function);
		fputs(" at ", stdout);
		print_place(position->file, position->line);
	}
}

static void print_marks(struct marks marks)
{
	for (size_t i = 0; i < marks.count; i++)
		printf("%s%s%s", i ? ", " : " /* ", marks.words[i],
		       i + 1 == marks.count ? " */" : "");
	putchar('\n');
}

/* How a call ended is said where its duration is. */
static void print_entry(struct replay *replay, const struct tgpi_timed_call *call, bool is_whole)
{
	const struct tgpi_function *function = &replay->analysis->functions[call->function];
	uint32_t flags = call->flags & (is_whole ? ~0u : ~(TGPI_CALL_OPEN | TGPI_CALL_ABANDONED));
	bool has_parameters = function->kind == TGPI_SITE_FUNCTION && strchr(function->name, '(');

	start_row(is_whole ? &call->duration_ns : NULL, call->tid, call->depth);
	tgpi_text_print(stdout, function->title);
	printf("%s%s", has_parameters ? "" : "()", is_whole ? ";" : " {");
	if (replay->srcline && has_source(function)) {
		fputs(" /* ", stdout);
		print_source_and_inlining(function, call);
		fputs(" */", stdout);
		if (call->site->inlined_count)
			flags &= ~TGPI_CALL_INLINED;
	}
	print_marks(marks_of(function, flags));
	*depth_of(replay, call->tid) = call->depth + !is_whole;
}

static void print_exit(struct replay *replay, const struct tgpi_timed_call *call)
{
	static const struct tgpi_function plain = { .kind = TGPI_SITE_FUNCTION };

	start_row(&call->duration_ns, call->tid, call->depth);
	fputs("} /* ", stdout);
	tgpi_text_print(stdout, replay->analysis->functions[call->function].title);
	fputs(" */", stdout);
	print_marks(marks_of(&plain, call->flags & (TGPI_CALL_OPEN | TGPI_CALL_ABANDONED)));
	*depth_of(replay, call->tid) = call->depth;
}

/* A milestone is the whole process's, and stands with its main thread. */
static void print_comment(struct replay *replay, const struct tgpi_event *event)
{
	const struct tgpi_snapshot *process = replay->analysis->processes[event->process];
	const struct tgpi_trace_line *line =
		event->type == TGPI_EVENT_LINE ? &process->trace->lines[event->index] : NULL;
	int32_t tid = line ? line->tid : process->view.pid;

	start_row(NULL, tid, *depth_of(replay, tid));
	if (line) {
		printf("/* [%s][", tgpi_level_name_or_unknown(line->level));
		tgpi_text_print(stdout, line->tags);
		fputs("] ", stdout);
		tgpi_text_print(stdout, line->text);
	} else {
		fputs("/* milestone: ", stdout);
		tgpi_text_print(stdout, process->view.milestones[event->index]->name);
	}
	puts(" */");
}

static void print_text(struct replay *replay)
{
	const struct tgpi_timeline *timeline = &replay->timeline;
	const struct tgpi_event *end = timeline->events + timeline->event_count;

	printf("# DURATION     TID     FUNCTION%s\n", replay->srcline ? " [SOURCE]" : "");
	for (const struct tgpi_event *event = timeline->events; event < end; event++) {
		if (event->type == TGPI_EVENT_ENTER) {
			bool is_whole =
				event[1].type == TGPI_EVENT_LEAVE && event[1].index == event->index;

			print_entry(replay, &timeline->calls[event->index], is_whole);
			event += is_whole;
		} else if (event->type == TGPI_EVENT_LEAVE) {
			print_exit(replay, &timeline->calls[event->index]);
		} else {
			print_comment(replay, event);
		}
	}
}

static void print_json_call(const struct replay *replay, const struct tgpi_timed_call *call)
{
	tgpi_print_number(stdout, "depth", call->depth);
	tgpi_print_number(stdout, "duration_ns", call->duration_ns);
	tgpi_print_function(stdout, &replay->analysis->functions[call->function], call->flags);
	if (!(call->flags & TGPI_CALL_INLINED))
		return;
	fputs(", \"inlined_at\": [", stdout);
	for (size_t i = 0; i < call->site->inlined_count; i++) {
		tgpi_print_item(stdout, i, "name", call->site->inlined_at[i].function);
		tgpi_print_text(stdout, "file", call->site->inlined_at[i].file);
		tgpi_print_number(stdout, "line", call->site->inlined_at[i].line);
		putchar('}');
	}
	putchar(']');
}

static void print_json_event(const struct replay *replay, const struct tgpi_event *event,
			     size_t index)
{
	const struct tgpi_snapshot *process = replay->analysis->processes[event->process];
	int32_t tid = process->view.pid;

	if (event->type == TGPI_EVENT_ENTER) {
		const struct tgpi_timed_call *call = &replay->timeline.calls[event->index];

		tgpi_print_item(
			stdout, index, "kind",
			tgpi_site_kind_name(replay->analysis->functions[call->function].kind));
		print_json_call(replay, call);
		tid = call->tid;
	} else if (event->type == TGPI_EVENT_LINE) {
		const struct tgpi_trace_line *line = &process->trace->lines[event->index];

		tgpi_print_item(stdout, index, "kind", "log");
		tgpi_print_text(stdout, "level", tgpi_level_name_or_unknown(line->level));
		tgpi_print_text(stdout, "tags", line->tags);
		tgpi_print_text(stdout, "text", line->text);
		tid = line->tid;
	} else {
		tgpi_print_item(stdout, index, "kind", "milestone");
		tgpi_print_text(stdout, "name", process->view.milestones[event->index]->name);
	}
	tgpi_print_number(stdout, "time_ns", event->time_ns);
	printf(", \"pid\": %" PRId32 ", \"tid\": %" PRId32 "}", process->view.pid, tid);
}

static void print_json(const struct replay *replay)
{
	size_t count = 0;

	fputs("{\"events\": [", stdout);
	for (uint32_t i = 0; i < replay->timeline.event_count; i++)
		if (replay->timeline.events[i].type != TGPI_EVENT_LEAVE)
			print_json_event(replay, &replay->timeline.events[i], count++);
}

static bool print_replay(const struct tgpi_analysis *analysis, const struct view_options *options)
{
	struct replay replay = { .analysis = analysis, .srcline = options->srcline };

	if (!view_check_timeline(analysis))
		return false;
	view_require(tgpi_timeline_build(analysis, &replay.timeline));
	if (options->json)
		print_json(&replay);
	else
		print_text(&replay);
	print_notes(analysis, true, options->json);
	tgpi_timeline_free(&replay.timeline);
	return true;
}

static const struct view replay_view = {
	.help = "Usage: tagperf replay [OPTION...] [TARGET]\n"
		"Print the calls one by one, in order of time. See tagperf-replay(1).\n"
		"\n",
	.letters = "",
	.print = print_replay,
};

int replay_recording(const struct tgpi_recording *recording, struct view_options options)
{
	options.analysis.omits_tree = true;
	return view_show(&replay_view, recording, &options);
}

static int replay(int argc, char **argv)
{
	return view_run(&replay_view, (struct view_options){ .analysis.omits_tree = true }, argc,
			argv);
}

const struct command replay_command = { "replay", "print a profile's calls in order of time",
					replay };
