/*
 * A program of the first release, with the current library: it is compiled against v1/include.
 * If it fails, programs that users have built fail too. Mend the library, not this file.
 */
#include "../support/harness.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <tagperf.h>
#include <tagperf/reader.h>
#include <tagperf/yaml.h>
#include <unistd.h>

_Static_assert(TGP_VERSION == 100, "these must be the frozen headers");

TGP_LOG_DECLARE("gc+heap", "Sizes of the heap");

#define assert_ok(call) ck_assert_int_eq(call, 0)

static void log_to_file(const char *selections)
{
	assert_ok(tgp_log_configure(format_text("%s:file=log:level,tags:filecount=1", selections)));
}

static void assert_logged(const char *expected)
{
	assert_ok(tgp_log_flush());
	ck_assert_str_eq(run("sed", "s/ *]/]/g", "log").out, expected); /* without the padding */
}

static const struct tgp_snapshot *own_snapshot(void)
{
	static struct tgp_snapshot *latest;

	if (latest)
		tgp_snapshot_free(latest);
	assert_ok(tgp_snapshot_take(&latest));
	return latest;
}

static const struct tgp_entry *find(const struct tgp_snapshot *snapshot, const char *name,
				    enum tgp_kind kind)
{
	const struct tgp_entry *entry = tgp_snapshot_find(snapshot, name);

	ck_assert_msg(entry && entry->kind == kind, "%s is missing, or of another kind", name);
	return entry;
}

START_TEST(library_tells_the_release_that_was_configured)
{
	int version = tgp_version();

	ck_assert_int_ge(version, TGP_VERSION);
	ck_assert_str_eq(
		format_text("%d.%d.%d", version / 10000, version / 100 % 100, version % 100),
		PACKAGE_VERSION);
}
END_TEST

START_TEST(options_are_taken)
{
	char *argv[] = { format_text("app"), format_text("-Xlog:nothing"), format_text("x"), NULL };
	int argc = 3;

	capture_streams();
	ck_assert_int_eq(tgp_init(&argc, argv, TGP_STRICT), -EINVAL);
	assert_ok(tgp_init(&argc, argv, TGP_DEFER_CHECK));
	ck_assert_int_eq(argc, 2);
	ck_assert_str_eq(argv[1], "x");
	ck_assert_int_eq(tgp_log_check_selections(), 1);
	assert_ok(tgp_sharing_status());
	ck_assert_int_eq(tgp_log_configure("help"), 1);
	assert_matches(captured_stdout(), "gc\\+heap +Sizes of the heap");
	assert_contains(captured_stdout(), " noted,");
}
END_TEST

START_TEST(options_are_replaced_or_refused)
{
	const char *options[] = { "-Xlog:gc=debug", "-Xlog:gc=loud" };
	struct tgp_refusal refusal = { .size = sizeof(refusal) };

	assert_ok(tgp_option_check(options[0], &refusal));
	ck_assert_int_eq(tgp_options_apply(options, 2, "mine", 0, &refusal), -EINVAL);
	ck_assert_uint_eq(refusal.index, 1);
	assert_contains(refusal.reason, "loud");
	assert_ok(tgp_options_apply(options, 1, "mine", 0, NULL));
	ck_assert(tgp_log_enabled(TGP_LEVEL_DEBUG, "gc"));
	assert_ok(tgp_log_configure("gc=info"));
	assert_ok(tgp_options_apply(options, 1, "mine", TGP_KEEP_PLACE, NULL));
	ck_assert(!tgp_log_enabled(TGP_LEVEL_DEBUG, "gc"));
}
END_TEST

