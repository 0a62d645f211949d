/* Scopes whose ends are skipped. */
#include "../support/own_counters.h"

#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <unistd.h>

static jmp_buf handler;

NOINLINE static void throw_error(void)
{
	PERF_COUNTER_SCOPE("fail");
	longjmp(handler, 1);
}

NOINLINE static void parse(void)
{
	PERF_COUNTER_SCOPE("parse");
	throw_error();
}

NOINLINE static void recover(void)
{
	PERF_COUNTER_SCOPE("recover");
}

static void assert_abandoned(const char *name, uint64_t count)
{
	struct tgp_entry entry = entry_now(name);

	ck_assert_uint_eq(entry.abandoned, count);
	ck_assert_uint_eq(entry.times.open, 0);
	ck_assert_uint_eq(entry.untimed, 0);
}

START_TEST(enclosing_scope_closes_what_longjmp_skipped)
{
	{
		PERF_COUNTER_SCOPE("run");
		if (!setjmp(handler))
			parse();
	}
	ck_assert_str_eq(tree_now(), "run:1(parse:1(fail:1))");
	assert_abandoned("run", 0);
	assert_abandoned("parse", 1);
	assert_abandoned("fail", 1);
}
END_TEST

START_TEST(retry_loop_does_not_pile_up_scopes)
{
	PERF_COUNTER_SCOPE("run");
	for (volatile int i = 0; i < 5000; i++)
		if (!setjmp(handler))
			parse();
	recover();
	ck_assert_str_eq(tree_now(), "run:1(parse:5000(fail:5000) recover:1)");
	assert_abandoned("parse", 5000);
}
END_TEST

NOINLINE static void parse_in_explicit_scope(void)
{
	PERF_COUNTER_SCOPE("block");
	PERF_SCOPE_BEGIN("explicit");
	throw_error();
}

START_TEST(explicit_scope_is_skipped_with_the_block_around_it)
{
	for (volatile int i = 0; i < 2000; i++)
		if (!setjmp(handler))
			parse_in_explicit_scope();
	recover();
	ck_assert_str_eq(tree_now(), "block:2000(explicit:2000(fail:2000)) recover:1");
	assert_abandoned("explicit", 2000);
}
END_TEST

START_TEST(jump_within_one_function_is_noticed)
{
	static int rounds;

	setjmp(handler);
	{
		PERF_COUNTER_SCOPE("first");
		PERF_COUNTER_SCOPE("second");
		if (++rounds < 10)
			longjmp(handler, 1);
	}
	ck_assert_str_eq(tree_now(), "first:10(second:10)");
	assert_abandoned("first", 9);
}
END_TEST

START_TEST(unwinding_to_a_mark_closes_at_once)
{
	PERF_COUNTER_SCOPE("run");

	const uint64_t mark = tgp_scope_mark();

	if (!setjmp(handler)) {
		PERF_SCOPE_BEGIN("explicit");
		parse();
	}
	tgp_scope_unwind(mark);
	assert_abandoned("explicit", 1);
	assert_abandoned("fail", 1);
	ck_assert_uint_eq(entry_now("run").times.open, 1);
}
END_TEST

static void exit_inside_scopes(void)
{
	PERF_COUNTER_SCOPE("outer");
	PERF_COUNTER_SCOPE("inner");
	spend_ms(1);
	pthread_exit(NULL);
}

START_TEST(thread_exit_closes_its_scopes)
{
	run_threads(3, exit_inside_scopes);
	run_threads(3, exit_inside_scopes);
	ck_assert_str_eq(tree_now(), "outer:6(inner:6)");
	assert_abandoned("inner", 6);
	ck_assert_uint_ge(entry_now("outer").times.total_ns, 6 * NS_PER_MS);
}
END_TEST

static void cancel_inside_a_scope(void)
{
	pthread_cancel(pthread_self());

	/* The cancellation is pending through all of these first uses. */
	PERF_COUNTER_SCOPE("cancelled");
	PERF_COUNTER_INC("reached");
	pthread_testcancel();
}

START_TEST(cancellation_closes_scopes_and_keeps_no_lock)
{
	run_threads(1, cancel_inside_a_scope);
	assert_abandoned("cancelled", 1);
	ck_assert_uint_eq(entry_now("reached").counter, 1);
}
END_TEST

static char *first_threads_stack;
static const size_t signal_stack_size = 256 << 10;

static void on_signal(int number)
{
	(void)number;
	recover();
}

static void take_signal_on_a_higher_stack(void)
{
	stack_t higher = { .ss_sp = first_threads_stack, .ss_size = signal_stack_size }, before;
	struct sigaction action = { .sa_handler = on_signal, .sa_flags = SA_ONSTACK };

	PERF_COUNTER_SCOPE("interrupted");
	sigaltstack(&higher, &before);
	sigaction(SIGUSR1, &action, NULL);
	raise(SIGUSR1);
	sigaltstack(&before, NULL);
}

START_TEST(scope_on_another_stack_abandons_nothing)
{
	first_threads_stack = __builtin_alloca(signal_stack_size);
	run_threads(1, take_signal_on_a_higher_stack);
	ck_assert_str_eq(tree_now(), "interrupted:1(recover:1)");
	assert_abandoned("interrupted", 0);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, enclosing_scope_closes_what_longjmp_skipped);
	tcase_add_test(tests, retry_loop_does_not_pile_up_scopes);
	tcase_add_test(tests, explicit_scope_is_skipped_with_the_block_around_it);
	tcase_add_test(tests, jump_within_one_function_is_noticed);
	tcase_add_test(tests, unwinding_to_a_mark_closes_at_once);
	tcase_add_test(tests, thread_exit_closes_its_scopes);
	tcase_add_test(tests, cancellation_closes_scopes_and_keeps_no_lock);
	tcase_add_test(tests, scope_on_another_stack_abandons_nothing);
}
