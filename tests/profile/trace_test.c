#include "../support/own_counters.h"
#include "any.h"
#include "framing.h"

#include "profile/profile.h"
#include "reader/traced.h"
#include "snapshot/call_order.h"
#include <errno.h>

/* For good, as in format_test.c. In octal. */
#define PROCESS "\2\15\1\13\7\2\2\4\254\2\1p\2p!"
#define TRACE "\20\13\1\11\3\5\6\7\1F\2\4\1"
#define MODULES "\22\7\1\5\1m\2af"
#define SITES "\24\23\1\21\3\1f\1c\2\0\1\3\4\1\5\1h\1d\5"
#define THREADS "\26\12\2\4\7\1t\1\3\10\0\0"
#define NODES "\30\22\3\7\0\0\2\24\5\17\1\10\0\1\17\0\1\0\1\3"
#define TIMELINE "\32\12\2\1\1\17\2\1\4\1\3\0"
#define LINES "\34\11\1\7\11\7\36\1g\1x"
#define UP_TO_THREADS PROCESS TRACE MODULES SITES THREADS

static const struct bytes sections = BYTES(UP_TO_THREADS NODES TIMELINE LINES);
static struct tgp_reader *reader;

static int open_block(struct bytes process, bool wants_trace)
{
	FILE *out = fopen("p", "w");

	write_framed(out, 1, (struct bytes)BYTES(""), process);
	ck_assert_int_eq(fclose(out), 0);
	return tgpi_reader_open("p", 0, wants_trace, &reader);
}

static const struct tgpi_trace *sample_trace(void)
{
	const struct tgp_snapshot *snapshot;

	ck_assert_msg(reader, "%s", tgp_reader_error());
	ck_assert_int_eq(tgp_reader_sample(reader, &snapshot), 0);
	return ((const struct tgpi_snapshot *)snapshot)->trace;
}

static void describe_site(FILE *out, const struct tgpi_site *site)
{
	fprintf(out, "site %d '%s' '%s' '%s':%u %d %ju %ju", site->kind, site->name, site->label,
		site->file, site->line, (int)site->module, (uintmax_t)site->function_address,
		(uintmax_t)site->hook_address);
	for (size_t i = 0; i < site->inlined_count; i++)
		fprintf(out, " in '%s' '%s':%u", site->inlined_at[i].function,
			site->inlined_at[i].file, site->inlined_at[i].line);
	fputc('\n', out);
}

#define END(kind) (trace->kind##s + trace->kind##_count)

/* Return: the whole trace as text, which the caller frees. */
static char *describe(const struct tgpi_trace *trace)
{
	char *text;
	size_t size;
	FILE *out = open_memstream(&text, &size);

	fprintf(out, "%d %d %ju %u %u '%s' %u %d %d\n", trace->has_timeline,
		trace->timeline_was_full, (uintmax_t)trace->shortest_call_ns,
		trace->inner_overhead_ps, trace->outer_overhead_ps, trace->filters, trace->run,
		trace->parent_pid, trace->wait_status);
	for (struct tgpi_module *module = trace->modules; module < END(module); module++)
		fprintf(out, "module '%s' %s\n", module->path, module->build_id);
	for (struct tgpi_site *site = trace->sites; site < END(site); site++)
		describe_site(out, site);
	for (struct tgpi_trace_thread *thread = trace->threads; thread < END(thread); thread++)
		fprintf(out, "thread %d '%s' %d\n", thread->tid, thread->name, thread->is_main);
	for (struct tgpi_trace_node *node = trace->nodes; node < END(node); node++)
		fprintf(out, "node %d %u %u %u %ju %ju/%ju/%ju\n", (int)node->parent, node->site,
			node->thread, node->flags, (uintmax_t)node->calls,
			(uintmax_t)node->total_ns, (uintmax_t)node->self_ns,
			(uintmax_t)node->max_ns);
	for (struct tgpi_trace_call *call = trace->calls; call < END(call); call++)
		fprintf(out, "call %u %u %ju+%ju-%ju\n", call->node, call->flags,
			(uintmax_t)call->start_ns, (uintmax_t)call->duration_ns,
			(uintmax_t)call->overhead_ns);
	for (struct tgpi_trace_line *line = trace->lines; line < END(line); line++)
		fprintf(out, "line %ju %d %d '%s' '%s'\n", (uintmax_t)line->time_ns, line->tid,
			line->level, line->tags, line->text);
	fclose(out);
	return text;
}

