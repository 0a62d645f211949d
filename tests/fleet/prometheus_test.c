#include "fleet.h"

#include <stdlib.h>
#include <string.h>

#define LABELS "\\{pid=\"[0-9]+\",program=\"[a-z_]*\",started=\"[0-9]+\""

static const char *export_every_kind(void)
{
	struct child target = start_target(publish_every_kind);
	struct outcome shown = counterstat("--prometheus", pid_of(target));

	ck_assert_int_eq(shown.status, 0);
	child_finish(&target);
	return shown.out;
}

START_TEST(values_are_exact_and_in_base_units)
{
	const char *text = export_every_kind();

	assert_matches(text, "^# TYPE perf_class_size_bytes_total counter\n"
			     "perf_class_size_bytes_total" LABELS "} 4096$");
	assert_matches(text, "^perf_gc_pause_seconds_total" LABELS "} 1.500000001$");
	assert_matches(text, "^# TYPE perf_clock_skew_seconds gauge\n.*} -0.0000025$");
	assert_matches(text, "^perf_huge_total.*} 18446744073709551615$");
	assert_matches(text, "^perf_lowest.*} -9223372036854775808$");
	assert_matches(text, "^perf_class_link_calls_total.*} 3$");
	assert_matches(text, "^# TYPE perf_class_link_max_seconds gauge$");
	ck_assert_uint_eq(count_occurrences(text, "# HELP "), count_occurrences(text, "# TYPE "));
}
END_TEST

START_TEST(process_is_described)
{
	const char *text = export_every_kind();

	assert_matches(text, "^tagperf_process_state" LABELS ",state=\"running\"} 1$");
	assert_matches(text, "^tagperf_process_state" LABELS ",state=\"killed\"} 0$");
	assert_matches(text, "^tagperf_process_start_time_seconds.*} [0-9]{10}(\\.[0-9]+)?$");
	assert_matches(text, "^tagperf_milestone_seconds.*milestone=\"=ready\",order=\"2\"} [0-9]");
	assert_matches(text, "^tagperf_missing.*what=\"rejected_names\"} 1$");
}
END_TEST

START_TEST(users_text_is_escaped)
{
	const char *text = export_every_kind();

	assert_contains(text, "class.size (counter): a\"b\\\\c\\n\\\\x1b[2J\\\\xff\xc3\xa9,d\n");
	assert_contains(text, ",value=\"a\\\"b\\\\c\\n\\\\x1b[2J\\\\xff\xc3\xa9,d\"} 1\n");
}
END_TEST

START_TEST(histogram_has_fixed_cumulative_bounds)
{
	const char *text = export_every_kind();

	assert_contains(text, "# TYPE perf_request_duration_seconds histogram\n");
	ck_assert_uint_eq(count_occurrences(text, "_bucket{"), 31);
	assert_contains(text, "le=\"0.000000128\"} 0\n");
	assert_contains(text, "le=\"0.001048576\"} 0\n");
	assert_contains(text, "le=\"68.719476736\"} 3\n");
	assert_contains(text, "le=\"+Inf\"} 3\n");
	assert_matches(text, "^perf_request_duration_seconds_count.*} 3$");
}
END_TEST

static const char *const names[][2] = {
	{ "cache.hits", "perf_cache_hits_total" },
	{ "cache_hits", "perf_cache__hits_total" },
	{ "cacheHits", "perf_cache_Hits_total" },
	{ "cache.Hits", "perf_cache_dot_Hits_total" },
	{ "cache._hits", "perf_cache_dot___hits_total" },
	{ "wait.ms", "perf_wait_ms0_total" },
	{ "class.bytes", "perf_class_bytes_value_total" },
};

static void publish_names(void)
{
	for (size_t i = 0; i < LENGTH(names); i++)
		tgp_counter_register(names[i][0], TGP_UNIT_NONE, NULL, NULL);
}

START_TEST(names_are_the_manuals_alone_or_among_others)
{
	struct child target = start_target(publish_names);
	const char *all = counterstat("--prometheus", pid_of(target)).out;

	for (size_t i = 0; i < LENGTH(names); i++) {
		const char *help = format_text("# HELP %s %s ", names[i][1], names[i][0]);

		assert_contains(all, help);
		assert_contains(counterstat("--prometheus", "-s", names[i][0], pid_of(target)).out,
				help);
	}
	child_finish(&target);
}
END_TEST

static int compare_texts(const void *one, const void *other)
{
	return strcmp(*(char *const *)one, *(char *const *)other);
}

START_TEST(no_two_names_collide)
{
	static const char *const histogram_parts[] = { "bucket", "count", "sum" };
	static const char *found[4096];
	char *text = counterstat("--prometheus", start_awkward_targets()).out;
	size_t count = 0;

	finish_awkward_targets();
	for (char *line; (line = strsep(&text, "\n"));) {
		if (strncmp(line, "# TYPE ", strlen("# TYPE ")) != 0)
			continue;
		line += strlen("# TYPE ");

		const char *name = found[count++] = strsep(&line, " ");

		for (size_t i = 0; strcmp(line, "histogram") == 0 && i < 3; i++)
			found[count++] = format_text("%s_%s", name, histogram_parts[i]);
	}
	/* Seven forms of one metric each, and timers of seven or more. */
	ck_assert_uint_gt(count, 14 * awkward_name_count());
	qsort(found, count, sizeof(*found), compare_texts);
	for (size_t i = 1; i < count; i++)
		ck_assert_str_ne(found[i - 1], found[i]);
}
END_TEST

START_TEST(processes_share_a_heading)
{
	struct child one = start_target(publish_names), other = start_target(publish_names);
	const char *text =
		counterstat("--prometheus", format_text("%d,%d", (int)one.pid, (int)other.pid)).out;

	ck_assert_uint_eq(count_occurrences(text, "# TYPE perf_cache_hits_total "), 1);
	assert_matches(text, "counter\n(perf_cache_hits_total" LABELS "} 0\n){2}#");
	child_finish(&other);
	child_finish(&one);
}
END_TEST

START_TEST(equal_pids_are_told_apart)
{
	struct child target = start_target(publish_names);

	ck_assert_int_eq(counterstat("--save", "saved", pid_of(target)).status, 0);
	assert_matches(counterstat("--prometheus", pid_of(target), "saved").out,
		       "^perf_cache_hits_total" LABELS "} 0\n"
		       "perf_cache_hits_total" LABELS ",copy=\"2\"} 0$");
	child_finish(&target);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, values_are_exact_and_in_base_units);
	tcase_add_test(tests, process_is_described);
	tcase_add_test(tests, users_text_is_escaped);
	tcase_add_test(tests, histogram_has_fixed_cumulative_bounds);
	tcase_add_test(tests, names_are_the_manuals_alone_or_among_others);
	tcase_add_test(tests, no_two_names_collide);
	tcase_add_test(tests, processes_share_a_heading);
	tcase_add_test(tests, equal_pids_are_told_apart);
}