START_TEST(files_are_loaded)
{
	struct tgp_refusal refusal = { .size = sizeof(refusal) };

	write_file("a.yaml", "outputs: [{selections: gc}]");
	assert_ok(tgp_yaml_load("a.yaml"));
	ck_assert(tgp_log_enabled(TGP_LEVEL_INFO, "gc"));
	write_file("a.yaml", "");
	assert_ok(tgp_yaml_reload());
	ck_assert(!tgp_log_enabled(TGP_LEVEL_INFO, "gc"));
	ck_assert_int_eq(tgp_yaml_try_load("absent.yaml", &refusal), -ENOENT);
	assert_contains(refusal.reason, "absent.yaml");
	write_file("a.yaml", "typo: 1");
	ck_assert_int_eq(tgp_yaml_try_reload(&refusal), -EINVAL);
	assert_contains(refusal.reason, "typo");
}
END_TEST

__attribute__((format(printf, 4, 5))) static void log_lists(const struct tgp_tagset *tagset,
							    struct tgp_batch *batch,
							    struct tgp_line *line,
							    const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	if (tagset)
		tgp_tagset_vlog(tagset, TGP_LEVEL_INFO, format, arguments);
	else if (batch)
		tgp_batch_vlog(batch, TGP_LEVEL_INFO, format, arguments);
	else if (line)
		tgp_line_vprintf(line, format, arguments);
	else
		tgp_vlog(TGP_LEVEL_INFO, "gc", format, arguments);
	va_end(arguments);
}

static void log_each_way(int *evaluated)
{
	tgp_error("gc", "none");
	tgp_warning("gc", "%d", -1);
	tgp_info("gc+heap", "%s %.1f", "two", 2.5);
	tgp_debug("gc", "%c %u %lld", 'c', 3U, -3LL);
	tgp_trace("gc", "%d", ++*evaluated);
	tgp_info("noted", "%d", ++*evaluated);
	tgp_log(TGP_LEVEL_INFO, "gc", "%d %d %d %d", 1, 2, 3, 4);
	tgp_info("gc", "%d %d %d %d %s", 1, 2, 3, 4, "five");
	tgp_info("gc", "%.1Lf", 1.5L);
	log_lists(NULL, NULL, NULL, "list %d", 1);
}

/* A site's first line takes another path than the later ones, and so does a queued one. */
START_TEST(statements_are_logged)
{
	const char *round = "[error][gc] none\n[warning][gc] -1\n[info][gc,heap] two 2.5\n"
			    "[debug][gc] c 3 -3\n[info][gc] 1 2 3 4\n[info][gc] 1 2 3 4 five\n"
			    "[info][gc] 1.5\n[info][gc] list 1\n";
	int evaluated = 0;

	assert_ok(tgp_log_configure("disable"));
	assert_ok(_i ? tgp_log_configure("async:stall") : 0);
	log_to_file("gc*=debug");
	log_each_way(&evaluated);
	log_each_way(&evaluated);
	assert_logged(format_text("%s%s", round, round));
	ck_assert_int_eq(evaluated, 0);
	assert_ok(tgp_log_configure("gc=trace:file=log"));
	log_each_way(&evaluated);
	ck_assert_int_eq(evaluated, TGP_MAX_LEVEL == TGP_LEVEL_TRACE);
}
END_TEST

START_TEST(repeats_are_held_back)
{
	log_to_file("gc");
	for (int i = 0; i < 5; i++) {
		tgp_log_once(TGP_LEVEL_INFO, "gc", "once %d", i);
		tgp_log_limited(TGP_LEVEL_INFO, "gc", 2, 3600000, "limited %d", i);
	}
	assert_logged("[info][gc] once 0\n[info][gc] limited 0\n[info][gc] limited 1\n");
}
END_TEST

START_TEST(text_is_put_together)
{
	log_to_file("gc");
	{
		TGP_LOG_BATCH(batch, "gc");
		TGP_LOG_LINE(line, TGP_LEVEL_INFO, "gc");

		ck_assert(!tgp_batch_enabled(batch, TGP_LEVEL_DEBUG));
		tgp_batch_log(batch, TGP_LEVEL_INFO, "%3000d", 1);
		log_lists(NULL, batch, NULL, "batch %d", 2);
		tgp_line_printf(line, "%600d", 3);
		log_lists(NULL, NULL, line, " line %d", 4);
	}
	TGP_LOG_STREAM(out, TGP_LEVEL_INFO, "gc")
	{
		fputs("stream", out);
	}
	assert_logged(format_text("[info][gc] %600d line 4\n[info][gc] %3000d\n"
				  "[info][gc] batch 2\n[info][gc] stream\n",
				  3, 1));
	tgp_log_hexdump(TGP_LEVEL_INFO, "gc", "AB", 2, "dump %d", 5);
	assert_matches(read_file("log"), "dump 5.*\n.* 41 42 ");
}
END_TEST

