/* Forks, limits and closed descriptors: the host carries on, and so does the counting. */
#include "../support/own_counters.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void assert_succeeds(void (*body)(void))
{
	struct outcome child = run_function(body);

	ck_assert_msg(child.status == 0, "status %d: %s", child.status, child.err);
}

static void use_every_kind(void)
{
	PERF_COUNTER_SCOPE_LABEL("timer", "label");
	PERF_COUNTER_INC("counter");
	PERF_GAUGE_ADD("gauge", 10);
}

static void check_inheritance(void)
{
	ck_assert_uint_eq(entry_now("counter").counter, 0);
	ck_assert_str_eq(entry_now("counter").description, "Described");
	ck_assert_uint_eq(entry_now("timer").times.count, 0);
	ck_assert_int_eq(entry_now("gauge").gauge, 10);
	ck_assert_str_eq(entry_now("string").string, "inherited");
	ck_assert_int_eq(take_snapshot()->pid, getpid());
	use_every_kind();
	PERF_STRING_SET("string", "the child's");
	ck_assert_uint_eq(entry_now("counter").counter, 1);
	ck_assert_str_eq(tree_now(), "timer[label]:1");
}

static void fork_again_untouched(void)
{
	assert_succeeds(check_inheritance);
}

START_TEST(child_keeps_names_and_state_but_counts_from_zero)
{
	tgp_counter_register("counter", TGP_UNIT_EVENTS, "Described", NULL);
	use_every_kind();
	PERF_STRING_SET("string", "inherited");
	assert_succeeds(check_inheritance);
	assert_succeeds(fork_again_untouched);
	assert_succeeds(use_every_kind);
	ck_assert_uint_eq(entry_now("counter").counter, 1);
	ck_assert_int_eq(entry_now("gauge").gauge, 10);
	ck_assert_str_eq(entry_now("string").string, "inherited");
	ck_assert_str_eq(tree_now(), "timer[label]:1");
}
END_TEST

static uint64_t spawning, before_the_fork_ns;

static void end_the_inherited_scope(void)
{
	tgp_scope_end(spawning);
	use_every_kind();
	ck_assert_str_eq(tree_now(), "main:1(spawn:1 timer[label]:1)");
	ck_assert_uint_eq(entry_now("spawn").times.open + entry_now("spawn").abandoned, 0);

	uint64_t total_ns = entry_now("main").times.total_ns;

	ck_assert_uint_lt(total_ns, (monotonic_ns() - before_the_fork_ns) * 101 / 100);
}

START_TEST(open_scopes_go_on_in_the_child_from_the_fork)
{
	PERF_COUNTER_SCOPE("main");
	spawning = PERF_SCOPE_BEGIN("spawn");
	spend_ms(50);
	before_the_fork_ns = monotonic_ns();
	assert_succeeds(end_the_inherited_scope);
	ck_assert_uint_eq(entry_now("spawn").times.open, 1);
}
END_TEST

static void only_count(void)
{
	PERF_COUNTER_INC("counter");
	ck_assert_uint_eq(entry_now("main").times.open, 1);
}

START_TEST(child_that_opens_no_scope_still_has_the_inherited_ones)
{
	PERF_COUNTER_SCOPE("main");
	assert_succeeds(only_count);
}
END_TEST

static bool stop;

static void *keep_taking_the_lock(void *unused)
{
	while (!__atomic_load_n(&stop, __ATOMIC_RELAXED)) {
		PERF_STRING_SET("busy", "yes");
		use_every_kind();
	}
	return unused;
}

START_TEST(fork_is_safe_while_other_threads_count)
{
	pthread_t thread;

	pthread_create(&thread, NULL, keep_taking_the_lock, NULL);
	for (int i = 0; i < 50; i++) {
		struct tgp_counter *counter = NULL;
		int status = -1;
		pid_t pid = fork();

		if (pid == 0) {
			use_every_kind();
			tgp_counter_register("counter", TGP_UNIT_NONE, NULL, &counter);
			_exit(tgp_counter_value(counter) != 1);
		}
		waitpid(pid, &status, 0);
		ck_assert_int_eq(status, 0);
	}
	__atomic_store_n(&stop, true, __ATOMIC_RELAXED);
	pthread_join(thread, NULL);
}
END_TEST

static void count_enough_to_grow(void)
{
	struct tgp_counter *counter = NULL;
	char name[32];

	for (int i = 0; i < 5000; i++) {
		snprintf(name, sizeof(name), "grown.n%d", i);
		tgp_counter_register(name, TGP_UNIT_NONE, NULL, &counter);
		tgp_counter_add(counter, 7);
	}
	use_every_kind();
}

static void assert_counted_privately(int reason)
{
	ck_assert_int_eq(tgp_sharing_status(), -reason);
	ck_assert_uint_eq(entry_now("grown.n4999").counter, 7);
	ck_assert_str_eq(tree_now(), "timer[label]:1");
	ck_assert_uint_eq(take_snapshot()->loss_count, 0);
}

static const struct {
	int resource;
	rlim_t limit;
	int reason;
} limits[] = {
	{ RLIMIT_FSIZE, 0, EFBIG },
	{ RLIMIT_FSIZE, 70000, EFBIG },
	{ RLIMIT_NOFILE, 0, EMFILE },
};

START_TEST(counting_goes_on_when_a_limit_stops_the_sharing)
{
	struct rlimit before, lowered;

	getrlimit(limits[_i].resource, &before);
	lowered = (struct rlimit){ limits[_i].limit, before.rlim_max };
	setrlimit(limits[_i].resource, &lowered);
	count_enough_to_grow();
	setrlimit(limits[_i].resource, &before);
	assert_counted_privately(limits[_i].reason);
}
END_TEST

START_TEST(reused_descriptor_is_left_alone)
{
	struct stat status;
	int database = open("database", O_RDWR | O_CREAT, 0600);

	ck_assert_int_eq(tgp_init(NULL, NULL, 0), 0);
	ck_assert_int_ge(dup2(database, own_region_descriptor()), 0);
	count_enough_to_grow();
	assert_counted_privately(EBADF);
	assert_succeeds(use_every_kind);
	ck_assert_int_eq(fstat(database, &status), 0);
	ck_assert_int_eq(status.st_size, 0);
}
END_TEST

START_TEST(region_never_takes_a_standard_stream)
{
	close(STDOUT_FILENO);
	use_every_kind();
	ck_assert_int_eq(fcntl(STDOUT_FILENO, F_GETFD), -1);
	ck_assert_int_eq(tgp_sharing_status(), 0);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, child_keeps_names_and_state_but_counts_from_zero);
	tcase_add_test(tests, open_scopes_go_on_in_the_child_from_the_fork);
	tcase_add_test(tests, child_that_opens_no_scope_still_has_the_inherited_ones);
	tcase_add_test(tests, fork_is_safe_while_other_threads_count);
	tcase_add_loop_test(tests, counting_goes_on_when_a_limit_stops_the_sharing, 0,
			    LENGTH(limits));
	tcase_add_test(tests, reused_descriptor_is_left_alone);
	tcase_add_test(tests, region_never_takes_a_standard_stream);
}
