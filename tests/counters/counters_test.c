#include "../support/own_counters.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>

START_TEST(macros_and_handles_share_a_counter)
{
	struct tgp_counter *counter = NULL;
	void (*add_by_address)(struct tgp_counter *, uint64_t) = tgp_counter_add;

	PERF_COUNTER_ADD("class.bytes", 4096);
	PERF_COUNTER_INC("class.bytes");
	ck_assert_int_eq(tgp_counter_register("class.bytes", TGP_UNIT_NONE, NULL, &counter), 0);
	tgp_counter_add(counter, 10);
	add_by_address(counter, 100);
	ck_assert_uint_eq(tgp_counter_value(counter), 4207);
	ck_assert_uint_eq(entry_now("class.bytes").counter, 4207);
	ck_assert_int_eq(entry_now("class.bytes").kind, TGP_KIND_COUNTER);
}
END_TEST

START_TEST(counter_has_64_bits)
{
	PERF_COUNTER_ADD("big", UINT64_MAX - 1);
	PERF_COUNTER_INC("big");
	ck_assert_uint_eq(entry_now("big").counter, UINT64_MAX);
}
END_TEST

START_TEST(amount_is_evaluated_once)
{
	int evaluated = 0;

	for (int i = 0; i < 2; i++) {
		PERF_COUNTER_ADD("counter", (uint64_t)++evaluated);
		PERF_GAUGE_ADD("gauge", ++evaluated);
	}
	ck_assert_int_eq(evaluated, 4);
}
END_TEST

START_TEST(gauge_is_signed)
{
	struct tgp_gauge *gauge = NULL;

	PERF_GAUGE_SET("heap.used", 10);
	PERF_GAUGE_ADD("heap.used", -25);
	ck_assert_int_eq(entry_now("heap.used").gauge, -15);
	ck_assert_int_eq(tgp_gauge_register("heap.used", TGP_UNIT_NONE, NULL, &gauge), 0);
	tgp_gauge_set(gauge, INT64_MIN);
	ck_assert_int_eq(tgp_gauge_value(gauge), INT64_MIN);
}
END_TEST

START_TEST(string_grows_shrinks_and_says_when_it_is_cut)
{
	char *at_limit = format_text("%4095s", "x");

	PERF_STRING_SET("phase", "boot");
	ck_assert_str_eq(entry_now("phase").string, "boot");
	PERF_STRING_SET("phase", at_limit);
	ck_assert(strcmp(entry_now("phase").string, at_limit) == 0);
	ck_assert(!entry_now("phase").truncated);

	/* The limit falls inside the last character. */
	PERF_STRING_SET("phase", format_text("%4094s\xc3\xa9", "x"));
	ck_assert_uint_eq(strlen(entry_now("phase").string), 4094);
	ck_assert(entry_now("phase").truncated);
	PERF_STRING_SET("phase", NULL);
	ck_assert_str_eq(entry_now("phase").string, "");
	ck_assert(!entry_now("phase").truncated);
}
END_TEST

START_TEST(registering_describes_a_name_in_use)
{
	PERF_COUNTER_INC("io.read");
	ck_assert_int_eq(tgp_counter_register("io.read", TGP_UNIT_BYTES, "Bytes read", NULL), 0);
	ck_assert_int_eq(tgp_counter_register("io.read", TGP_UNIT_NONE, NULL, NULL), 0);
	ck_assert_int_eq(entry_now("io.read").unit, TGP_UNIT_BYTES);
	ck_assert_str_eq(entry_now("io.read").description, "Bytes read");
	ck_assert_int_eq(tgp_counter_register("io.read", TGP_UNIT_NONE, "Input", NULL), 0);
	ck_assert_int_eq(entry_now("io.read").unit, TGP_UNIT_BYTES);
	ck_assert_str_eq(entry_now("io.read").description, "Input");
}
END_TEST

START_TEST(entries_are_listed_as_a_hierarchy)
{
	static const char *const sorted[] = { "a", "a.b", "a.b.c", "a.c", "a0", "a_b" };

	for (size_t i = 6; i-- > 0;)
		ck_assert_int_eq(tgp_counter_register(sorted[i], TGP_UNIT_NONE, NULL, NULL), 0);

	const struct tgp_snapshot *snapshot = take_snapshot();

	ck_assert_uint_eq(snapshot->entry_count, 6);
	for (size_t i = 0; i < 6; i++)
		ck_assert_str_eq(snapshot->entries[i]->name, sorted[i]);
	ck_assert_ptr_null(tgp_snapshot_find(snapshot, "a.d"));
}
END_TEST