START_TEST(tag_sets_work_by_handle)
{
	struct tgp_tagset *made;

	assert_ok(tgp_tagset_register("made", "At run time", &made));
	ck_assert_int_eq(tgp_tagset_level(made, 0), TGP_LEVEL_WARNING);
	log_to_file("made");
	ck_assert(tgp_tagset_enabled(made, TGP_LEVEL_ERROR));
	ck_assert(!tgp_tagset_enabled(made, TGP_LEVEL_DEBUG));
	ck_assert_int_eq(tgp_tagset_level(made, 1), TGP_LEVEL_OFF);
	ck_assert_int_eq(tgp_tagset_level(made, 2), TGP_LEVEL_INFO);
	tgp_tagset_log(made, TGP_LEVEL_INFO, "%d", 1);
	log_lists(made, NULL, NULL, "%d", 2);
	{
		TGP_TAGSET_BATCH(batch, made);
		TGP_TAGSET_LINE(line, made, TGP_LEVEL_INFO);

		tgp_line_printf(line, "3");
		tgp_batch_log(batch, TGP_LEVEL_INFO, "4");
	}

	FILE *stream = tgp_tagset_fopen(made, TGP_LEVEL_INFO);

	fputs("5", stream);
	fclose(stream);
	assert_logged("[info][made] 1\n[info][made] 2\n[info][made] 3\n[info][made] 4\n"
		      "[info][made] 5\n");
	ck_assert_int_eq(tgp_log_rotate(), 1);
	tgp_tagset_hexdump(made, TGP_LEVEL_INFO, "AB", 2, "dump %d", 6);
	tgp_log_poll();
	assert_ok(tgp_log_flush_on_crash());
	assert_matches(read_file("log"), "\\`[^\n]*dump 6.*\n.* 41 42 ");
}
END_TEST

static void keep_record(const struct tgp_log_record *record, void *context)
{
	ck_assert_uint_ge(record->size, sizeof(*record));
	ck_assert_uint_gt(record->unix_ns, record->uptime_ns);
	*(char **)context =
		format_text("%d %s:%d %s %.*s %.*s %d", record->level, record->file, record->line,
			    record->tags, (int)record->message_length, record->message,
			    (int)record->formatted_length, record->formatted, record->tid);
}

START_TEST(callback_gets_its_record)
{
	tgp_log_callback *callback = keep_record;
	char *kept = NULL;

	assert_ok(tgp_log_callback_register("mine", callback, &kept));
	assert_ok(tgp_log_configure("gc*:callback=mine:level"));
	tgp_info("gc+heap", "text");
	ck_assert_pstr_eq(kept, format_text("30 %s:%d gc,heap text [info] text %d", __FILE__,
					    __LINE__ - 2, getpid()));
	assert_ok(tgp_log_callback_unregister("mine"));
}
END_TEST

START_TEST(configuration_is_described)
{
	static const char *const options[] = { "disable", "async:drop", "async:stall" };
	static const enum tgp_async_mode modes[] = { TGP_ASYNC_OFF, TGP_ASYNC_DROP,
						     TGP_ASYNC_STALL };
	struct tgp_log_description *description;

	assert_ok(tgp_log_configure(options[_i]));
	log_to_file("gc=debug");
	assert_ok(tgp_log_describe(&description));
	ck_assert_int_eq(description->async_mode, modes[_i]);
	ck_assert_uint_eq(description->output_count, 3);
	assert_contains(description->text, "#2: file=log");
	assert_contains(description->options[description->option_count - 1], "-Xlog:");

	const struct tgp_output_description *output = description->outputs[2];

	ck_assert_str_eq(output->name, "file=log");
	ck_assert_str_eq(output->selections, "all=off,gc=debug");
	ck_assert_str_eq(output->decorators, "level,tags");
	assert_contains(output->options, "filecount=1");
	tgp_log_description_free(description);
}
END_TEST