START_TEST(frozen_bytes_are_read_and_written_as_documented)
{
	open_block(sections, true);

	char *text = describe(sample_trace());

	ck_assert_str_eq(text, "1 1 5 6 7 'F' 2 4 -1\n"
			       "module 'm' af\n"
			       "site 3 'f' '' 'c':2 0 3 4 in 'h' 'd':5\n"
			       "thread 7 't' 1\n"
			       "thread 8 '' 0\n"
			       "node -1 0 0 1 2 20/5/15\n"
			       "node 0 0 0 0 1 15/15/15\n"
			       "node -1 0 1 0 1 3/3/3\n"
			       "call 0 1 1+15-2\n"
			       "call 1 0 2+3-0\n"
			       "line 9 7 30 'g' 'x'\n");
	free(text);
	ck_assert_int_eq(run(build_path("counterstat"), "--save", "again", "p").status, 0);
	ck_assert_int_eq(run("cmp", "p", "again").status, 0);
}
END_TEST

START_TEST(trace_is_loaded_only_if_it_is_wanted)
{
	open_block(sections, false);
	ck_assert_ptr_null(sample_trace());
}
END_TEST

static const struct {
	struct bytes block;
	const char *cause;
} faults[] = {
	{ BYTES(PROCESS "\20\1\0"), "trace section, there must be one record" },
	{ BYTES(PROCESS "\20\12\1\10\0\0\0\0\0\0\0\3"), "wait status" },
	{ BYTES(PROCESS TRACE "\22\7\1\5\1m\2.."), "not hexadecimal" },
	{ BYTES(PROCESS TRACE SITES), "sites section, an index" },
	{ BYTES(PROCESS TRACE "\26\11\2\3\1\0\0\3\2\0\1"), "main thread is not the first" },
	{ BYTES(UP_TO_THREADS "\30\5\1\10\0\1\1"), "nodes section, an index" },
	{ BYTES(UP_TO_THREADS "\30\6\1\0\2\0\1\1"), "nodes section, an index" },
	{ BYTES(UP_TO_THREADS "\30\6\1\0\0\1\1\1"), "nodes section, an index" },
	{ BYTES(UP_TO_THREADS "\30\7\1\2\0\0\1\1\2"), "nodes section, a number" },
	{ BYTES(UP_TO_THREADS "\30\4\377\377\377\7"), "exceeds the bytes left" },
	{ BYTES(UP_TO_THREADS TIMELINE), "timeline section, an index" },
	{ BYTES(UP_TO_THREADS NODES "\32\5\1\2\0\1\0"), "timeline section, an index" },
	{ BYTES(UP_TO_THREADS NODES "\32\5\1\0\0\1\2"), "timeline section, a number" },
	{ BYTES(UP_TO_THREADS NODES "\32\11\2\10\0\1\0\6\0\1\0"), "out of order" },
	{ BYTES(PROCESS TRACE "\34\7\1\5\0\0\0\0\0"), "level is unknown" },
};

START_TEST(broken_invariant_is_named)
{
	ck_assert_int_eq(open_block(faults[_i].block, true), -EBADMSG);
	assert_contains(tgp_reader_error(), faults[_i].cause);
}
END_TEST

