/* Every macro and function, in the subset that is both C11 and C++17. */
#include <stdio.h>
#include <tagperf.h>

TGP_LOG_DECLARE("gc+heap", "The \"heap\", 100% of it");

#define TWICE(block) block block

static void log_with_list(const struct tgp_tagset *tagset, const char *format, ...)
	__attribute__((format(printf, 2, 3)));

static void log_with_list(const struct tgp_tagset *tagset, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	if (tagset)
		tgp_tagset_vlog(tagset, TGP_LEVEL_INFO, format, arguments);
	else
		tgp_vlog(TGP_LEVEL_INFO, "gc", format, arguments);
	va_end(arguments);
}

static inline void use_macros(const char *label, size_t freed)
{
	PERF_COUNTER_SCOPE();
	PERF_COUNTER_SCOPE_LABEL("class.link", label);
	PERF_HISTOGRAM_SCOPE();
	PERF_STARTUP_SCOPE("Genesis");
	PERF_STARTUP_SCOPE_LABEL("Load", label);
	PERF_LOG_SCOPE(TGP_LEVEL_DEBUG, "gc", "Mark");
	PERF_LOG_SCOPE_LABEL(TGP_LEVEL_INFO, "gc", "Sweep", label);

	const uint64_t mark = tgp_scope_mark();

	TWICE({ PERF_COUNTER_SCOPE("in.an_argument"); })
	tgp_scope_end(PERF_SCOPE_BEGIN("explicit"));
	tgp_scope_unwind(mark);
	PERF_COUNTER_ADD("class.bytes", freed);
	PERF_COUNTER_INC("class.loaded");
	PERF_GAUGE_SET("heap.used", 1 << 20);
	PERF_GAUGE_ADD("heap.used", -1);
	PERF_STRING_SET("vm.name", label);
	tgp_error("quiet", "no arguments");
	tgp_warning("quiet", "%s", label);
	tgp_info("gc+heap", "freed %zu", freed);
	tgp_debug("gc+heap", "a debug statement");
	if (tgp_log_enabled(TGP_LEVEL_TRACE, "gc+heap"))
		tgp_trace("gc+heap", "a trace statement");
}

static void add_with_list(struct tgp_batch *batch, struct tgp_line *line, const char *format, ...)
	__attribute__((format(printf, 3, 4)));

static void add_with_list(struct tgp_batch *batch, struct tgp_line *line, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	if (tgp_batch_enabled(batch, TGP_LEVEL_INFO))
		tgp_batch_vlog(batch, TGP_LEVEL_INFO, format, arguments);
	else
		tgp_line_vprintf(line, format, arguments);
	va_end(arguments);
}

static void use_text(const struct tgp_tagset *tagset)
{
	TGP_LOG_BATCH(batch, "gc");
	TGP_TAGSET_BATCH(made_batch, tagset);
	TGP_LOG_LINE(line, TGP_LEVEL_DEBUG, "gc");
	TGP_TAGSET_LINE(made_line, tagset, TGP_LEVEL_DEBUG);
	FILE *stream = tgp_tagset_fopen(tagset, TGP_LEVEL_INFO);

	tgp_batch_log(batch, TGP_LEVEL_DEBUG, "a debug statement in a batch");
	tgp_line_printf(line, "a debug statement in %d pieces", 1);
	tgp_line_printf(made_line, "a debug statement by handle");
	add_with_list(made_batch, line, "added with a %s", "list");
	TGP_LOG_STREAM(out, TGP_LEVEL_DEBUG, "gc")
	{
		fputs("a debug statement to a stream", out);
	}
	if (stream)
		fclose(stream);
	tgp_log_hexdump(TGP_LEVEL_DEBUG, "gc", "bytes", 5, "a debug statement with bytes");
	tgp_tagset_hexdump(tagset, TGP_LEVEL_INFO, "bytes", 5, "by handle");
	tgp_log_once(TGP_LEVEL_DEBUG, "gc", "a debug statement, once");
	tgp_log_limited(TGP_LEVEL_DEBUG, "gc", 10, 5000, "a debug statement, %s", "limited");
}

struct odd {
	unsigned int narrow : 3;
	char text[8];
};

static struct odd make_odd(void)
{
	struct odd odd = { 5, "text" };

	return odd;
}

