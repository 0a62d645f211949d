/* The tools' stated limits, at their value and beyond it. */
#include "../support/own_counters.h"

#include <signal.h>
#include <string.h>

static char *repeat(const char *piece, int count)
{
	char *text = format_text("%*s", count * (int)strlen(piece), ""), *end = text;

	while (count--)
		end = stpcpy(end, piece);
	return text;
}

static void save_a_profile(void)
{
	tgp_options_apply(&(const char *){ "-Xperf:save=a.prof" }, 1, NULL, 0, NULL);
	PERF_COUNTER_INC("hits");
}

static struct outcome show_columns(const char *column, int count)
{
	write_file("views.yaml",
		   format_text("views:\n- name: v\n  columns:\n%s",
			       repeat(format_text("  - {title: T, %s}\n", column), count)));
	return run(build_path("counterstat"), "--views", "views.yaml", "--view", "v", "a.prof");
}

static struct outcome use_formula_of_length(int length)
{
	return show_columns(format_text("formula: '1%*s'", length - 1, repeat("+1", 511)), 1);
}

static struct outcome use_formula_of_depth(int depth)
{
	return show_columns(
		format_text("formula: '%shits%s'", repeat("(", depth), repeat(")", depth)), 1);
}

static struct outcome use_columns(int count)
{
	return show_columns("formula: hits", count);
}

static struct outcome use_width(int width)
{
	return show_columns(format_text("formula: hits, width: %d", width), 1);
}

static struct outcome use_decimals(int decimals)
{
	return show_columns(format_text("formula: hits, decimals: %d", decimals), 1);
}

static struct outcome use_budgets(int count)
{
	write_file("budgets.yaml",
		   format_text("budgets:\n%s", repeat("- {counter: hits, value: 1}\n", count)));
	return run(build_path("tagperf"), "check", "budgets.yaml", "a.prof");
}

static void serve_requests(void)
{
	PERF_COUNTER_INC("hits");
	puts("ready");
	fflush(stdout);
	for (;; spend_ms(1))
		tgp_info("gc", "%s", "");
}

static struct outcome use_request_of_length(int length)
{
	struct child target = spawn_function(serve_requests);

	ck_assert(child_read_line(&target));

	struct outcome outcome =
		run(build_path("counterstat"), "--timeout", "60s", "--log",
		    format_text("gc=off:#%0*d", length - 8, 0), format_text("%d", target.pid));

	kill(target.pid, SIGKILL);
	child_finish(&target);
	return outcome;
}

static struct outcome record_with(const char *option, int value)
{
	return run(build_path("tagperf"), "record", option, format_text("%d", value),
		   build_path("tests/limits/workload"));
}

static struct outcome use_depth(int depth)
{
	return record_with("-D", depth);
}

static struct outcome use_timeline(int size)
{
	return record_with("--timeline", size);
}

static struct outcome use_journal(int size)
{
	return record_with("--journal", size);
}

static const struct {
	struct outcome (*use)(int amount);
	int most;
	const char *refusal;
} amounts[] = {
	{ use_formula_of_length, 1024, "1024" },
	{ use_formula_of_depth, 32, "deep" },
	{ use_columns, 128, "128" },
	{ use_width, 200, "200" },
	{ use_decimals, 9, "9" },
	{ use_budgets, 1024, "1024" },
	{ use_request_of_length, 2048, "2048" },
	{ use_depth, 32768, "32768" },
	{ use_timeline, 256 << 20, "256m" },
	{ use_journal, 512 << 20, "512m" },
};

START_TEST(amount_is_taken_at_its_limit_and_refused_beyond)
{
	cap_resources(256);
	ck_assert_int_eq(run_function(save_a_profile).status, 0);

	struct outcome at = amounts[_i].use(amounts[_i].most);
	struct outcome beyond = amounts[_i].use(amounts[_i].most + 1);

	ck_assert_msg(at.status == 0, "status %d: %s", at.status, at.err);
	ck_assert_msg(beyond.status == 1 || beyond.status == 2, "status %d", beyond.status);
	assert_contains(beyond.err, amounts[_i].refusal);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, amount_is_taken_at_its_limit_and_refused_beyond, 0,
			    LENGTH(amounts));
}
