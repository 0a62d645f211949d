/* Each allocation of the libraries is refused in turn: alone, and with all that follow it. */
#include "audit.h"
#include "scarcity.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <tagperf/reader.h>
#include <tagperf/yaml.h>
#include <unistd.h>

#define NOTHING_REFUSED 70
#define MANY 600

static struct {
	unsigned long number;
	bool lasting;
	int setup;
	const char *text;
} trial;

static void finish(bool was_refused)
{
	_exit(was_refused ? 0 : NOTHING_REFUSED);
}

static void refuse_each_in_turn(void (*body)(void), int variant)
{
	trial.lasting = variant % 2;
	trial.setup = variant / 2;
	do {
		trial.number++;
		trial.text =
			format_text("allocation %lu%s", trial.number, trial.lasting ? "+" : "");
	} while (run_trial(body, NOTHING_REFUSED, trial.text) == 0);
	ck_assert_uint_gt(trial.number, 3);
}

/* Enough to outgrow the first pieces of the arena, the tables and the region. */
static void use_many_names(void)
{
	for (int i = 0; i < MANY; i++) {
		struct tgp_counter *counter;
		char name[32];

		snprintf(name, sizeof(name), "many_%d", i);
		if (tgp_counter_register(name, TGP_UNIT_NONE, NULL, &counter) == 0)
			tgp_counter_add(counter, 1);
		if (i % 4 == 0 && handles.timer) {
			tgp_scope_end(tgp_scope_begin(handles.timer, name));
			TALLY(scopes);
		}
	}
}

static void *take_safe_steps(void *unused)
{
	take_steps(safe_steps);
	return unused;
}

static void use_everything(void)
{
	pthread_t thread;

	scarcity_begin(trial.number, trial.lasting);

	bool is_set_up = set_up(trial.setup) == 0;

	take_steps(safe_steps);
	register_handles();
	take_steps(other_steps);
	use_many_names();
	if (pthread_create(&thread, NULL, take_safe_steps, NULL) == 0)
		pthread_join(thread, NULL);
	tgp_log_flush();

	bool was_refused = scarcity_end();

	ck_assert(was_refused || (is_set_up && !tally.refusals && !loss_now("dropped_log_lines")));
	audit_numbers(trial.text);
	if (is_set_up)
		audit_lines(trial.text);
	finish(was_refused);
}

START_TEST(numbers_and_lines_are_right_or_reported_as_missing)
{
	refuse_each_in_turn(use_everything, _i);
}
END_TEST

/* It goes on through the library's exit handler, with the report and the saving. */
static void exit_in_scarcity(void)
{
	ck_assert_int_eq(set_up(trial.setup), 0);
	ck_assert_int_eq(tgp_options_apply(&(const char *){ "-Xperf:save=p" }, 1, NULL, 0, NULL),
			 0);
	register_handles();
	take_steps(safe_steps);
	scarcity_begin(trial.number, trial.lasting);
}

static void watch_an_exit(void)
{
	struct tgp_reader *reader;
	const struct tgp_snapshot *sample;
	struct outcome outcome = run_function(exit_in_scarcity);

	ck_assert_msg(outcome.status == 0, "%s: status %d", trial.text, outcome.status);
	if (access("p", F_OK) < 0) {
		assert_matches(outcome.err, "Cannot save the profile .*memory");
		return;
	}
	ck_assert_int_eq(tgp_reader_open("p", 0, &reader), 0);
	ck_assert_int_eq(tgp_reader_sample(reader, &sample), 0);
	ck_assert_uint_eq(tgp_reader_find(reader, "step.adds")->counter, 3);
}

START_TEST(exit_saves_a_whole_profile_or_warns)
{
	trial.lasting = _i % 2;
	trial.setup = 2 + _i / 2;
	for (trial.number = 1; trial.number < 25; trial.number++) {
		trial.text = format_text("allocation %lu", trial.number);
		run_trial(watch_an_exit, 0, trial.text);
	}
}
END_TEST

