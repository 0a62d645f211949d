/* The analysis against a naive model, in which a function is a letter and a path is a string. */
#include "../support/harness.h"
#include "analysis/bottom_up.h"
#include "sample.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define NODES 40
#define PATH_SIZE (NODES + 3)
#define INNER_NS 3
#define OUTER_NS 2

static const char *const names[] = { "a", "b", "c", "d", "S", "T" };
static const char *const inlined_names[] = { "i", "j" };
static const struct tgpi_position holders[] = {
	{ "a", "/src/app.c", 9 },
	{ "b", "/src/app.c", 9 },
	{ "c", "/src/app.c", 9 },
	{ "d", "/src/app.c", 9 },
};

/* Where the self time of one node of a trace belongs. */
struct share {
	char shown[PATH_SIZE]; /* its callers that the filter leaves */
	char path[PATH_SIZE];  /* the same, rooted and folded */
	uint64_t calls;
	uint64_t ns;
};

static struct share shares[2 * NODES];
static size_t share_count;
static uint64_t seed;

static uint32_t draw(uint32_t bound)
{
	seed = seed * 6364136223846793005u + 1442695040888963407u;
	return (uint32_t)(seed >> 33) % bound;
}

static void make_process(int32_t pid)
{
	struct tgpi_trace *trace = sample_process(pid, NODES)->trace;
	uint32_t holder_of[NODES]; /* a site of a function, or ROOT */

	trace->inner_overhead_ps = INNER_NS * 1000;
	trace->outer_overhead_ps = OUTER_NS * 1000;
	for (size_t i = 0; i < 6; i++)
		sample_site(names[i]);
	for (size_t i = 0; i < 8; i++)
		sample_inlined_site(inlined_names[i % 2], &holders[i / 2], 1);
	for (uint32_t i = 0; i < NODES; i++) {
		uint32_t parent = !i || !draw(10) ? ROOT : i - 1 - draw(i < 3 ? i : 3);
		uint32_t holder = parent == ROOT ? ROOT : holder_of[parent];
		uint32_t site = holder != ROOT && !draw(4) ? 6 + 2 * holder + draw(2) : draw(6);

		holder_of[i] = site < 4 ? site : holder;
		sample_node(parent, site, 1 + draw(5), draw(100));
		if (parent == ROOT)
			trace->nodes[i].thread = draw(2);
	}
	sample_sum();
}

static uint64_t model_self(const struct tgpi_trace *trace, uint32_t index, bool keeps_overhead)
{
	uint64_t self_ns = trace->nodes[index].self_ns, hooks_ns = 0;

	for (uint32_t i = 0; i < trace->node_count && !keeps_overhead; i++)
		if (trace->sites[trace->nodes[i].site].kind != TGPI_SITE_SCOPE)
			hooks_ns += trace->nodes[i].calls *
				    ((i == index) * INNER_NS +
				     (trace->nodes[i].parent == index) * OUTER_NS);
	return self_ns > hooks_ns ? self_ns - hooks_ns : 0;
}

static void append(char *text, char letter)
{
	size_t length = strlen(text);

	text[length] = letter;
	text[length + 1] = 0;
}

static void append_folded(char *path, char letter)
{
	for (size_t i = strlen(path); i--;) {
		if (path[i] == letter) {
			path[i + 1] = 0;
			return;
		}
		if (isupper(path[i]) && islower(letter))
			break;
	}
	append(path, letter);
}

static bool lists(const struct tgpi_patterns *patterns, char letter)
{
	return patterns->count && patterns->texts[0][0] == letter;
}

/* The state on the way down from a root. */
struct descent {
	struct share share;
	char path[PATH_SIZE];
	bool is_wanted;
	bool is_banned;
	uint32_t levels;
};

static struct descent descend(const struct tgpi_snapshot *process, uint32_t index,
			      const struct tgpi_analysis_options *options)
{
	const struct tgpi_trace_node *node = &process->trace->nodes[index];
	const struct tgpi_site *site = &process->trace->sites[node->site];
	const struct tgpi_filter *filter = &options->filter;
	struct descent down = { .is_wanted = !filter->only.count };
	char letter = site->name[0];
	bool is_root = options->roots == TGPI_ROOTS_SCOPE && isupper(letter);

	if (node->parent != ROOT)
		down = descend(process, node->parent, options);
	else if (options->roots == TGPI_ROOTS_THREAD)
		append(down.path, (char)('0' + process->view.pid + node->thread));
	else if (options->roots)
		append(down.path, '(');
	down.share.calls = 0;
	if (options->by_code && site->kind == TGPI_SITE_INLINED)
		return down;
	if (is_root)
		memcpy(down.path, site->name, 2);
	down.is_wanted |= lists(&filter->only, letter);
	down.is_banned |= lists(&filter->never, letter);
	down.levels = lists(&filter->only, letter) ? 1 : down.levels + 1;
	if (!down.is_wanted || down.is_banned || (filter->depth && down.levels > filter->depth))
		return down;
	if (!is_root)
		(options->folds_recursion ? append_folded : append)(down.path, letter);
	append(down.share.shown, letter);
	memcpy(down.share.path, down.path, PATH_SIZE);
	down.share.calls = node->calls;
	return down;
}

