#include "../support/own_counters.h"

#include <errno.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAX_HISTOGRAMS 4096
#define MAX_CALLS 300

static int apply(const char *option)
{
	return tgp_options_apply(&option, 1, NULL, 0, NULL);
}

static struct tgp_timer *timer_named(const char *name)
{
	struct tgp_timer *timer = NULL;

	ck_assert_int_eq(tgp_timer_register(name, NULL, &timer), 0);
	return timer;
}

static void call(const char *name)
{
	tgp_scope_end(tgp_scope_begin(timer_named(name), NULL));
}

static uint64_t calls_in_histogram(const char *name)
{
	const struct tgp_histogram *histogram = entry_now(name).histogram;

	ck_assert_ptr_nonnull(histogram);
	return histogram->count;
}

static int compare_times(const void *left, const void *right)
{
	const uint64_t *a = left, *b = right;

	return (*a > *b) - (*a < *b);
}

static void assert_percentile(uint64_t found, const uint64_t *sorted, size_t count, size_t percent)
{
	uint64_t exact = sorted[(count * percent + 99) / 100 - 1];

	ck_assert_uint_le(found > exact ? found - exact : exact - found, exact * 35 / 1000 + 2);
}

/* A label for each call gives it a node of its own, which has its exact time. */
START_TEST(percentiles_are_within_the_stated_error)
{
	unsigned int seed = 1000 + (unsigned int)_i;
	size_t count = _i < 3 ? (size_t)_i + 1 : 1 + (size_t)rand_r(&seed) % MAX_CALLS;
	struct tgp_timer *timer = timer_named("random");
	uint64_t times[MAX_CALLS];

	ck_assert_int_eq(tgp_timer_enable_histogram(timer), 0);
	for (size_t i = 0; i < count; i++) {
		int turns = rand_r(&seed) % (2 << rand_r(&seed) % (1 + _i % 18));
		uint64_t token = tgp_scope_begin(timer, format_text("%zu", i));

		for (volatile int turn = 0; turn < turns; turn++)
			;
		tgp_scope_end(token);
	}

	const struct tgp_snapshot *snapshot = take_snapshot();
	const struct tgp_entry *entry = snapshot->entries[0];

	ck_assert_uint_eq(snapshot->node_count, count);
	for (size_t i = 0; i < count; i++)
		times[i] = snapshot->nodes[i]->times.total_ns;
	qsort(times, count, sizeof(times[0]), compare_times);
	assert_percentile(entry->histogram->p50_ns, times, count, 50);
	assert_percentile(entry->histogram->p90_ns, times, count, 90);
	assert_percentile(entry->histogram->p99_ns, times, count, 99);
	ck_assert_uint_le(entry->histogram->p99_ns, entry->times.max_ns);
	ck_assert_uint_eq(entry->histogram->count, count);
	ck_assert_uint_eq(entry->histogram->sum_ns, entry->times.total_ns);
}
END_TEST

START_TEST(buckets_rise_and_never_span_a_power_of_two)
{
	for (int i = 0; i < 2000; i++) {
		PERF_HISTOGRAM_SCOPE("spread");
		for (volatile int turn = 0; turn < i * 4; turn++)
			;
	}

	struct tgp_entry entry = entry_now("spread");
	const struct tgp_histogram *histogram = entry.histogram;
	uint64_t end = 0, calls = 0;

	for (size_t i = 0; i < histogram->bucket_count; i++) {
		struct tgp_bucket bucket = histogram->buckets[i];
		uint64_t width = bucket.upper_ns - bucket.lower_ns;

		ck_assert_uint_ge(bucket.lower_ns, end);
		ck_assert_uint_gt(bucket.count, 0);
		ck_assert(width == 1 || (bucket.lower_ns / width >= 16 &&
					 __builtin_clzll(bucket.lower_ns) ==
						 __builtin_clzll(bucket.upper_ns - 1)));
		end = bucket.upper_ns;
		calls += bucket.count;
	}
	ck_assert_uint_eq(calls, 2000);
	ck_assert_uint_eq(histogram->sum_ns, entry.times.total_ns);
	ck_assert_uint_ge(end + end / 100, entry.times.max_ns);
}
END_TEST