/* Each runs twice, since a site's first line takes another path. */
static void use_odd_arguments(int round)
{
	struct odd odd = make_odd();
	volatile short changing = -2;
	static void *nowhere;
	int evaluated = 0;

	tgp_info("gc", "odd: %d %s %s %d %.1f %d %p %d", odd.narrow, odd.text, make_odd().text,
		 changing, 0.5f, round >= 0, nowhere, ++evaluated);
	tgp_info("gc", "odd: %.1Lf %d", 1.5L, evaluated);
	tgp_info("gc", "odd: %d%d%d%d%d%d%d%d%d%d %.1f", 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 2.5);
}

static int use_handles(void)
{
	struct tgp_counter *counter;
	struct tgp_gauge *gauge;
	struct tgp_string *string;
	struct tgp_timer *timer;
	struct tgp_tagset *tagset;

	if (tgp_counter_register("made.counter", TGP_UNIT_EVENTS, "", &counter) ||
	    tgp_gauge_register("made.gauge", TGP_UNIT_BYTES, "", &gauge) ||
	    tgp_string_register("made.string", "", &string) ||
	    tgp_timer_register("made.timer", "", &timer) ||
	    tgp_tagset_register("made", "", &tagset))
		return 1;
	tgp_counter_add(counter, 2);
	tgp_gauge_set(gauge, 3);
	tgp_gauge_add(gauge, 4);
	tgp_string_set(string, "text");
	tgp_scope_end(tgp_scope_begin(timer, "label"));
	if (tgp_tagset_enabled(tagset, TGP_LEVEL_INFO))
		tgp_tagset_log(tagset, TGP_LEVEL_INFO, "by handle");
	log_with_list(tagset, "with a %s", "list");
	use_text(tagset);
	printf("values %d %d\n", (int)tgp_counter_value(counter), (int)tgp_gauge_value(gauge));
	return 0;
}

static int use_compiler_events(void)
{
	struct tgp_compilation compilation = tgp_compilation_make(1, "outer", "jit");
	const struct tgp_source source = tgp_source_make("inner", "() {}", 5, 20);
	const struct tgp_ticks start = tgp_ticks_now();
	struct tgp_phase_scope scope;
	struct tgp_phase *phase = TGP_PHASE("Iter GVN 1");
	PERF_PHASE_SCOPE(&compilation, TGP_PHASE("Compile"), 0);

	tgp_phase_begin(&scope, &compilation, phase, 1);
	if (tgp_inlining_enabled())
		tgp_source_post(&compilation, &source);

	const int64_t id = tgp_inlining_post(&compilation, TGP_INLINING_ROOT, 22, "outer", "inner",
					     &source, true, "hot");

	tgp_inlining_post(&compilation, id, TGP_NO_POSITION, "inner", "inner", &source, false,
			  "recursive");
	tgp_phase_end(&scope);
	tgp_phase_post(&compilation, phase, 1, &start);
	return tgp_phase_register("Parse", &phase);
}

static void ignore_line(const struct tgp_log_record *record, void *context)
{
	(void)record;
	(void)context;
}

static int use_outputs(void)
{
	static int context;

	return tgp_log_callback_register("ignore", ignore_line, &context) ||
	       tgp_log_flush_on_crash() || tgp_log_flush() || tgp_log_callback_unregister("ignore");
}

int main(int argc, char **argv)
{
	struct tgp_snapshot *snapshot;
	int rc = tgp_init(&argc, argv, TGP_STRICT | TGP_DEFER_CHECK);

	if (tgp_version() != TGP_VERSION)
		return 1;
	if (rc || tgp_log_configure("quiet=off"))
		return rc < 0;
	use_macros("label", 4096);
	for (int round = 0; round < 2; round++)
		use_odd_arguments(round);
	rc = use_handles() || tgp_log_check_selections();
	rc = rc || use_outputs() || use_compiler_events();
	tgp_startup_done();
	tgp_milestone("done");
	tgp_fork_keep_values(false);
	if (tgp_snapshot_take(&snapshot) == 0) {
		rc = rc || !tgp_snapshot_find(snapshot, "Genesis") || tgp_sharing_status();
		tgp_snapshot_free(snapshot);
	}
	printf("%d arguments\n", argc);
	return rc;
}
