/*
 * The library's stated limits, at their value and beyond it. Those that are not here are with
 * their feature, in the tests that call cap_resources().
 */
#include "../support/own_counters.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_THREADS 16384
#define MAX_SOURCE ((size_t)64 << 20)

static int apply(const char *option)
{
	return tgp_options_apply(&option, 1, NULL, 0, NULL);
}

static const struct {
	const char *start;
	long most;
	long least;
} ranges[] = {
	{ "-Xperf:depth=", 32768, 1 },
	{ "-Xperf:timeline=4k,calldepth=", 32768, 1 },
	{ "-Xperf:timeline=4k,nodes=", 8000000, 1 },
	{ "-Xperf:timeline=", 256L << 20, 4096 },
	{ "-Xperf:timeline=4k,journal=", 512L << 20, 65536 },
	{ "-Xperf:logring=", 1L << 30, 16384 },
	{ "-Xlog:gc:gc.log::buffer=", 64L << 20, 0 },
	{ "-Xlog:gc:gc.log::filecount=", 1000, 0 },
};

START_TEST(setting_works_at_each_end_of_its_range_and_is_refused_beyond)
{
	const char *start = ranges[_i / 2].start;
	const long end = _i % 2 ? ranges[_i / 2].most : ranges[_i / 2].least;

	cap_resources(1200);
	ck_assert_int_eq(apply(format_text("%s%ld", start, end + (_i % 2 ? 1 : -1))), -EINVAL);
	ck_assert_int_eq(apply(format_text("%s%ld", start, end)), 0);
	ck_assert_int_eq(tgp_log_configure("gc:async.log:none:async=stall"), 0);
	for (int i = 0; i < 2; i++) {
		PERF_COUNTER_SCOPE("work");
		tgp_info("gc", "line");
	}
	ck_assert_int_eq(tgp_log_flush(), 0);
	ck_assert_str_eq(read_file("async.log"), "line\nline\n");
	ck_assert_uint_eq(entry_now("work").times.count, 2);
	ck_assert_uint_eq(take_snapshot()->loss_count, 0);
}
END_TEST

static char *list_of(const char *prefix, int count, const char *separator)
{
	char *list = format_text("%s0", prefix);

	for (int i = 1; i < count; i++)
		list = format_text("%s%s%s%d", list, separator, prefix, i);
	return list;
}

static int use_tags(int count)
{
	return tgp_tagset_register(list_of("t", count, "+"), NULL, NULL);
}

static int use_tag_of_length(int length)
{
	return tgp_tagset_register(format_text("t%0*d", length - 1, 0), NULL, NULL);
}

static int use_selections(int count)
{
	return apply(format_text("-Xlog:%s", list_of("t", count, ",")));
}

static int use_histogram_names(int count)
{
	return apply(format_text("-Xperf:%s", list_of("histogram=t", count, ",")));
}

static int use_identifier_of_length(int length)
{
	return apply(format_text("-Xlog:gc:callback=%0*d", length, 0));
}

static int use_shortest_seconds(int seconds)
{
	return apply(format_text("-Xperf:shortest=%ds", seconds));
}

static int use_phase_name_of_length(int length)
{
	struct tgp_phase *phase;

	return tgp_phase_register(format_text("%0*d", length, 0), &phase);
}

static const struct {
	int (*use)(int amount);
	int most;
} amounts[] = {
	{ use_tags, 5 },
	{ use_tag_of_length, 63 },
	{ use_selections, 320 },
	{ use_histogram_names, 64 },
	{ use_identifier_of_length, 64 },
	{ use_shortest_seconds, 3600 },
	{ use_phase_name_of_length, 1023 },
};

START_TEST(amount_is_taken_at_its_limit_and_refused_beyond)
{
	cap_resources(64);
	capture_streams();
	ck_assert_int_lt(amounts[_i].use(amounts[_i].most + 1), 0);
	ck_assert_int_eq(amounts[_i].use(amounts[_i].most), 0);
}
END_TEST

START_TEST(texts_are_whole_at_their_limit_and_cut_beyond)
{
	const char *text = format_text("%0*d", 4095 + _i, 1);
	const char *label = format_text("%0*d", 255 + _i, 1);

	cap_resources(64);
	PERF_STRING_SET("text", text);
	ck_assert_uint_eq(strlen(entry_now("text").string), 4095);
	ck_assert_int_eq(entry_now("text").truncated, _i);

	PERF_COUNTER_SCOPE_LABEL("work", label);
	assert_matches(take_snapshot()->nodes[0]->label, _i ? "^0{252}\\.{3}$" : "^0{254}1$");
}
END_TEST

START_TEST(phases_stop_at_the_limit)
{
	struct tgp_phase *phase;
	char name[16];
	int count = 0, rc;

	cap_resources(128);
	capture_streams();
	do {
		snprintf(name, sizeof(name), "p%d", count);
		rc = tgp_phase_register(name, &phase);
	} while (rc == 0 && ++count <= 65536);
	ck_assert_int_eq(rc, -ENOSPC);
	ck_assert_int_eq(count, 65536);
	ck_assert_int_eq(tgp_phase_register("p7", &phase), 0);
}
END_TEST