/* So many that the inline addition takes its other branch too. */
START_TEST(counters_add_up)
{
	struct tgp_counter *counter = NULL;

	for (int i = 0; i < 1100; i++) {
		assert_ok(tgp_counter_register(format_text("c%d", i), TGP_UNIT_EVENTS, "Things",
					       &counter));
		tgp_counter_add(counter, 1);
		tgp_counter_add(counter, 2);
		(tgp_counter_add)(counter, 4);
		PERF_COUNTER_INC("near");
	}
	for (int i = 0; i < 3; i++)
		PERF_COUNTER_ADD("far", 5);
	ck_assert_uint_eq(tgp_counter_value(counter), 7);

	const struct tgp_snapshot *snapshot = own_snapshot();
	const struct tgp_entry *first = find(snapshot, "c0", TGP_KIND_COUNTER);

	ck_assert(first->counter == 7 && first->unit == TGP_UNIT_EVENTS);
	ck_assert_str_eq(first->description, "Things");
	ck_assert_uint_eq(find(snapshot, "near", TGP_KIND_COUNTER)->counter, 1100);
	ck_assert_uint_eq(find(snapshot, "far", TGP_KIND_COUNTER)->counter, 15);
}
END_TEST

START_TEST(gauges_and_strings_are_set)
{
	struct tgp_gauge *gauge;
	struct tgp_string *string;

	assert_ok(tgp_gauge_register("heap", TGP_UNIT_BYTES, NULL, &gauge));
	tgp_gauge_set(gauge, 10);
	tgp_gauge_add(gauge, -3);
	PERF_GAUGE_ADD("heap", -9);
	ck_assert_int_eq(tgp_gauge_value(gauge), -2);
	PERF_GAUGE_SET("level", -5);
	PERF_STRING_SET("name", "vm");
	assert_ok(tgp_string_register("essay", NULL, &string));
	tgp_string_set(string, format_text("%5000d", 1));

	const struct tgp_snapshot *snapshot = own_snapshot();

	ck_assert_int_eq(find(snapshot, "level", TGP_KIND_GAUGE)->gauge, -5);
	ck_assert_int_eq(find(snapshot, "level", TGP_KIND_GAUGE)->unit, TGP_UNIT_NONE);
	ck_assert_str_eq(find(snapshot, "name", TGP_KIND_STRING)->string, "vm");
	ck_assert(find(snapshot, "essay", TGP_KIND_STRING)->truncated);
}
END_TEST

START_TEST(units_keep_their_meaning)
{
	assert_ok(tgp_gauge_register("size", TGP_UNIT_BYTES, NULL, NULL));
	assert_ok(tgp_gauge_register("time", TGP_UNIT_NANOSECONDS, NULL, NULL));
	assert_ok(tgp_gauge_register("wave", TGP_UNIT_HERTZ, NULL, NULL));
	assert_matches(
		run(build_path("counterstat"), "--prometheus", format_text("%d", getpid())).out,
		"^perf_size_bytes(.|\n)*^perf_time_seconds(.|\n)*^perf_wave_hertz");
}
END_TEST

static char *tree_of(const struct tgp_snapshot *snapshot)
{
	char *text = format_text("%s", "");

	for (size_t i = 0; i < snapshot->node_count; i++) {
		const struct tgp_node *node = snapshot->nodes[i];

		ck_assert(!node->unplaced && !node->parent == !node->depth);
		ck_assert_uint_le(node->times.self_ns, node->times.total_ns);
		ck_assert_uint_le(node->times.max_ns, node->times.total_ns);
		text = format_text("%s%u %s[%s] %d %d\n", text, node->depth, node->timer->name,
				   node->label ? node->label : "", (int)node->times.count,
				   (int)node->times.open);
	}
	return text;
}