START_TEST(only_calls_that_end_after_opting_in_are_kept)
{
	call("late");
	call("late");
	ck_assert_ptr_null(entry_now("late").histogram);

	uint64_t open = PERF_SCOPE_BEGIN("late");

	ck_assert_int_eq(tgp_timer_enable_histogram(timer_named("late")), 0);
	ck_assert_uint_eq(calls_in_histogram("late"), 0);
	tgp_scope_end(open);
	call("late");
	ck_assert_uint_eq(calls_in_histogram("late"), 2);
	ck_assert_int_eq(tgp_timer_enable_histogram(NULL), -EINVAL);
}
END_TEST

START_TEST(option_chooses_present_and_future_timers_by_segments)
{
	call("gc.mark");
	call("gcc");
	ck_assert_int_eq(apply("-Xperf:histogram=gc,histogram=\"Load, js.call\""), 0);
	call("gc.mark");
	call("gc");
	call("js");
	{
		PERF_COUNTER_SCOPE("js.call");
		PERF_STARTUP_SCOPE("Load");
	}
	ck_assert_uint_eq(calls_in_histogram("gc.mark"), 1);
	ck_assert_uint_eq(calls_in_histogram("gc"), 1);
	ck_assert_uint_eq(calls_in_histogram("js.call"), 1);
	ck_assert_uint_eq(calls_in_histogram("Load"), 1);
	ck_assert_ptr_null(entry_now("gcc").histogram);
	ck_assert_ptr_null(entry_now("js").histogram);
}
END_TEST

START_TEST(bad_option_chooses_nothing)
{
	const char *const names[] = {
		"", "gc.", "gc*", "\"gc", "\"gc,\"", format_text("%0256d", 0)
	};

	for (size_t i = 0; i < LENGTH(names); i++)
		ck_assert_int_eq(apply(format_text("-Xperf:histogram=a,histogram=%s", names[i])),
				 -EINVAL);
	call("a");
	ck_assert_ptr_null(entry_now("a").histogram);
}
END_TEST

static jmp_buf handler;

NOINLINE static void descend(unsigned int depth, bool jump)
{
	PERF_HISTOGRAM_SCOPE("descend");
	if (depth > 1)
		descend(depth - 1, jump);
	else if (jump)
		longjmp(handler, 1);
}

START_TEST(recursive_and_abandoned_calls_are_kept)
{
	const uint64_t mark = tgp_scope_mark();

	descend(20, false);
	if (!setjmp(handler))
		descend(5, true);
	tgp_scope_unwind(mark);
	ck_assert_uint_eq(entry_now("descend").abandoned, 5);
	ck_assert_uint_eq(calls_in_histogram("descend"), 25);
}
END_TEST

static void descend_often(void)
{
	for (int i = 0; i < 1000; i++)
		descend(2, false);
}

START_TEST(threads_add_up_when_they_follow_each_other)
{
	for (int i = 0; i < 5; i++)
		run_threads(4, descend_often);
	ck_assert_uint_eq(calls_in_histogram("descend"), 5 * 4 * 2000);
}
END_TEST

static void *descend_until_stopped(void *stop)
{
	while (!__atomic_load_n((bool *)stop, __ATOMIC_RELAXED))
		descend(2, false);
	return NULL;
}

static void assert_no_bucket_fell(const struct tgp_histogram *old, const struct tgp_histogram *new)
{
	size_t at = 0;

	for (size_t i = 0; i < old->bucket_count; i++) {
		while (at < new->bucket_count &&new->buckets[at].lower_ns !=
		       old->buckets[i].lower_ns)
			at++;
		ck_assert_uint_lt(at, new->bucket_count);
		ck_assert_uint_ge(new->buckets[at].count, old->buckets[i].count);
	}
}

