/* Calls for -F and -N to choose from. The argument names what it does. */
#include <alloca.h>
#include <dlfcn.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <tagperf.h>
#include <unistd.h>

#define APART __attribute__((noinline))
#define INLINED inline __attribute__((always_inline))

static volatile int sink = 3;
static jmp_buf landing;

static APART void leaf(void)
{
	sink = 3;
}

/* Its callees lie below the frames of its siblings. */
static APART void wide(void)
{
	volatile char frame[8192];

	frame[0] = 0;
	leaf();
	sink += frame[0];
}

static INLINED void inlined(void)
{
	leaf();
	sink = 3;
}

static inline void descend(int depth) /* NOLINT(misc-no-recursion) */
{
	if (depth)
		descend(depth - 1);
	inlined();
}

static APART void grow(void)
{
	volatile char *more = alloca((size_t)sink * 256);

	*more = 0;
	leaf();
	sink += *more;
}

static APART void scoped(void)
{
	{
		PERF_COUNTER_SCOPE("test.scope");
		inlined();
		descend(1);
	}
	wide();
}

static APART void *plain(void *unused)
{
	for (int i = 0; i < 3; i++) {
		descend(sink * 10);
		grow();
		wide();
		inlined();
		scoped();
	}
	return unused;
}

static APART void jump(void)
{
	if (sink)
		longjmp(landing, 1);
}

static APART void doomed(void)
{
	leaf();
	jump();
	leaf();
}

static APART void survive(void)
{
	if (!setjmp(landing))
		doomed();
	wide();
	leaf();
}

static APART pid_t split(void)
{
	pid_t child = fork();

	wide();
	return child;
}

static APART void load(const char *path)
{
	void *plugin = dlopen(path, RTLD_NOW);

	if (!plugin)
		abort();
	((void (*)(void))dlsym(plugin, "plug"))();
	dlclose(plugin);
}

int main(int argc, char **argv)
{
	const char *task = argc > 1 ? argv[1] : "";
	pthread_t thread;

	if (strcmp(task, "jump") == 0) {
		survive();
		survive();
	} else if (strcmp(task, "thread") == 0) {
		pthread_create(&thread, NULL, plain, NULL);
		pthread_join(thread, NULL);
	} else if (strcmp(task, "fork") == 0) {
		if (split())
			wait(NULL);
	} else if (strcmp(task, "exec") == 0) {
		execl(argv[0], argv[0], NULL);
	} else if (strcmp(task, "load") == 0) {
		load("./first.so");
		load("./second.so");
		load("./first.so");
	}
	plain(NULL);
	return 0;
}