static void nest_scopes(void)
{
	PERF_COUNTER_SCOPE();
	PERF_COUNTER_SCOPE_LABEL("link", "a");
	PERF_HISTOGRAM_SCOPE("spread");
	PERF_STARTUP_SCOPE("Genesis");
	PERF_STARTUP_SCOPE_LABEL("Load", "b");
	PERF_LOG_SCOPE(TGP_LEVEL_DEBUG, "gc", "Muted");
	PERF_LOG_SCOPE_LABEL(TGP_LEVEL_INFO, "gc", "Sweep", "c");
}

START_TEST(scopes_nest_and_log)
{
	log_to_file("startuptime,gc");
	nest_scopes();
	nest_scopes();

	const struct tgp_snapshot *snapshot = own_snapshot();
	const struct tgp_histogram *spread = find(snapshot, "spread", TGP_KIND_TIMER)->histogram;

	ck_assert_str_eq(tree_of(snapshot),
			 "0 headers_test.nest_scopes[] 2 0\n1 link[a] 2 0\n2 spread[] 2 0\n"
			 "3 Genesis[] 2 0\n4 Load[b] 2 0\n5 Muted[] 2 0\n6 Sweep[c] 2 0\n");
	ck_assert(spread->count == 2 && spread->p50_ns <= spread->p90_ns &&
		  spread->p90_ns == spread->p99_ns && spread->p99_ns <= spread->sum_ns);
	ck_assert_uint_eq(spread->buckets[0].count, 3 - spread->bucket_count);
	ck_assert_uint_lt(spread->buckets[0].lower_ns, spread->buckets[0].upper_ns);
	assert_matches(read_file("log"), "^\\[info\\]\\[startuptime\\] +Genesis, [0-9.]+ secs$");
	ck_assert_uint_eq(count_occurrences(read_file("log"), " secs\n"), 6);
}
END_TEST

START_TEST(scopes_work_without_a_block)
{
	struct tgp_timer *timer;

	assert_ok(tgp_timer_register("made", NULL, &timer));
	assert_ok(tgp_timer_enable_histogram(timer));
	tgp_scope_end(tgp_scope_begin(timer, "label"));

	uint64_t mark = tgp_scope_mark();

	PERF_SCOPE_BEGIN("skipped");
	tgp_scope_unwind(mark);
	PERF_SCOPE_BEGIN("open");

	const struct tgp_snapshot *snapshot = own_snapshot();
	const struct tgp_entry *skipped = find(snapshot, "skipped", TGP_KIND_TIMER);
	const struct tgp_thread *thread = snapshot->threads[0];

	ck_assert_str_eq(tree_of(snapshot), "0 made[label] 1 0\n0 skipped[] 1 0\n0 open[] 1 1\n");
	ck_assert_uint_eq(find(snapshot, "made", TGP_KIND_TIMER)->histogram->count, 1);
	ck_assert(skipped->abandoned == 1 && skipped->untimed == 0);
	ck_assert(snapshot->thread_count == 1 && thread->tid == getpid() && thread->is_main);
	ck_assert(thread->call_count == 1 && thread->calls[0]->node == snapshot->nodes[2]);
	ck_assert_uint_le(thread->calls[0]->elapsed_ns, snapshot->uptime_ns);
}
END_TEST

static void post_inlinings(struct tgp_compilation *unit, const struct tgp_source *source)
{
	ck_assert(tgp_inlining_enabled());
	tgp_source_post(unit, source);
	assert_ok(tgp_inlining_post(unit, TGP_INLINING_ROOT, 22, "f", "g", source, true, "hot"));
	ck_assert_int_eq(tgp_inlining_post(unit, 0, TGP_NO_POSITION, "g", "h", NULL, false, "big"),
			 TGP_INLINING_NONE);
}