START_TEST(source_is_kept_at_its_limit_and_counted_beyond)
{
	struct tgp_compilation compilation = tgp_compilation_make(1, "f", "jit");
	char *text = calloc(MAX_SOURCE + 1, 1);
	const struct tgp_source whole = tgp_source_make("f", text, MAX_SOURCE, 0);
	const struct tgp_source beyond = tgp_source_make("f", text, MAX_SOURCE + 1, 0);

	cap_resources(256);
	capture_streams();
	ck_assert_int_eq(apply("-Xperf:timeline=4k,journal=80m"), 0);
	tgp_source_post(&compilation, &whole);
	ck_assert_uint_eq(take_snapshot()->loss_count, 0);
	tgp_source_post(&compilation, &beyond);
	ck_assert_uint_eq(loss_now("dropped_updates"), 1);
	assert_contains(captured_stderr(), "more than 64 MiB");
	free(text);
}
END_TEST

START_TEST(remembered_options_stop_at_the_limit)
{
	char text[32];
	int count = 0, rc;

	cap_resources(64);
	capture_streams();
	ck_assert_int_eq(tgp_options_apply(&(const char *){ "-Xlog:gc" }, 1, "file", 0, NULL), 0);
	do {
		snprintf(text, sizeof(text), "t%d", count);
		rc = tgp_log_configure(text);
	} while (rc == 0 && ++count <= 10000);
	ck_assert_int_eq(count, 10000);
	assert_contains(captured_stderr(), "10000");
	ck_assert_int_eq(tgp_options_apply(NULL, 0, "file", 0, NULL), 0);
}
END_TEST

START_TEST(full_region_rejects_new_names_and_counts_on)
{
	const char *description = format_text("%01023d", 0), *text = format_text("%04095d", 0);
	struct tgp_string *string;
	char name[16];
	int count = 0, rc;

	cap_resources(1024);
	capture_streams();
	PERF_COUNTER_INC("old");
	do {
		snprintf(name, sizeof(name), "s%d", count++);
		rc = tgp_string_register(name, description, &string);
		if (rc == 0)
			tgp_string_set(string, text);
	} while (rc == 0);
	PERF_COUNTER_INC("old");
	ck_assert_int_eq(lseek(own_region_descriptor(), 0, SEEK_END),
			 (sizeof(void *) == 4 ? 64 : 256) << 20);
	ck_assert_uint_eq(entry_now("old").counter, 2);
	ck_assert_uint_eq(loss_now("rejected_names"), 1);
}
END_TEST

static pthread_barrier_t all_have_counted;

static void *count_and_stay(void *unused)
{
	{
		PERF_COUNTER_SCOPE("work");
		PERF_COUNTER_INC("adds");
	}
	pthread_barrier_wait(&all_have_counted);
	return unused;
}

/* With a trace too, which passes its own limit of 4096 threads with a tree. */
START_TEST(threads_beyond_the_limit_are_counted_but_untimed)
{
	static pthread_t threads[MAX_THREADS + 1];
	pthread_attr_t attributes;

	cap_resources(4096);
	ck_assert_int_eq(apply("-Xperf:timeline=4k"), 0);
	pthread_attr_init(&attributes);
	pthread_attr_setstacksize(&attributes, (size_t)PTHREAD_STACK_MIN);
	pthread_attr_setguardsize(&attributes, 0);
	pthread_barrier_init(&all_have_counted, NULL, LENGTH(threads));
	for (size_t i = 0; i < LENGTH(threads); i++)
		if (pthread_create(&threads[i], &attributes, count_and_stay, NULL) != 0) {
			fprintf(stderr, "Skipped: this system allows only %zu threads.\n", i);
			return;
		}
	for (size_t i = 0; i < LENGTH(threads); i++)
		pthread_join(threads[i], NULL);
	ck_assert_uint_eq(entry_now("adds").counter, LENGTH(threads));
	ck_assert_uint_eq(entry_now("work").times.count, LENGTH(threads));
	ck_assert_uint_eq(entry_now("work").untimed, 1);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, setting_works_at_each_end_of_its_range_and_is_refused_beyond, 0,
			    2 * LENGTH(ranges));
	tcase_add_loop_test(tests, amount_is_taken_at_its_limit_and_refused_beyond, 0,
			    LENGTH(amounts));
	tcase_add_loop_test(tests, texts_are_whole_at_their_limit_and_cut_beyond, 0, 2);
	tcase_add_test(tests, phases_stop_at_the_limit);
	tcase_add_test(tests, source_is_kept_at_its_limit_and_counted_beyond);
	tcase_add_test(tests, remembered_options_stop_at_the_limit);
	if (getenv("TAGPERF_TEST_ALL")) {
		tcase_add_test(tests, full_region_rejects_new_names_and_counts_on);
		tcase_add_test(tests, threads_beyond_the_limit_are_counted_but_untimed);
	}
}
