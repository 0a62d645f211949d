/* Recursion, inlining, a thread and a longjmp(), under names that some format would obey. */
#include <pthread.h>
#include <setjmp.h>
#include <tagperf.h>
#include <unistd.h>

#define AWKWARD "a;b \"c\"\n\xff\xc3\xa9 12"
#define TRACED static __attribute__((noinline))

static jmp_buf recovery;

static inline __attribute__((always_inline)) void hash(void)
{
	usleep(20);
}

TRACED void intern(void)
{
	usleep(10);
	hash(); /* the inlined call */
}

TRACED void parse(int depth);

TRACED void parse_list(int depth)
{
	intern();
	parse(depth - 1);
}

TRACED void parse(int depth)
{
	if (!depth)
		longjmp(recovery, 1);
	parse_list(depth);
}

TRACED void load(void)
{
	PERF_COUNTER_SCOPE_LABEL("load", AWKWARD);

	tgp_info("script", "loading %s", AWKWARD);
	if (!setjmp(recovery))
		parse(20);
	intern();
}

TRACED void *work(void *name)
{
	pthread_setname_np(pthread_self(), name);
	for (int i = 0; i < 50; i++)
		intern();
	return NULL;
}

int main(void)
{
	static char name[] = "pool;1 2";
	pthread_t thread;

	tgp_log_configure("script=info:stderr");
	pthread_create(&thread, NULL, work, name);
	load();
	tgp_milestone("loaded; \"all\"");
	return pthread_join(thread, NULL);
}