START_TEST(compiler_events_are_posted)
{
	struct tgp_compilation unit = tgp_compilation_make(7, "f", "jit");
	struct tgp_source source = tgp_source_make("g", "() { g(); }", 11, 20);
	struct tgp_phase_scope scope;
	struct tgp_phase *phase;

	source.flags = TGP_SOURCE_UTF16;
	ck_assert(!tgp_inlining_enabled());
	log_to_file("compiler*=debug");
	assert_ok(tgp_phase_register("Parse", &phase));
	{
		PERF_PHASE_SCOPE(&unit, TGP_PHASE("Compile"), 0);

		tgp_phase_begin(&scope, &unit, phase, 1);
		tgp_phase_end(&scope);

		const struct tgp_ticks start = tgp_ticks_now();

		tgp_phase_post(&unit, TGP_PHASE("Emit"), 1, &start);
	}
	post_inlinings(&unit, &source);
	ck_assert_str_eq(tree_of(own_snapshot()), "0 compiler.phase.Compile[] 1 0\n"
						  "1 compiler.phase.Parse[] 1 0\n"
						  "1 compiler.phase.Emit[] 1 0\n");
	assert_matches(read_file("log"), "jit #7 \\(f\\).*Parse");
	assert_contains(read_file("log"), "() { g(); }");
	assert_contains(read_file("log"), "INLINE (g) id{7,0} AS 0 AT <-1:22>");
	assert_contains(read_file("log"), "big");
}
END_TEST

/* What a program of a later release passes, and what one that forgot the size does. */
START_TEST(sized_structs_may_be_larger_but_not_smaller)
{
	struct {
		struct tgp_compilation unit;
		struct tgp_source source;
		struct tgp_refusal refusal;
		char appended[16];
	} all = { tgp_compilation_make(7, "f", "jit"),
		  tgp_source_make("g", "() { g(); }", 11, 20),
		  { .size = sizeof(all.refusal) + sizeof(all.appended) },
		  "untouched" };

	capture_streams();
	log_to_file("compiler*");
	all.unit.size += 8, all.source.size += 8;
	post_inlinings(&all.unit, &all.source);
	ck_assert_uint_eq(count_occurrences(read_file("log"), "() { g(); }"), 2);
	ck_assert_int_eq(tgp_option_check("-Xlog:gc=loud", &all.refusal), -EINVAL);
	assert_contains(all.refusal.reason, "loud");
	ck_assert_str_eq(all.appended, "untouched");

	all.source.size = sizeof(all.source) - 1;
	tgp_source_post(&all.unit, &all.source);
	ck_assert_uint_eq(count_occurrences(read_file("log"), "() { g(); }"), 2);
	all.unit.size = sizeof(all.unit) - 1;
	ck_assert_int_eq(tgp_inlining_post(&all.unit, -1, 0, "f", "g", NULL, true, NULL),
			 TGP_INLINING_NONE);
	ck_assert_uint_eq(count_occurrences(captured_stderr(), "lacks its size"), 2);
	all.refusal = (struct tgp_refusal){ .size = sizeof(all.refusal) - 1 };
	ck_assert_int_eq(tgp_option_check("-Xlog:gc=loud", &all.refusal), -EINVAL);
	ck_assert_str_eq(all.refusal.reason, "");
}
END_TEST

static void count_and_wait(void)
{
	tgp_fork_keep_values(false);
	PERF_COUNTER_SCOPE("wait");
	PERF_COUNTER_INC("hits");
	PERF_COUNTER_INC("bad name");
	tgp_startup_done();
	tgp_milestone("ready");
	puts("ready");
	fflush(stdout);
	if (getchar() == EOF)
		_exit(0);
}

static void assert_reached_ready(const struct tgp_snapshot *sample, pid_t pid)
{
	ck_assert(sample->pid == pid && sample->start_unix_ns < sample->unix_ns);
	assert_contains(sample->program, "headers_test");
	assert_contains(sample->command, "headers_test");
	ck_assert_uint_eq(sample->entry_count, 2);
	ck_assert_str_eq(sample->entries[1]->name, "wait");
	ck_assert_uint_eq(sample->milestone_count, 2);
	ck_assert_str_eq(sample->milestones[0]->name, "startup");
	ck_assert_uint_le(sample->milestones[1]->uptime_ns, sample->uptime_ns);
	ck_assert(sample->loss_count == 1 && sample->losses[0]->count == 1);
	ck_assert_str_eq(sample->losses[0]->name, "rejected_names");
	assert_contains(sample->losses[0]->explanation, "rejected");
}

