/* What wrote the region and the profile beside it. See ../README.md. */
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <string.h>
#include <tagperf.h>
#include <unistd.h>

#define CALLED __attribute__((noipa))

static sem_t waiting;

static inline __attribute__((always_inline)) void count_bytes(int bytes)
{
	PERF_COUNTER_ADD("class.bytes", bytes);
}

CALLED static void link_class(int bytes)
{
	PERF_HISTOGRAM_SCOPE("class.link");
	count_bytes(bytes);
}

CALLED static void descend(int levels)
{
	PERF_COUNTER_SCOPE("parse");
	if (levels > 1)
		descend(levels - 1);
}

CALLED static void *work(void *unused)
{
	pthread_setname_np(pthread_self(), "worker");
	link_class(96);
	PERF_COUNTER_SCOPE_LABEL("queue.wait", "jobs");
	sem_post(&waiting);
	pause();
	return unused;
}

CALLED static void compile(void)
{
	struct tgp_compilation unit = tgp_compilation_make(7, "outer", "jit");
	struct tgp_source outer = tgp_source_make("outer", "() { inner(); big(); }", 22, 100);
	struct tgp_source inner = tgp_source_make("inner", "() { \"\xc3\xa9\"; leaf(); }", 20, 20);
	PERF_PHASE_SCOPE(&unit, TGP_PHASE("Compile"), 0);
	struct tgp_ticks start = tgp_ticks_now();

	outer.script = inner.script = "app.js";
	outer.line = 9, outer.column = 15, inner.flags = TGP_SOURCE_UTF16;
	tgp_source_post(&unit, &outer);

	int64_t id = tgp_inlining_post(&unit, -1, 105, "outer", "inner", &inner, true, "hot");

	tgp_inlining_post(&unit, id, 30, "inner", "leaf", NULL, true, "trivial");
	tgp_inlining_post(&unit, -1, 114, "outer", "big", NULL, false, "too big");
	tgp_inlining_post(&unit, 99, 5, "nobody", "orphan", NULL, true, NULL);
	tgp_phase_post(&unit, TGP_PHASE("Iter GVN"), 1, &start);
}

CALLED static void set_values(void)
{
	static char essay[5000];

	tgp_counter_register("class.bytes", TGP_UNIT_BYTES, "Bytes of classes", NULL);
	tgp_gauge_register("cpu.clock", TGP_UNIT_HERTZ, NULL, NULL);
	PERF_GAUGE_SET("cpu.clock", 3000000000);
	PERF_GAUGE_SET("heap.change", -42);
	PERF_COUNTER_ADD("huge", UINT64_MAX - 1);
	PERF_STRING_SET("vm.name", "first");
	PERF_STRING_SET("vm.essay", "replaced by a larger record");
	PERF_STRING_SET("vm.name", "caf\xc3\xa9 \"VM\"");
	PERF_STRING_SET("vm.essay", memset(essay, 'x', sizeof(essay) - 1));
	PERF_COUNTER_INC("bad name");
}

int main(int argc, char **argv)
{
	pthread_t worker;

	if (tgp_init(&argc, argv, 0))
		return 1;
	PERF_COUNTER_SCOPE("run");
	set_values();
	for (int i = 0; i < atoi(argv[1]); i++)
		link_class(100);
	descend(5);
	tgp_startup_done();

	uint64_t mark = tgp_scope_mark();

	PERF_SCOPE_BEGIN("skipped");
	tgp_scope_unwind(mark);
	compile();
	tgp_warning("gc+heap", "freed %d", 12);
	sem_init(&waiting, 0, 0);
	pthread_create(&worker, NULL, work, NULL);
	sem_wait(&waiting);
	tgp_milestone("ready");
	while (argc > 2 && access(argv[2], F_OK) != 0)
		tgp_log_poll();
	exit(0);
}