static void make_model(const struct tgpi_analysis_options *options)
{
	share_count = 0;
	for (size_t p = 0; p < sample.process_count; p++) {
		for (uint32_t i = 0; i < NODES; i++) {
			struct share *share = &shares[share_count++];

			*share = descend(sample.processes[p], i, options).share;
			share->ns =
				model_self(sample.processes[p]->trace, i, options->keeps_overhead);
		}
	}
}

/* A thread is the digit of its tid. */
static char letter_of(const struct tgpi_analysis *analysis, uint32_t function)
{
	const char *name = analysis->functions[function].name;

	if (strncmp(name, "app ", 4) != 0)
		return name[0];
	return (char)(name[4] + !strstr(name, "main"));
}

static void spell(const struct tgpi_analysis *analysis, uint32_t index, char *path)
{
	const struct tgpi_call_node *node = &analysis->nodes[index];

	if (node->parent != ROOT)
		spell(analysis, node->parent, path);
	append(path, letter_of(analysis, node->function));
}

static void check_functions(const struct tgpi_analysis *analysis)
{
	for (uint32_t f = 0; f < analysis->function_count; f++) {
		const struct tgpi_call_times *times = &analysis->functions[f].times;
		struct tgpi_call_times expected = { 0 };

		for (const struct share *share = shares; share < shares + share_count; share++) {
			const char *last = strrchr(share->shown, letter_of(analysis, f));
			bool is_own = last && !last[1];

			expected.total_ns += last ? share->ns : 0;
			expected.self_ns += is_own ? share->ns : 0;
			expected.calls += is_own ? share->calls : 0;
			if (is_own && strchr(share->shown, *last) != last)
				expected.recursive_calls += share->calls;
		}
		expected.max_ns = times->max_ns;
		ck_assert_mem_eq(times, &expected, sizeof(expected));
	}
}

static void check_node(const struct tgpi_analysis *analysis, uint32_t index)
{
	const struct tgpi_call_node *node = &analysis->nodes[index];
	struct tgpi_call_times expected = node->times;
	char path[PATH_SIZE] = "";

	spell(analysis, index, path);
	expected.calls = expected.total_ns = expected.self_ns = 0;
	for (const struct share *share = shares; share < shares + share_count; share++) {
		expected.total_ns += strncmp(share->path, path, strlen(path)) ? 0 : share->ns;
		expected.self_ns += strcmp(share->path, path) ? 0 : share->ns;
		expected.calls += strcmp(share->path, path) ? 0 : share->calls;
	}
	ck_assert_msg(!memcmp(&node->times, &expected, sizeof(expected)), "at %s", path);
}

static void check_tree(const struct tgpi_analysis *analysis)
{
	uint64_t roots_ns = 0, shown_ns = 0, all_ns = 0;
	uint32_t visited = 0;

	for (uint32_t i = analysis->node_count ? 0 : ROOT; i != ROOT;
	     i = tgpi_analysis_next(analysis, i, false), visited++)
		check_node(analysis, i);
	for (uint32_t i = 0; i < analysis->root_count; i++)
		roots_ns += analysis->nodes[i].times.total_ns;
	for (size_t i = 0; i < share_count; i++) {
		all_ns += shares[i].ns;
		shown_ns += *shares[i].shown ? shares[i].ns : 0;
	}
	ck_assert_uint_eq(visited, analysis->node_count);
	ck_assert_uint_eq(roots_ns, shown_ns);
	ck_assert_uint_eq(analysis->total_ns, shown_ns);
	ck_assert_uint_eq(analysis->outside_ns, all_ns - shown_ns);
}

/* A group stays in front, and is its own function if nothing follows it. */
static void turn_over(const char *path, bool has_group, char *turned)
{
	size_t length = strlen(path);

	if (has_group && length)
		append(turned, *path);
	for (size_t i = length; i > (has_group && length > 1); i--)
		append(turned, path[i - 1]);
}

