/* An output's callback may call anything: the call works or is refused, and nothing hangs. */
#include "audit.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#define ROUNDS 20

static const char *const callback_outputs[] = { "call:callback=steps",
						"call:callback=steps::async=stall" };
static int calls;

static void call_back(tgp_log_callback *function, int variant)
{
	capture_streams();
	ck_assert_int_eq(set_up(variant / 2), 0);
	ck_assert_int_eq(tgp_log_callback_register("steps", function, NULL), 0);
	ck_assert_int_eq(tgp_log_configure(callback_outputs[variant % 2]), 0);
}

static void take_every_step(const struct tgp_log_record *record, void *context)
{
	(void)record;
	(void)context;
	if (!calls++)
		register_handles();
	take_steps(safe_steps);
	take_steps(other_steps);
}

START_TEST(callback_may_take_every_step)
{
	call_back(take_every_step, _i);
	for (int i = 0; i < 3; i++)
		tgp_info("call", "now");
	ck_assert_int_eq(tgp_log_flush(), 0);
	ck_assert_int_eq(calls, 3);
	audit_numbers("in a callback");
	audit_lines("in a callback");
	ck_assert_uint_eq(loss_now("dropped_updates"), 0);
}
END_TEST

static void reconfigure(const struct tgp_log_record *record, void *context)
{
	(void)record;
	(void)context;
	ck_assert_int_eq(tgp_log_configure("disable"), -EDEADLK);
	ck_assert_int_eq(tgp_log_rotate(), -EDEADLK);
	ck_assert_int_eq(tgp_options_apply(&(const char *){ "-Xlog:disable" }, 1, NULL, 0, NULL),
			 -EDEADLK);
	ck_assert_int_eq(tgp_log_callback_unregister("steps"), -EDEADLK);
	calls++;
}

START_TEST(callback_that_reconfigures_is_refused_and_changes_nothing)
{
	call_back(reconfigure, _i);
	tgp_info("call", "first");
	tgp_info("call", "second");
	ck_assert_int_eq(tgp_log_flush(), 0);
	ck_assert_int_eq(calls, 2);
}
END_TEST

static void call_and_reconfigure(void)
{
	for (int i = 0; i < ROUNDS; i++) {
		tgp_info("call", "now");
		ck_assert_int_eq(tgp_log_configure(i % 2 ? "step=off:other.log" : "step:other.log"),
				 0);
		safe_steps[0].take();
		tgp_log_flush();
	}
}

START_TEST(callback_may_take_every_step_while_other_threads_reconfigure)
{
	call_back(take_every_step, _i);
	register_handles();
	calls = 1;
	run_threads(3, call_and_reconfigure);
	ck_assert_int_eq(tgp_log_flush(), 0);
	ck_assert_int_eq(calls, 1 + 3 * ROUNDS);
	audit_numbers("in a callback");
	audit_lines("in a callback");
}
END_TEST

static void log_and_exit(const struct tgp_log_record *record, void *context)
{
	(void)record;
	(void)context;
	tgp_info("step", "last words");
	exit(7);
}

static int exiting_variant;

static void exit_in_a_callback(void)
{
	call_back(log_and_exit, exiting_variant);
	tgp_info("step", "earlier words");
	tgp_info("call", "now");
	for (;;)
		pause();
}

START_TEST(callback_that_exits_loses_no_line_of_other_outputs)
{
	exiting_variant = _i;
	ck_assert_int_eq(run_function(exit_in_a_callback).status, 7);
	assert_contains(read_file("steps.log"), "earlier words");
	assert_contains(read_file("steps.log"), "last words");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, callback_may_take_every_step, 0, 2 * SETUP_COUNT);
	tcase_add_loop_test(tests, callback_that_reconfigures_is_refused_and_changes_nothing, 0, 2);
	tcase_add_loop_test(tests, callback_may_take_every_step_while_other_threads_reconfigure, 0,
			    2 * SETUP_COUNT);
	tcase_add_loop_test(tests, callback_that_exits_loses_no_line_of_other_outputs, 0,
			    2 * SETUP_COUNT);
}