static const char *const bad_names[] = {
	NULL, "", ".", "a.", ".a", "a..b", "a b", "a-b", "\xc3\xa9"
};

START_TEST(bad_name_is_refused_and_counted)
{
	struct tgp_counter *counter = NULL;

	capture_streams();
	ck_assert_int_eq(tgp_counter_register(bad_names[_i], TGP_UNIT_NONE, NULL, &counter),
			 -EINVAL);
	ck_assert_ptr_null(counter);
	tgp_counter_add(counter, 1);
	ck_assert_uint_eq(take_snapshot()->entry_count, 0);
	ck_assert_uint_eq(loss_now("rejected_names"), 1);
	assert_contains(captured_stderr(), "Rejected the counter");
}
END_TEST

START_TEST(limits_of_a_registration_hold_exactly)
{
	cap_resources(64);
	capture_streams();
	ck_assert_int_eq(tgp_timer_register(format_text("%0255d", 1), NULL, NULL), 0);
	ck_assert_int_eq(tgp_timer_register(format_text("%0256d", 1), NULL, NULL), -EINVAL);
	ck_assert_int_eq(tgp_timer_register("a", format_text("%1023d", 1), NULL), 0);
	ck_assert_int_eq(tgp_timer_register("b", format_text("%1024d", 1), NULL), -E2BIG);
	ck_assert_int_eq(tgp_gauge_register("c", (enum tgp_unit)77, NULL, NULL), -EINVAL);
	ck_assert_uint_eq(take_snapshot()->entry_count, 2);
}
END_TEST

START_TEST(rejected_macro_warns_once_and_does_nothing)
{
	capture_streams();
	PERF_COUNTER_INC("taken");
	for (int i = 0; i < 3; i++) {
		PERF_COUNTER_SCOPE("taken");
		PERF_GAUGE_SET("taken", 99);
		PERF_GAUGE_SET("taken", 99);
		PERF_COUNTER_INC("bad \033[2Jname");
	}
	ck_assert_uint_eq(entry_now("taken").counter, 1);
	ck_assert_uint_eq(loss_now("rejected_names"), 3);
	ck_assert_uint_eq(count_occurrences(captured_stderr(), "\n"), 3);
	assert_contains(captured_stderr(), "Rejected the gauge 'taken': a counter has this name.");
	assert_contains(captured_stderr(), "'bad \\x1b[2Jname'");
	ck_assert_str_eq(captured_stdout(), "");
}
END_TEST

START_TEST(errno_is_kept)
{
	capture_streams();
	errno = EXDEV;
	{
		PERF_STARTUP_SCOPE_LABEL("timer", "label");
		PERF_COUNTER_INC("counter");
		PERF_COUNTER_INC("not a name");
		PERF_GAUGE_SET("gauge", 1);
		PERF_STRING_SET("string", "text");
		tgp_startup_done();
	}

	int kept = errno;

	ck_assert_int_eq(kept, EXDEV);
}
END_TEST

#define MAX_NAMES 131072

START_TEST(names_stop_at_the_limit)
{
	struct tgp_counter *counter = NULL;
	uint64_t wrong = 0;
	char name[32];

	cap_resources(256);
	capture_streams();
	for (unsigned int i = 0; i < MAX_NAMES + 100; i++) {
		snprintf(name, sizeof(name), "many.n%06u", i);
		if (tgp_counter_register(name, TGP_UNIT_NONE, NULL, &counter) == 0)
			tgp_counter_add(counter, i);
	}
	ck_assert_int_eq(tgp_counter_register(name, TGP_UNIT_NONE, NULL, NULL), -ENOSPC);
	ck_assert_uint_eq(loss_now("rejected_names"), 100);
	ck_assert_uint_lt(count_occurrences(captured_stderr(), "\n"), 40);

	const struct tgp_snapshot *snapshot = take_snapshot();

	ck_assert_uint_eq(snapshot->entry_count, MAX_NAMES);
	for (size_t i = 0; i < MAX_NAMES; i++)
		wrong += snapshot->entries[i]->counter != i;
	ck_assert_uint_eq(wrong, 0);
}
END_TEST

