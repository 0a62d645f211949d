/*
 * Something for every view. With "old" it is an earlier version of itself: parse() is quicker,
 * collect() is slower, and it has verify() in place of optimize(). With "live" it goes on serving
 * until its input ends.
 */
#include <poll.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>
#include <tagperf.h>
#include <unistd.h>

#define HOSTILE "</script><img src=x onerror=alert(1)>\"'&amp;"
#define TRACED static __attribute__((noinline))

static bool is_old;
static jmp_buf recovery;

static inline __attribute__((always_inline)) void hash(void)
{
	usleep(50);
}

TRACED void intern(void)
{
	hash();
	PERF_COUNTER_INC("heap.strings.interned");
}

TRACED void scan(void)
{
	usleep(100);
	intern();
}

TRACED void parse(int depth) /* NOLINT(misc-no-recursion): the views fold it */
{
	scan();
	usleep(is_old ? 200 : 1200);
	if (depth)
		parse(depth - 1);
}

TRACED void load(const char *script)
{
	PERF_COUNTER_SCOPE_LABEL("script.load", script);

	tgp_info("script", "loading %s", script);
	PERF_COUNTER_ADD("script.bytes", 40960);
	parse(2);
}

static struct tgp_source source_of(const char *name, const char *text)
{
	struct tgp_source source = tgp_source_make(name, text, strlen(text), 0);

	source.script = HOSTILE;
	source.line = 1;
	return source;
}

static int64_t position_of(const struct tgp_source *source, const char *call)
{
	return strstr(source->text, call) - source->text;
}

static void post_inlining(struct tgp_compilation *job)
{
	const struct tgp_source outer = source_of(job->name, "(a, b) {\n  // " HOSTILE
							     "\n  return square(a) + print(b);\n}");
	const struct tgp_source square = source_of("square", "(x) {\n  return times(x, x);\n}");
	const struct tgp_source times = source_of(HOSTILE, "(x, y) {\n  return x * y;\n}");

	tgp_source_post(job, &outer);

	const int64_t id = tgp_inlining_post(job, TGP_INLINING_ROOT, position_of(&outer, "square"),
					     job->name, "square", &square, true, "hot");

	tgp_inlining_post(job, id, position_of(&square, "times"), "square", HOSTILE, &times, true,
			  HOSTILE);
	tgp_inlining_post(job, TGP_INLINING_ROOT, position_of(&outer, "print"), job->name, "print",
			  NULL, false, "too large");
}

TRACED void run_phase(struct tgp_compilation *job, struct tgp_phase *phase, useconds_t us)
{
	PERF_PHASE_SCOPE(job, phase, 1);

	usleep(us);
}

TRACED void compile(uint64_t id, const char *name)
{
	struct tgp_compilation job = tgp_compilation_make(id, name, "jit");
	PERF_PHASE_SCOPE(&job, TGP_PHASE("Compile"), 0);

	run_phase(&job, TGP_PHASE("Build graph"), 600);
	post_inlining(&job);
	run_phase(&job, TGP_PHASE(HOSTILE), 200);
	run_phase(&job, TGP_PHASE("Emit code"), 1000);
}

TRACED void collect(void)
{
	PERF_COUNTER_SCOPE("heap.collect");

	usleep(is_old ? 6000 : 1500);
	PERF_GAUGE_SET("heap.used", 3 << 20);
}

TRACED void verify(void)
{
	usleep(2000);
}

TRACED void optimize(void)
{
	usleep(3000);
}

/* The tests give this symbol a name that C cannot. */
TRACED void renamed(void)
{
	usleep(2500);
}

TRACED void fail(void)
{
	PERF_COUNTER_SCOPE("script.throw");

	longjmp(recovery, 1);
}

TRACED void recover(void)
{
	if (!setjmp(recovery))
		fail();
	tgp_warning("script", "recovered from %s", HOSTILE);
}

TRACED void serve(void)
{
	PERF_HISTOGRAM_SCOPE("request.serve");

	intern();
	PERF_COUNTER_INC("request.count");
}

TRACED void *work(void *name)
{
	pthread_setname_np(pthread_self(), name);
	for (int i = 0; i < 20; i++)
		serve();
	return NULL;
}

TRACED void run_workers(void)
{
	static char names[][16] = { "worker", "<img src=x>" };
	pthread_t threads[2];

	for (int i = 0; i < 2; i++)
		pthread_create(&threads[i], NULL, work, names[i]);
	for (int i = 0; i < 2; i++)
		pthread_join(threads[i], NULL);
}

__attribute__((constructor)) static void make_tables(void)
{
	usleep(2000);
}

TRACED void set_counters(void)
{
	struct tgp_gauge *gauge;

	PERF_STRING_SET("engine.name", HOSTILE);
	if (tgp_gauge_register("heap.limit", TGP_UNIT_BYTES, HOSTILE, &gauge) == 0)
		tgp_gauge_set(gauge, 64 << 20);
	/* No double holds it. */
	PERF_COUNTER_ADD("engine.huge", (UINT64_C(1) << 53) + 1);
}

TRACED void serve_until_input_ends(void)
{
	puts("ready");
	fflush(stdout);
	while (poll(&(struct pollfd){ .fd = STDIN_FILENO, .events = POLLIN }, 1, 10) == 0)
		serve();
}

int main(int argc, char **argv)
{
	const char *mode = argc > 1 ? argv[1] : "";

	is_old = strcmp(mode, "old") == 0;
	tgp_log_configure("script=info:stderr");
	set_counters();
	load("library.js");
	load(HOSTILE);
	tgp_milestone("scripts loaded");
	compile(1, "area");
	compile(2, HOSTILE);
	tgp_milestone(HOSTILE);
	(is_old ? verify : optimize)();
	renamed();
	tgp_startup_done();
	recover();
	run_workers();
	collect();
	if (strcmp(mode, "live") == 0)
		serve_until_input_ends();
	return 0;
}
