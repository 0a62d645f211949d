/* The calls that tagperf(7) allows in a signal handler. */
#include "audit.h"
#include "scarcity.h"

#include <errno.h>
#include <pthread.h>
#include <regex.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#define PROCESSES 12
#define SIGNALS 150

/* Each match of @pattern's first group in @text must be in @other, as @format spells it. */
static size_t assert_names_are_in(const char *text, const char *pattern, const char *other,
				  const char *before, const char *after)
{
	regmatch_t match[2];
	size_t count = 0;
	regex_t regex;

	ck_assert_int_eq(regcomp(&regex, pattern, REG_EXTENDED | REG_NEWLINE), 0);
	for (; regexec(&regex, text, 2, match, 0) == 0; text += match[0].rm_eo, count++)
		assert_matches(other,
			       format_text("%s%.*s%s", before, match[1].rm_eo - match[1].rm_so,
					   text + match[1].rm_so, after));
	regfree(&regex);
	return count;
}

START_TEST(manual_lists_exactly_the_calls_that_are_tested)
{
	const char *steps = read_file(source_path("tests/limits/safe_steps.c"));
	char *list = strstr(read_file(source_path("man/tagperf.7")), "\n.Ss Signal handlers\n");

	ck_assert(list && strstr(list, "\n.El\n"));
	*strstr(list, "\n.El\n") = '\0';
	ck_assert(assert_names_are_in(list, "^\\.Fn ([A-Za-z_]+)", steps, "\\b", "\\("));
	ck_assert(assert_names_are_in(steps, "\\b((tgp|TGP|PERF)_[A-Za-z_]+)\\(", list, "^\\.Fn ",
				      "\\b"));
}
END_TEST

static int setup;
static unsigned int handled, next_step;

static void handle(int number)
{
	const unsigned long requests = heap_requests();
	const int saved_errno = errno;

	(void)number;
	if (!safe_steps[next_step].name)
		next_step = 0;

	const struct step *step = &safe_steps[next_step++];

	step->take();
	if (heap_requests() != requests || errno != saved_errno)
		ck_abort_msg("%s used the heap or changed errno", step->name);
	__atomic_add_fetch(&handled, 1, __ATOMIC_RELAXED);
}

static void prepare(void)
{
	ck_assert_int_eq(set_up(setup), 0);
	/* The manual's condition: the background thread runs. */
	if (setup_is_asynchronous(setup))
		tgp_info("step", "first");
	signal(SIGALRM, handle);
}

static void *raise_for_each_step(void *unused)
{
	for (const struct step *step = safe_steps; step->name; step++)
		raise(SIGALRM);
	return unused;
}

/* glibc allocates for a thread's value of any key but the first 32. */
START_TEST(first_uses_in_a_handler_stay_off_the_heap_however_many_keys_the_host_has)
{
	pthread_t thread;
	pthread_key_t key;

	for (int i = 0; i < 40; i++)
		ck_assert_int_eq(pthread_key_create(&key, NULL), 0);
	capture_streams();
	setup = _i;
	prepare();
	raise_for_each_step(NULL);
	register_handles();
	ck_assert_int_eq(pthread_create(&thread, NULL, raise_for_each_step, NULL), 0);
	pthread_join(thread, NULL);
	audit_numbers("in a handler");
	audit_lines("in a handler");
}
END_TEST

static void mask_alarms(int how)
{
	sigset_t alarm;

	sigemptyset(&alarm);
	sigaddset(&alarm, SIGALRM);
	pthread_sigmask(how, &alarm, NULL);
}

static void churn_the_heap(void)
{
	for (size_t size = 2000; size < 40000; size += 100) {
		void *volatile block = malloc(size);

		free(block);
	}
}

/* Each alarm is set when the one before has been handled, so that the thread gets on. */
static void handle_and_rearm(int number)
{
	handle(number);
	setitimer(ITIMER_REAL, &(struct itimerval){ .it_value.tv_usec = 20 + handled % 37 }, NULL);
}

/* On a thread of its own, since malloc() takes no lock in a process that has only one. */
static void work_in_the_storm(void)
{
	mask_alarms(SIG_UNBLOCK);
	raise(SIGALRM);
	take_steps(safe_steps);
	take_steps(other_steps);
	while (__atomic_load_n(&handled, __ATOMIC_RELAXED) < SIGNALS) {
		churn_the_heap();
		take_steps(safe_steps);
	}
}

static void weather_a_storm(void)
{
	prepare();
	if (next_step % 2)
		register_handles();
	signal(SIGALRM, handle_and_rearm);
	mask_alarms(SIG_BLOCK);
	run_threads(1, work_in_the_storm);
	audit_numbers("in a storm");
	audit_lines("in a storm");
}

START_TEST(storm_of_signals_hangs_nothing_and_every_loss_is_counted)
{
	setup = _i;
	for (next_step = 0; next_step < PROCESSES; next_step++)
		run_trial(weather_a_storm, 0, "in a storm");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, manual_lists_exactly_the_calls_that_are_tested);
	tcase_add_loop_test(
		tests, first_uses_in_a_handler_stay_off_the_heap_however_many_keys_the_host_has, 0,
		SETUP_COUNT);
	tcase_add_loop_test(tests, storm_of_signals_hangs_nothing_and_every_loss_is_counted, 0,
			    SETUP_COUNT);
}