#define ROUNDS 200000

static void add_many(void)
{
	for (int i = 0; i < ROUNDS; i++) {
		PERF_COUNTER_ADD("shared.counter", 3);
		PERF_GAUGE_ADD("shared.gauge", -1);
	}
}

START_TEST(no_update_is_lost_under_threads)
{
	/* The second team takes over the first one's shards. */
	run_threads(8, add_many);
	run_threads(8, add_many);
	ck_assert_uint_eq(entry_now("shared.counter").counter, UINT64_C(16) * 3 * ROUNDS);
	ck_assert_int_eq(entry_now("shared.gauge").gauge, INT64_C(-16) * ROUNDS);
}
END_TEST

static void register_the_same_names(void)
{
	struct tgp_counter *counter = NULL;
	char name[32];

	for (int i = 0; i < 1000; i++) {
		snprintf(name, sizeof(name), "raced.n%d", i);
		tgp_counter_register(name, TGP_UNIT_EVENTS, "Raced", &counter);
		tgp_counter_add(counter, 1);
	}
}

START_TEST(racing_registrations_agree)
{
	run_threads(4, register_the_same_names);

	const struct tgp_snapshot *snapshot = take_snapshot();

	ck_assert_uint_eq(snapshot->entry_count, 1000);
	for (size_t i = 0; i < snapshot->entry_count; i++)
		ck_assert_uint_eq(snapshot->entries[i]->counter, 4);
}
END_TEST

static pthread_key_t late_key;

static void count_late(void *value)
{
	PERF_COUNTER_SCOPE("late.scope");
	PERF_COUNTER_INC("late.counter");
	(void)value;
}

static void count_and_arm_destructor(void)
{
	count_late(NULL);
	pthread_setspecific(late_key, &late_key);
}

START_TEST(thread_destructors_are_counted)
{
	/* The library's keys come first, so its destructors run before ours. */
	count_late(NULL);
	ck_assert_int_eq(pthread_key_create(&late_key, count_late), 0);
	run_threads(4, count_and_arm_destructor);
	ck_assert_uint_eq(entry_now("late.counter").counter, 9);
	ck_assert_uint_eq(entry_now("late.scope").times.count, 9);
	ck_assert_uint_eq(entry_now("late.scope").untimed, 0);
}
END_TEST

/* Names of every length, many of which agree for longer than one key of the sort. */
START_TEST(thousands_of_names_come_out_in_order)
{
	enum {
		COUNT = 4095
	};

	for (unsigned int i = 0; i < COUNT; i++) {
		char name[64] = "n", *end = name + 1;

		for (unsigned int bits = i * 1021 % COUNT + 1; bits > 1; bits /= 2)
			end = stpcpy(end, bits % 2 ? ".Aa" : "_zz0");
		ck_assert_int_eq(tgp_counter_register(name, TGP_UNIT_NONE, NULL, NULL), 0);
	}

	const struct tgp_snapshot *snapshot = take_snapshot();

	ck_assert_uint_eq(snapshot->entry_count, COUNT);
	for (size_t i = 1; i < COUNT; i++)
		ck_assert_str_lt(snapshot->entries[i - 1]->name, snapshot->entries[i]->name);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, thousands_of_names_come_out_in_order);
	tcase_add_test(tests, macros_and_handles_share_a_counter);
	tcase_add_test(tests, counter_has_64_bits);
	tcase_add_test(tests, amount_is_evaluated_once);
	tcase_add_test(tests, gauge_is_signed);
	tcase_add_test(tests, string_grows_shrinks_and_says_when_it_is_cut);
	tcase_add_test(tests, registering_describes_a_name_in_use);
	tcase_add_test(tests, entries_are_listed_as_a_hierarchy);
	tcase_add_loop_test(tests, bad_name_is_refused_and_counted, 0, LENGTH(bad_names));
	tcase_add_test(tests, limits_of_a_registration_hold_exactly);
	tcase_add_test(tests, rejected_macro_warns_once_and_does_nothing);
	tcase_add_test(tests, errno_is_kept);
	tcase_add_test(tests, names_stop_at_the_limit);
	tcase_add_test(tests, no_update_is_lost_under_threads);
	tcase_add_test(tests, racing_registrations_agree);
	tcase_add_test(tests, thread_destructors_are_counted);
}