#define MAKE(kind, count) \
	(trace->kind##_count = (count), \
	 trace->kind##s = tgpi_pool_alloc(&pool, trace->kind##_count, sizeof(*trace->kind##s)))

static struct tgpi_site any_site(const struct tgpi_trace *trace)
{
	struct tgpi_position *positions = tgpi_pool_alloc(&pool, 3, sizeof(*positions));
	size_t module = below(trace->module_count + 1);

	for (size_t i = 0; i < 3; i++)
		positions[i] = (struct tgpi_position){ any_text(), any_text(), any_number() };
	return (struct tgpi_site){ .kind = (enum tgpi_site_kind)(1 + below(TGPI_SITE_PHASE)),
				   .name = any_text(),
				   .label = any_text(),
				   .file = any_text(),
				   .line = any_number(),
				   .module = module ? module - 1 : TGPI_NO_INDEX,
				   .function_address = any_number(),
				   .hook_address = any_number(),
				   .inlined_count = below(4),
				   .inlined_at = positions };
}

static void add_any_nodes(struct tgpi_trace *trace)
{
	MAKE(node, below(3000));
	for (size_t i = 0; i < trace->node_count; i++) {
		uint32_t parent = i && below(8) ? below(i) : TGPI_NO_INDEX;
		uint64_t total_ns = any_number();

		trace->nodes[i] = (struct tgpi_trace_node){ parent,
							    below(trace->site_count),
							    parent == TGPI_NO_INDEX
								    ? below(trace->thread_count)
								    : trace->nodes[parent].thread,
							    below(8),
							    any_number(),
							    total_ns,
							    total_ns >> below(2),
							    total_ns >> below(2) };
	}
}

static void add_any_calls(struct tgpi_trace *trace)
{
	MAKE(call, trace->node_count);
	trace->call_count = 0;
	for (uint32_t thread = 0; thread < trace->thread_count; thread++) {
		uint64_t start_ns = 0;

		for (size_t i = trace->node_count; i--;) {
			uint64_t duration_ns = any_number() / 2;

			if (trace->nodes[i].thread == thread && below(2))
				trace->calls[trace->call_count++] = (struct tgpi_trace_call){
					start_ns += any_number() >> 13, duration_ns,
					duration_ns >> below(64), i, below(4)
				};
		}
	}
}

static void fill_trace(struct tgpi_trace *trace)
{
	uint64_t time_ns = 0;

	*trace = (struct tgpi_trace){ .has_timeline = below(2),
				      .timeline_was_full = below(2),
				      .shortest_call_ns = any_number(),
				      .inner_overhead_ps = any_number(),
				      .outer_overhead_ps = any_number(),
				      .filters = any_text(),
				      .run = any_number(),
				      .parent_pid = (int32_t)random(),
				      .wait_status = (int32_t)below(65537) - 1 };
	MAKE(module, below(3));
	MAKE(site, 1 + below(300));
	MAKE(thread, 1 + below(4));
	MAKE(line, below(5));
	for (struct tgpi_module *module = trace->modules; module < END(module); module++)
		*module = (struct tgpi_module){ any_text(), &"09af"[below(5)] };
	for (struct tgpi_site *site = trace->sites; site < END(site); site++)
		*site = any_site(trace);
	for (struct tgpi_trace_thread *thread = trace->threads; thread < END(thread); thread++)
		*thread = (struct tgpi_trace_thread){ (int32_t)random(), any_text(),
						      thread == trace->threads && below(2) };
	for (struct tgpi_trace_line *line = trace->lines; line < END(line); line++)
		*line = (struct tgpi_trace_line){ time_ns += any_number() >> 3, (int32_t)random(),
						  10 + 10 * (int32_t)below(5), any_text(),
						  any_text() };
	add_any_nodes(trace);
	add_any_calls(trace);
}

START_TEST(any_trace_survives_a_round_trip)
{
	TGPI_BUFFER(block, 64);
	struct tgpi_trace trace;

	srandom((unsigned int)_i);
	fill_trace(&trace);
	tgpi_buffer_add_text(&block, PROCESS);
	tgpi_profile_put_trace(&block, &trace);
	open_block((struct bytes){ block.bytes, block.length }, true);

	char *before = describe(&trace), *after = describe(sample_trace());

	ck_assert_msg(strcmp(before, after) == 0, "the trace differs");
	free(before);
	free(after);
}
END_TEST

/* A node's number is its thread's. */
static int by_thread_and_start(const void *one, const void *other)
{
	const struct tgpi_trace_call *a = one, *b = other;

	if (a->node != b->node)
		return a->node < b->node ? -1 : 1;
	if (a->start_ns != b->start_ns)
		return a->start_ns < b->start_ns ? -1 : 1;
	return (int)a->flags - (int)b->flags;
}

START_TEST(calls_are_ordered_however_their_starts_cluster)
{
	static struct tgpi_trace_call calls[5000], spare[LENGTH(calls)], expected[LENGTH(calls)];
	struct tgpi_trace_node nodes[] = { { .thread = 0 }, { .thread = 1 }, { .thread = 2 } };
	struct tgpi_trace trace = { .thread_count = LENGTH(nodes),
				    .nodes = nodes,
				    .calls = calls,
				    .call_count = LENGTH(calls) >> 2 * _i };
	struct tgpi_pool scratch = { 0 };

	srandom((unsigned int)_i);
	for (size_t i = 0; i < trace.call_count; i++)
		expected[i] = calls[i] =
			(struct tgpi_trace_call){ .start_ns = any_number(),
						  .node = (uint32_t)below(LENGTH(nodes)),
						  .flags = below(2) ? TGPI_CALL_OPEN : 0 };
	qsort(expected, trace.call_count, sizeof(*expected), by_thread_and_start);
	tgpi_order_calls_by_start(&trace, spare);
	ck_assert_int_eq(tgpi_order_calls_by_thread(&trace, calls, &scratch), 0);
	ck_assert(memcmp(trace.calls, expected, trace.call_count * sizeof(*expected)) == 0);
	tgpi_pool_free(&scratch);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, frozen_bytes_are_read_and_written_as_documented);
	tcase_add_test(tests, trace_is_loaded_only_if_it_is_wanted);
	tcase_add_loop_test(tests, broken_invariant_is_named, 0, LENGTH(faults));
	tcase_add_loop_test(tests, any_trace_survives_a_round_trip, 1, 13);
	tcase_add_loop_test(tests, calls_are_ordered_however_their_starts_cluster, 0, 8);
}