/* Return: the time of the callers. */
static uint64_t check_callers(struct tgpi_bottom_up *tree, uint32_t first, uint32_t count,
			      char *path)
{
	size_t length = strlen(path);
	uint64_t sum_ns = 0;

	for (uint32_t i = first; i < first + count; i++) {
		uint64_t expected_ns = 0;

		path[length] = 0;
		append(path, letter_of(tree->analysis, tree->nodes[i].function));
		for (size_t s = 0; s < share_count; s++) {
			char turned[PATH_SIZE] = "";

			turn_over(shares[s].path, tree->analysis->options.roots, turned);
			expected_ns += strncmp(turned, path, length + 1) ? 0 : shares[s].ns;
		}
		ck_assert_msg(tgpi_bottom_up_expand(tree, i) == 0 &&
				      tree->nodes[i].time_ns == expected_ns,
			      "at %s", path);
		check_callers(tree, tree->nodes[i].first_child, tree->nodes[i].child_count, path);
		sum_ns += expected_ns;
	}
	return sum_ns;
}

static void check_bottom_up(const struct tgpi_analysis *analysis)
{
	struct tgpi_bottom_up tree;
	char path[PATH_SIZE] = "";

	ck_assert_int_eq(tgpi_bottom_up_start(analysis, &tree), 0);
	ck_assert_uint_eq(check_callers(&tree, 0, tree.root_count, path), analysis->total_ns);
	for (uint32_t i = 0; i < tree.root_count && !analysis->options.roots; i++)
		ck_assert_uint_eq(tree.nodes[i].time_ns,
				  analysis->functions[tree.nodes[i].function].times.self_ns);
	tgpi_bottom_up_free(&tree);
}

START_TEST(every_mode_agrees_with_a_naive_model)
{
	for (int round = 0; round < 24; round++) {
		seed = 100 * _i + round;

		const char *only = names[draw(6)], *never = names[draw(6)];
		struct tgpi_analysis_options options = {
			.keeps_overhead = _i & 1,
			.by_code = _i & 2,
			.folds_recursion = _i & 4,
			.roots = _i / 8,
			.filter = { .only = { round & 1, &only },
				    .never = { round >> 1 & 1, &never },
				    .depth = round % 3 ? 0 : 3 },
		};
		struct tgpi_analysis analysis;

		make_process(1);
		make_process(3);
		make_model(&options);
		ck_assert_int_eq(tgpi_analyse(&sample, &options, &analysis), 0);
		check_functions(&analysis);
		check_tree(&analysis);
		check_bottom_up(&analysis);
		tgpi_analysis_free(&analysis);
		sample_clear();
	}
}
END_TEST

START_TEST(the_deepest_stack_is_analysed_in_both_directions)
{
	enum {
		DEPTH = 32768
	};
	struct tgpi_analysis_options options = { .folds_recursion = _i };
	struct tgpi_analysis analysis;
	struct tgpi_bottom_up tree;

	cap_resources(256);
	sample_process(1, DEPTH);
	sample_site("even");
	sample_site("odd");
	for (uint32_t i = 0; i < DEPTH; i++)
		sample_node(i - 1, i % 2, 1, 10);
	sample_sum();
	ck_assert_int_eq(tgpi_analyse(&sample, &options, &analysis), 0);
	ck_assert_uint_eq(analysis.node_count, _i ? 2 : DEPTH);
	ck_assert_uint_eq(analysis.functions[1].times.total_ns, 10 * (DEPTH - 1));
	ck_assert_int_eq(tgpi_bottom_up_start(&analysis, &tree), 0);
	ck_assert_uint_eq(tree.node_count, 2);
	ck_assert_uint_eq(tree.nodes[0].time_ns, 10 * DEPTH / 2);
	tgpi_bottom_up_free(&tree);
	tgpi_analysis_free(&analysis);
	sample_clear();
}
END_TEST

START_TEST(a_name_matches_literally_or_as_a_glob)
{
	ck_assert(tgpi_pattern_matches("duk_*", "duk_eval"));
	ck_assert(tgpi_pattern_matches("Map::operator[]", "Map::operator[](int)"));
	ck_assert(!tgpi_pattern_matches("duk", "duk_eval"));
	ck_assert(!tgpi_pattern_matches("duk_eval_raw", "duk_eval"));
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, every_mode_agrees_with_a_naive_model, 0, 24);
	tcase_add_loop_test(tests, the_deepest_stack_is_analysed_in_both_directions, 0, 2);
	tcase_add_test(tests, a_name_matches_literally_or_as_a_glob);
}