START_TEST(buckets_never_fall_or_pass_the_count_while_a_thread_writes)
{
	struct tgp_snapshot *old, *new;
	bool stop = false;
	pthread_t writer;

	descend(1, false);
	ck_assert_int_eq(tgp_snapshot_take(&old), 0);
	ck_assert_int_eq(pthread_create(&writer, NULL, descend_until_stopped, &stop), 0);
	for (int changes = 0; changes < 30; old = new) {
		ck_assert_int_eq(tgp_snapshot_take(&new), 0);

		const struct tgp_entry *before = old->entries[0], *now = new->entries[0];

		assert_no_bucket_fell(before->histogram, now->histogram);
		ck_assert_uint_le(now->histogram->count, now->times.count);
		changes += now->histogram->count > before->histogram->count;
		tgp_snapshot_free(old);
	}
	__atomic_store_n(&stop, true, __ATOMIC_RELAXED);
	pthread_join(writer, NULL);
	tgp_snapshot_free(old);
}
END_TEST

START_TEST(forked_child_starts_with_an_empty_histogram)
{
	int status;

	descend(3, false);

	pid_t child = fork();

	if (child == 0) {
		bool was_empty = calls_in_histogram("descend") == 0;

		descend(2, false);
		_exit(was_empty && calls_in_histogram("descend") == 2 ? 0 : 1);
	}
	ck_assert_int_eq(waitpid(child, &status, 0), child);
	ck_assert_int_eq(status, 0);
	ck_assert_uint_eq(calls_in_histogram("descend"), 3);
}
END_TEST

static void call_the_first(void)
{
	call("t0");
}

START_TEST(calls_beyond_the_limits_are_timed_and_counted_as_lost)
{
	cap_resources(256);
	ck_assert_int_eq(apply("-Xperf:histogram=*"), 0);
	for (int i = 0; i < MAX_HISTOGRAMS + 2; i++)
		call(format_text("t%d", i));
	run_threads(1, call_the_first);
	ck_assert_int_eq(tgp_timer_enable_histogram(timer_named("extra")), -ENOSPC);
	ck_assert_uint_eq(loss_now("dropped_histogram_calls"), 3);
	ck_assert_uint_eq(calls_in_histogram("t0"), 1);
	ck_assert_uint_eq(entry_now("t0").times.count, 2);
}
END_TEST

START_TEST(report_shows_percentiles)
{
	capture_streams();
	ck_assert_int_eq(tgp_log_configure("initcounters::none"), 0);
	descend(1, false);
	call("plain");
	tgp_milestone("now");
	assert_matches(captured_stdout(), "Max +p50 +p90 +p99");
	assert_matches(captured_stdout(), "descend +1( +[0-9.]+ ?[a-z]+){7}");
	assert_matches(captured_stdout(), "plain +1( +[0-9.]+ ?[a-z]+){4} +- +- +-");
}
END_TEST

START_TEST(json_has_percentiles_once_a_call_has_ended)
{
	capture_streams();
	ck_assert_int_eq(tgp_log_configure("initcounters:stdout::format=json"), 0);
	{
		PERF_HISTOGRAM_SCOPE();
		tgp_milestone("open");
		assert_lacks(captured_stdout(), "p50_ns");
	}
	tgp_milestone("ended");
	assert_matches(captured_stdout(),
		       "\"p50_ns\": [0-9]+, \"p90_ns\": [0-9]+, \"p99_ns\": [0-9]+");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, percentiles_are_within_the_stated_error, 0, 36);
	tcase_add_test(tests, buckets_rise_and_never_span_a_power_of_two);
	tcase_add_test(tests, only_calls_that_end_after_opting_in_are_kept);
	tcase_add_test(tests, option_chooses_present_and_future_timers_by_segments);
	tcase_add_test(tests, bad_option_chooses_nothing);
	tcase_add_test(tests, recursive_and_abandoned_calls_are_kept);
	tcase_add_test(tests, threads_add_up_when_they_follow_each_other);
	tcase_add_test(tests, buckets_never_fall_or_pass_the_count_while_a_thread_writes);
	tcase_add_test(tests, forked_child_starts_with_an_empty_histogram);
	tcase_add_test(tests, calls_beyond_the_limits_are_timed_and_counted_as_lost);
	tcase_add_test(tests, report_shows_percentiles);
	tcase_add_test(tests, json_has_percentiles_once_a_call_has_ended);
}
