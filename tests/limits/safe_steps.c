/* signal_test holds the calls in this file equal to those that tagperf(7) allows in a handler. */
#include "steps.h"

/* Longer than any buffer on the stack. */
#define WIDE 5000

static void log_at_each_level(void)
{
	tgp_error("step", MARK);
	tgp_warning("step", MARK " %d %s", -1, "text");
	tgp_info("step+info", MARK " %.3f %g %p", 1.5, 2.5e10, (void *)&tally);
	tgp_debug("step+debug", MARK " %*d", WIDE, 1);
	tgp_trace("step+trace", MARK " %d%d%d%d%d%d\n%s", 1, 2, 3, 4, 5, 6, "second line");
	tgp_log(TGP_LEVEL_INFO, "step", MARK " %d", tgp_log_enabled(TGP_LEVEL_INFO, "muted"));
	__atomic_add_fetch(&tally.lines, 6, __ATOMIC_RELAXED);
}

__attribute__((format(printf, 3, 4))) static void
log_list(struct tgp_batch *batch, struct tgp_line *line, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	if (batch)
		tgp_batch_vlog(batch, TGP_LEVEL_INFO, format, arguments);
	else if (line)
		tgp_line_vprintf(line, format, arguments);
	else if (handles.tagset)
		tgp_tagset_vlog(handles.tagset, TGP_LEVEL_INFO, format, arguments);
	else
		tgp_vlog(TGP_LEVEL_INFO, "step", format, arguments);
	va_end(arguments);
	TALLY(lines);
}

static void log_with_a_list(void)
{
	log_list(NULL, NULL, MARK " %s", "list");
}

static void log_by_handle(void)
{
	if (!tgp_tagset_enabled(handles.tagset, TGP_LEVEL_INFO))
		return;
	tgp_tagset_log(handles.tagset, TGP_LEVEL_INFO, MARK " %d", 1);
	tgp_tagset_hexdump(handles.tagset, TGP_LEVEL_INFO, "bytes", 5, MARK);
	__atomic_add_fetch(&tally.lines, 2, __ATOMIC_RELAXED);
}

static void log_a_batch_by_handle(void)
{
	TGP_TAGSET_BATCH(batch, handles.tagset);

	if (tgp_batch_enabled(batch, TGP_LEVEL_INFO))
		log_list(batch, NULL, MARK);
}

static void log_a_line_by_handle(void)
{
	TGP_TAGSET_LINE(line, handles.tagset, TGP_LEVEL_INFO);

	if (line)
		log_list(NULL, line, MARK);
}

static void log_a_batch(void)
{
	TGP_LOG_BATCH(batch, "step+batch");

	tgp_batch_log(batch, TGP_LEVEL_INFO, MARK " %*d", WIDE, 1);
	TALLY(lines);
}

static void log_a_line(void)
{
	TGP_LOG_LINE(line, TGP_LEVEL_INFO, "step+line");

	tgp_line_printf(line, MARK);
	tgp_line_printf(line, "%*d", WIDE, 1);
	TALLY(lines);
}

static void log_a_dump(void)
{
	static const char bytes[600];

	tgp_log_hexdump(TGP_LEVEL_INFO, "step+dump", bytes, sizeof(bytes), MARK);
	TALLY(lines);
}

static void log_sparingly(void)
{
	tgp_log_once(TGP_LEVEL_INFO, "step+once", MARK " %d", (int)TALLY(lines));
	for (int i = 0; i < 2; i++)
		tgp_log_limited(TGP_LEVEL_INFO, "step+limited", 1, 3600000, MARK " %d",
				(int)TALLY(lines));
}

static void count(void)
{
	PERF_COUNTER_INC("step.adds");
	PERF_COUNTER_ADD("step.adds", 1);
	tgp_counter_add(handles.counter, 1);
	__atomic_add_fetch(&tally.adds, handles.counter ? 3 : 2, __ATOMIC_RELAXED);
	(void)tgp_counter_value(handles.counter);
}

static void set_gauges(void)
{
	PERF_GAUGE_SET("step.level", 7);
	PERF_GAUGE_ADD("step.gauge", 1);
	tgp_gauge_add(handles.gauge, 1);
	__atomic_add_fetch(&tally.gauge_adds, handles.gauge ? 2 : 1, __ATOMIC_RELAXED);
	tgp_gauge_set(NULL, tgp_gauge_value(handles.gauge));
}

static void set_strings(void)
{
	PERF_STRING_SET("step.text", "by name");
	tgp_string_set(handles.string, "by handle, and long enough to need more room than before");
}

static void time_blocks(void)
{
	PERF_COUNTER_SCOPE("step.scope");
	PERF_COUNTER_SCOPE_LABEL("step.scope", "label");
	PERF_HISTOGRAM_SCOPE("step.scope");

	__atomic_add_fetch(&tally.scopes, 3, __ATOMIC_RELAXED);
}

static void time_and_log_blocks(void)
{
	PERF_STARTUP_SCOPE("Start");
	PERF_STARTUP_SCOPE_LABEL("Load", "label");
	PERF_LOG_SCOPE(TGP_LEVEL_INFO, "step+scope", MARK);
	PERF_LOG_SCOPE_LABEL(TGP_LEVEL_INFO, "step+scope", "Sweep", MARK);

	__atomic_add_fetch(&tally.lines, 2, __ATOMIC_RELAXED);
}

static void time_without_a_block(void)
{
	const uint64_t mark = tgp_scope_mark();

	tgp_scope_end(tgp_scope_begin(handles.timer, "other label"));
	(void)PERF_SCOPE_BEGIN("step.scope");
	tgp_scope_unwind(mark);
	__atomic_add_fetch(&tally.scopes, handles.timer ? 2 : 1, __ATOMIC_RELAXED);
}

static void flush_as_in_a_crash(void)
{
	tgp_log_flush_on_crash();
}

const struct step safe_steps[] = {
	STEP(log_at_each_level),
	STEP(log_with_a_list),
	STEP(log_by_handle),
	STEP(log_a_batch_by_handle),
	STEP(log_a_line_by_handle),
	STEP(log_a_batch),
	STEP(log_a_line),
	STEP(log_a_dump),
	STEP(log_sparingly),
	STEP(count),
	STEP(set_gauges),
	STEP(set_strings),
	STEP(time_blocks),
	STEP(time_and_log_blocks),
	STEP(time_without_a_block),
	STEP(flush_as_in_a_crash),
	{ 0 },
};