static void use_a_forked_child(void)
{
	ck_assert_int_eq(set_up(trial.setup), 0);
	register_handles();
	take_steps(safe_steps);
	tgp_log_flush();

	int status;
	pid_t child = fork();

	if (child == 0) {
		tally.adds = tally.scopes = 0;
		scarcity_begin(trial.number, trial.lasting);
		take_steps(safe_steps);

		bool was_refused = scarcity_end();

		audit_numbers(trial.text);
		audit_lines(trial.text);
		finish(was_refused);
	}
	ck_assert_int_eq(waitpid(child, &status, 0), child);
	_exit(WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
}

START_TEST(forked_child_is_right_or_reports_what_is_missing)
{
	refuse_each_in_turn(use_a_forked_child, _i);
}
END_TEST

static char *configuration_now(void)
{
	struct tgp_log_description *description;

	ck_assert_int_eq(tgp_log_describe(&description), 0);
	return format_text("%s", description->text);
}

static void reload_a_file(void)
{
	struct tgp_refusal refusal = { .size = sizeof(refusal) };

	write_file("a.yaml", "outputs:\n- {file: old.log, selections: step}\n");
	ck_assert_int_eq(tgp_yaml_load("a.yaml"), 0);
	write_file("a.yaml", "version: 1\n"
			     "outputs:\n"
			     "- target: stderr\n"
			     "  selections: startuptime, initcounters\n"
			     "- file: logs/new.log\n"
			     "  selections: [step*=debug, step+dump=off]\n"
			     "  decorators: [level, tags]\n"
			     "  mkdirs: true\n"
			     "perf: {depth: 256}\n");

	const char *before = configuration_now();

	scarcity_begin(trial.number, trial.lasting);

	int rc =
		trial.setup ? tgp_yaml_try_reload(&refusal) : tgp_yaml_try_load("a.yaml", &refusal);
	bool was_refused = scarcity_end();

	if (rc == 0) {
		assert_matches(configuration_now(), "new.log .*step\\*=debug.* level,tags ");
		assert_lacks(configuration_now(), "old.log");
	} else {
		ck_assert_msg(rc == -ENOMEM && strstr(refusal.reason, "memory"), "%s: %d, %s",
			      trial.text, rc, refusal.reason);
		ck_assert_str_eq(configuration_now(), before);
	}
	finish(was_refused);
}

START_TEST(configuration_file_applies_wholly_or_blames_memory)
{
	refuse_each_in_turn(reload_a_file, _i);
}
END_TEST

static void host(void)
{
	const char *option = "-Xperf:dir=regions,keep,save=saved.prof";

	ck_assert_int_eq(tgp_options_apply(&option, 1, NULL, 0, NULL), 0);
	capture_streams();
	register_handles();
	take_steps(safe_steps);
	tgp_milestone("done");
}

static void live_host(void)
{
	tgp_log_configure("disable");
	register_handles();
	take_steps(safe_steps);

	PERF_COUNTER_SCOPE("open");
	tgp_milestone("done");
	pause_for_test();
}

static pid_t target_pid;
static const char *target_path;

static void read_a_target(void)
{
	const struct tgp_snapshot *sample;
	struct tgp_reader *reader;

	scarcity_begin(trial.number, trial.lasting);

	int rc = target_path ? tgp_reader_open(target_path, 0, &reader)
			     : tgp_reader_attach(target_pid, &reader);

	for (int i = 0; i < 2 && rc == 0; i++)
		rc = tgp_reader_sample(reader, &sample);
	if (rc == 0)
		rc = tgp_reader_name_threads(reader);

	bool was_refused = scarcity_end();

	if (rc == 0) {
		const struct tgp_entry *timer = tgp_reader_find(reader, "step.scope");

		ck_assert_uint_eq(tgp_reader_find(reader, "step.adds")->counter, 3);
		ck_assert(timer->times.count == 5 && timer->histogram && timer->histogram->count);
		ck_assert_uint_eq(sample->milestone_count, 1);
		ck_assert_uint_eq(sample->loss_count, 0);
		tgp_reader_close(reader);
	} else {
		ck_assert_msg(rc == -ENOMEM && strstr(tgp_reader_error(), "memory"), "%s: %d, %s",
			      trial.text, rc, tgp_reader_error());
	}
	finish(was_refused);
}

START_TEST(reader_gives_right_numbers_or_blames_memory)
{
	if (_i < 2) {
		struct child child = spawn_function(live_host);

		ck_assert(child_read_line(&child));
		target_pid = child.pid;
	} else {
		ck_assert_int_eq(run_function(host).status, 0);
		target_path = run("sh", "-c", "printf %s \"$PWD\"/$0",
				  _i < 4 ? "saved.prof" : "regions/*")
				      .out;
	}
	refuse_each_in_turn(read_a_target, _i);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, numbers_and_lines_are_right_or_reported_as_missing, 0,
			    2 * SETUP_COUNT);
	tcase_add_loop_test(tests, exit_saves_a_whole_profile_or_warns, 0, 4);
	tcase_add_loop_test(tests, forked_child_is_right_or_reports_what_is_missing, 0,
			    2 * SETUP_COUNT);
	tcase_add_loop_test(tests, configuration_file_applies_wholly_or_blames_memory, 0, 4);
	tcase_add_loop_test(tests, reader_gives_right_numbers_or_blames_memory, 0, 6);
}
