#include "steps.h"

#include <errno.h>
#include <stdio.h>

struct tally tally;
struct handles handles;

static bool succeeds(int rc)
{
	if (rc < 0)
		TALLY(refusals);
	return rc >= 0;
}

void register_handles(void)
{
	succeeds(tgp_counter_register("step.adds", TGP_UNIT_EVENTS, "Adds", &handles.counter));
	succeeds(tgp_gauge_register("step.gauge", TGP_UNIT_BYTES, "Gauge", &handles.gauge));
	succeeds(tgp_string_register("step.text", "Text", &handles.string));
	succeeds(tgp_timer_register("step.scope", "Scope", &handles.timer));
	succeeds(tgp_tagset_register("step+made", "Made", &handles.tagset));
}

static void log_through_libc(void)
{
	errno = ENOENT;
	tgp_info("step", MARK " %m %a %.1Lf %f", 1.5, 2.5L, 1e300);
	TALLY(lines);
}

static void log_to_streams(void)
{
	FILE *stream = tgp_tagset_fopen(handles.tagset, TGP_LEVEL_DEBUG);

	TGP_LOG_STREAM(out, TGP_LEVEL_INFO, "step+stream")
	{
		fputs(MARK "\n", out);
	}
	TALLY(lines);
	if (stream) {
		fputs("by handle\n", stream);
		fclose(stream);
	}
}

static void misname(void)
{
	tgp_warning("not a tag", "muted");
	tgp_counter_register("not a name", TGP_UNIT_NONE, NULL, NULL);
}

static void post_compiler_events(void)
{
	struct tgp_compilation compilation = tgp_compilation_make(1, "outer", "jit");
	const struct tgp_source source = tgp_source_make("inner", "() {}", 5, 20);
	const struct tgp_ticks start = tgp_ticks_now();
	PERF_PHASE_SCOPE(&compilation, TGP_PHASE("Compile"), 0);

	tgp_source_post(&compilation, &source);
	tgp_inlining_post(&compilation, TGP_INLINING_ROOT, 22, "outer", "inner", &source, true,
			  "hot");
	tgp_phase_post(&compilation, TGP_PHASE("Parse"), 1, &start);
}

static void reach_milestones(void)
{
	tgp_startup_done();
	tgp_milestone("done");
}

static void flush(void)
{
	succeeds(tgp_log_flush());
}

static void reconfigure(void)
{
	succeeds(tgp_log_configure("step+none*=debug:other-%p.log:time,tags:filecount=2"));
	succeeds(tgp_log_rotate());
	tgp_log_poll();
	tgp_log_configure("no such option");
}

static void apply_options(void)
{
	static const char *const options[] = { "-Xlog:step+none:applied.log",
					       "-Xperf:histogram=step,save=steps.prof" };

	succeeds(tgp_option_check(options[0], NULL));
	for (size_t count = 2; count > 0; count--)
		succeeds(tgp_options_apply(options, count, "steps", 0, NULL));
}

static void describe(void)
{
	struct tgp_log_description *description;

	if (succeeds(tgp_log_describe(&description)))
		tgp_log_description_free(description);
}

static void ignore_line(const struct tgp_log_record *record, void *context)
{
	(void)record;
	(void)context;
}

static void register_a_callback(void)
{
	if (succeeds(tgp_log_callback_register("ignored", ignore_line, NULL)))
		succeeds(tgp_log_callback_unregister("ignored"));
}

static void take_a_snapshot(void)
{
	struct tgp_snapshot *snapshot;

	if (succeeds(tgp_snapshot_take(&snapshot)))
		tgp_snapshot_free(snapshot);
}

const struct step other_steps[] = {
	STEP(log_through_libc),
	STEP(log_to_streams),
	STEP(post_compiler_events),
	STEP(reach_milestones),
	STEP(flush),
	STEP(reconfigure),
	STEP(apply_options),
	STEP(register_a_callback),
	STEP(describe),
	STEP(take_a_snapshot),
	STEP(misname),
	{ 0 },
};

void take_steps(const struct step *steps)
{
	for (; steps->name; steps++)
		steps->take();
}

#define TO_FILE "-Xlog:step*=trace,startuptime,initcounters,jit*=trace:steps.log:"

static const char *const setups[SETUP_COUNT][2] = {
	{ TO_FILE "time,level,tags:filecount=0", "-Xperf:depth=64" },
	{ TO_FILE ":filecount=0,buffer=16k,format=json", "-Xperf:dir=regions" },
	{ TO_FILE ":filecount=0", "-Xperf:timeline=64k,journal=64k" },
	{ TO_FILE ":filecount=0,async=stall", "-Xperf:logring=16k" },
	{ TO_FILE ":filecount=0,async=drop", "-Xperf:timeline=4k" },
};

int set_up(int setup)
{
	return tgp_options_apply(setups[setup], 2, NULL, 0, NULL);
}

bool setup_is_asynchronous(int setup)
{
	return setup >= 3;
}
