/* The stack that tagperf(7) says a call needs. Each step is the first use in its process. */
#include "audit.h"

#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <tagperf/reader.h>
#include <tagperf/yaml.h>
#include <unistd.h>

#define SAFE_CALL_KIB 12
#define OTHER_CALL_KIB 48
#define PAINT 0x5a

static const struct step *step;
static int setup, allowed_kib;
static char *handlers_frame;

static void prepare(void)
{
	ck_assert_int_eq(set_up(setup), 0);
	ck_assert_int_eq(tgp_log_configure("step*:rotated.log:utctime:filesize=1,filecount=2"), 0);
	if (strstr(step->name, "handle"))
		register_handles();
}

/* A site's first line takes another path than the rest. */
static void *take_twice(void *unused)
{
	step->take();
	step->take();
	return unused;
}

static void take_on_the_smallest_thread(void)
{
	pthread_attr_t attributes;
	pthread_t thread;

	prepare();
	pthread_attr_init(&attributes);
	ck_assert_int_eq(pthread_attr_setstacksize(&attributes, (size_t)PTHREAD_STACK_MIN), 0);
	ck_assert_int_eq(pthread_create(&thread, &attributes, take_twice, NULL), 0);
	pthread_join(thread, NULL);
	audit_numbers(step->name);
}

static void handle(int number)
{
	(void)number;
	handlers_frame = __builtin_frame_address(0);
	take_twice(NULL);
}

static void measure_on_a_signal_stack(void)
{
	static char stack[256 << 10];
	const struct sigaction action = { .sa_handler = handle, .sa_flags = SA_ONSTACK };
	const char *deepest = memset(stack, PAINT, sizeof(stack));

	prepare();
	ck_assert_int_eq(sigaltstack(&(stack_t){ .ss_sp = stack, .ss_size = sizeof(stack) }, NULL),
			 0);
	sigaction(SIGUSR1, &action, NULL);
	raise(SIGUSR1);
	while (*deepest == PAINT)
		deepest++;
	ck_assert_msg(handlers_frame - deepest <= allowed_kib << 10, "%s took %td bytes",
		      step->name, handlers_frame - deepest);
	audit_numbers(step->name);
}

static void try_each(const struct step *steps, void (*body)(void), int kib)
{
	assert_contains(read_file(source_path("man/tagperf.7")),
			format_text("needs at most %d KiB", kib));
	allowed_kib = kib;
	for (step = steps; step->name; step++)
		run_trial(body, 0, step->name);
}

static const char *request;
static pid_t asker;

static void serve_a_request(void)
{
	int status;

	if (!asker)
		return;
	while (waitpid(asker, &status, WNOHANG) == 0)
		tgp_trace("muted", "nothing");
	asker = 0;
	if (status)
		_exit(1);
}

static void ask(void)
{
	ck_assert_int_eq(tgp_options_apply(&(const char *){ "-Xperf:logdir=." }, 1, NULL, 0, NULL),
			 0);
	PERF_COUNTER_INC("opens.the_region");
	asker = spawn(build_path("counterstat"), "--timeout", "60s", "--log", request,
		      format_text("%d", getpid()))
			.pid;
	measure_on_a_signal_stack();
}

static void start(void)
{
	char program[] = "", option[] = "-Xperf:save=p,dir=d,logdir=.";

	tgp_init(&(int){ 2 }, (char *[]){ program, option, NULL }, 0);
}

static void load_a_file(void)
{
	write_file("a.yaml", "outputs:\n- {file: a/b.log, mkdirs: true}\nperf: {save: p}\n");
	ck_assert_int_eq(tgp_yaml_load("a.yaml"), 0);
	ck_assert_int_eq(tgp_log_configure("@a.yaml"), 0);
}

static void read_a_process(void)
{
	const struct tgp_snapshot *sample;
	struct tgp_reader *reader;

	PERF_COUNTER_SCOPE("open");
	ck_assert_int_eq(tgp_reader_attach(getpid(), &reader), 0);
	ck_assert_int_eq(tgp_reader_sample(reader, &sample), 0);
	ck_assert_int_eq(tgp_reader_name_threads(reader), 0);
}

START_TEST(safe_calls_work_on_the_smallest_thread)
{
	setup = _i;
	try_each(safe_steps, take_on_the_smallest_thread, SAFE_CALL_KIB);
}
END_TEST

START_TEST(calls_need_no_more_stack_than_the_manual_says)
{
	static const struct step heavy_steps[] = {
		STEP(start), STEP(load_a_file), STEP(read_a_process), { 0 }
	};

	setup = _i;
	try_each(safe_steps, measure_on_a_signal_stack, SAFE_CALL_KIB);
	try_each(other_steps, measure_on_a_signal_stack, OTHER_CALL_KIB);
	try_each(heavy_steps, measure_on_a_signal_stack, OTHER_CALL_KIB);
}
END_TEST

static const char *const requests[] = { "step*=debug:new-%t-%hn.log:time:filecount=2", "list",
					"rotate", "disable" };

START_TEST(serving_a_request_needs_no_more_stack_than_a_statement)
{
	static const struct step steps[] = { STEP(serve_a_request), { 0 } };

	request = requests[_i];
	try_each(steps, ask, SAFE_CALL_KIB);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, safe_calls_work_on_the_smallest_thread, 0, SETUP_COUNT);
	tcase_add_loop_test(tests, calls_need_no_more_stack_than_the_manual_says, 0, SETUP_COUNT);
	tcase_add_loop_test(tests, serving_a_request_needs_no_more_stack_than_a_statement, 0,
			    LENGTH(requests));
}