static enum tgp_state state_in(const char *path)
{
	struct tgp_reader *reader;
	const struct tgp_snapshot *sample;

	assert_ok(tgp_reader_open(path, 0, &reader));
	assert_ok(tgp_reader_sample(reader, &sample));

	enum tgp_state state = sample->state;

	tgp_reader_close(reader);
	return state;
}

START_TEST(another_process_is_read)
{
	struct tgp_reader *reader;
	const struct tgp_snapshot *sample;

	capture_streams();
	PERF_COUNTER_ADD("hits", 4);
	tgp_fork_keep_values(true);

	struct child child = spawn_function(count_and_wait);

	tgp_fork_keep_values(false);
	ck_assert_pstr_eq(child_read_line(&child), "ready");
	assert_ok(tgp_reader_attach(child.pid, &reader));
	assert_ok(tgp_reader_sample(reader, &sample));
	ck_assert_int_eq(sample->state, TGP_STATE_RUNNING);
	assert_reached_ready(sample, child.pid);
	ck_assert_uint_eq(tgp_reader_find(reader, "hits")->counter, 5);
	assert_ok(tgp_reader_name_threads(reader));
	assert_contains(sample->threads[0]->name, "headers_test");
	run(build_path("counterstat"), "--save", "saved", format_text("%d", child.pid));
	assert_ok(child_finish(&child));
	assert_ok(tgp_reader_sample(reader, &sample));
	ck_assert_int_eq(sample->state, TGP_STATE_KILLED);
	tgp_reader_close(reader);

	ck_assert_int_eq(state_in("saved"), TGP_STATE_SAVED);
	ck_assert_int_eq(state_in(source_path("tests/compatibility/v1/profile")), TGP_STATE_EXITED);
	ck_assert_int_eq(tgp_reader_open("absent", 0, &reader), -ENOENT);
	assert_contains(tgp_reader_error(), strerror(ENOENT));
}
END_TEST

START_TEST(this_file_uses_every_public_name)
{
	const char *script =
		"cd \"$0\" && cat v1/include/tagperf.h v1/include/tagperf/*.h | grep -oE "
		"'\\b(tgp_\\w*[[:alnum:]]\\(|(TGP|PERF)_\\w*[[:alnum:]]\\b)' | tr -d '(' | sort -u | "
		"while read -r name; do grep -qw \"$name\" headers_test.c || echo \"$name\"; done";

	/* It leaves nothing to run against. */
	ck_assert_str_eq(run("sh", "-c", script, source_path("tests/compatibility")).out,
			 "TGP_"
			 "DISABLE\n");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, library_tells_the_release_that_was_configured);
	tcase_add_test(tests, options_are_taken);
	tcase_add_test(tests, options_are_replaced_or_refused);
	tcase_add_test(tests, files_are_loaded);
	tcase_add_loop_test(tests, statements_are_logged, 0, 2);
	tcase_add_test(tests, repeats_are_held_back);
	tcase_add_test(tests, text_is_put_together);
	tcase_add_test(tests, tag_sets_work_by_handle);
	tcase_add_test(tests, callback_gets_its_record);
	tcase_add_loop_test(tests, configuration_is_described, 0, 3);
	tcase_add_test(tests, counters_add_up);
	tcase_add_test(tests, gauges_and_strings_are_set);
	tcase_add_test(tests, units_keep_their_meaning);
	tcase_add_test(tests, scopes_nest_and_log);
	tcase_add_test(tests, scopes_work_without_a_block);
	tcase_add_test(tests, compiler_events_are_posted);
	tcase_add_test(tests, sized_structs_may_be_larger_but_not_smaller);
	tcase_add_test(tests, another_process_is_read);
	tcase_add_test(tests, this_file_uses_every_public_name);
}
