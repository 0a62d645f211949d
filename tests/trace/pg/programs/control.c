/* Every way of leaving a function but its plain return. */
#include "traced.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

#define STACK_SIZE (256 * 1024)

TRACED void leaf(void)
{
	BARRIER();
}

TRACED void take_20_ms(void)
{
	assert(nanosleep(&(struct timespec){ .tv_nsec = 20000000 }, NULL) == 0);
}

TRACED void quick(void)
{
	leaf();
	BARRIER();
}

TRACED void times(void)
{
	quick();
	assert(nanosleep(&(struct timespec){ .tv_nsec = 20000000 }, NULL) == 0);
	take_20_ms();
	BARRIER();
}

/* NOLINTBEGIN(cert-err52-cpp) */
static sigjmp_buf landing;

TRACED void jump_from(int depth)
{
	if (depth)
		jump_from(depth - 1);
	else if (depth == 0)
		siglongjmp(landing, 1);
	BARRIER();
}

/* More skipped calls than any stack has room for. */
TRACED void jumps(void)
{
	for (volatile int i = 0; i < 20000; i++)
		if (!sigsetjmp(landing, 0))
			jump_from(4);
	leaf();
	BARRIER();
}
/* NOLINTEND(cert-err52-cpp) */

int is_odd(int number);

TRACED int is_even(int number)
{
	return number ? is_odd(number - 1) : 1;
}

TRACED int is_odd(int number)
{
	return number ? is_even(number - 1) : 0;
}

TRACED void tail_calls(void)
{
	assert(is_even(20000));
}

/* Prints the frames' modules, and offsets in them. */
TRACED void print_frames(int size)
{
	void *frames[64];
	int count = backtrace(frames, size);

	assert(count == size || count > 5);
	for (int i = 0; i < count; i++) {
		Dl_info module;

		if (dladdr(frames[i], &module))
			printf("%s+%tx\n", module.dli_fname,
			       (char *)frames[i] - (char *)module.dli_fbase);
	}
}

TRACED void print_in_handler(__attribute__((unused)) int number)
{
	print_frames(64);
	BARRIER();
}

TRACED void backtraces(void)
{
	for (int size = 0; size < 4; size++)
		print_frames(size);
	signal(SIGUSR1, print_in_handler);
	assert(raise(SIGUSR1) == 0);
}

static volatile sig_atomic_t handled;

TRACED void handle(__attribute__((unused)) int number)
{
	leaf();
	handled++;
}

TRACED void interrupted(void)
{
	assert(raise(SIGUSR1) == 0);
}

/* The second stack lies above the calls that the handler interrupts. */
TRACED void signals(void)
{
	char stack[STACK_SIZE];

	sigaction(SIGUSR1, &(struct sigaction){ .sa_handler = handle, .sa_flags = SA_ONSTACK },
		  NULL);
	interrupted();
	sigaltstack(&(stack_t){ .ss_sp = stack, .ss_size = sizeof(stack) }, NULL);
	interrupted();
	sigaltstack(&(stack_t){ .ss_flags = SS_DISABLE }, NULL);
	assert(handled == 2);
}

/* Wherever the signal lands, in a hook too, the unwinder must find its way to the end. */
static void *outermost;

TRACED void unwind_in_handler(__attribute__((unused)) int number)
{
	void *frames[64];
	int count = backtrace(frames, 64);

#ifdef __x86_64__ /* On AArch64 the linker gives the PLT no unwind information. */
	assert(frames[count - 1] == outermost);
#endif
	assert(count > 1);
	handled++;
}

TRACED void signal_storm(void)
{
	void *frames[64];

	outermost = frames[backtrace(frames, 64) - 1];
	signal(SIGALRM, unwind_in_handler);
	for (int i = 0; i < 300; i++) {
		setitimer(ITIMER_REAL, &(struct itimerval){ .it_value.tv_usec = 50 }, NULL);
		while (handled == i)
			quick();
	}
}

static void expect_status(pid_t child, int expected)
{
	int status;

	assert(waitpid(child, &status, 0) == child && WIFEXITED(status));
	assert(WEXITSTATUS(status) == expected);
}

TRACED pid_t fork_inside(void)
{
	pid_t child = fork();

	leaf();
	return child;
}

TRACED void leave_with(int status)
{
	_exit(status);
}

TRACED void forks(void)
{
	pid_t child = fork_inside();

	if (!child)
		leave_with(3);
	expect_status(child, 3);
	/* NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork) */
	child = vfork();
	if (!child)
		leave_with(4);
	/* NOLINTEND(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork) */
	expect_status(child, 4);
	leaf();
	BARRIER();
}

TRACED void clean_up(void *count)
{
	++*(int *)count;
}

TRACED void end_thread(int way)
{
	if (way == 0)
		pthread_exit(NULL);
	pthread_cancel(pthread_self());
	pthread_testcancel();
}

static pthread_key_t key;

TRACED void *thread_main(void *count)
{
	pthread_setspecific(key, count);
	pthread_cleanup_push(clean_up, count);
	end_thread(*(int *)count / 2 % 2);
	pthread_cleanup_pop(0);
	return NULL;
}

static size_t count_mapped_bytes(void)
{
	FILE *maps = fopen("/proc/self/maps", "re");
	size_t bytes = 0;

	for (char line[4200], *end; fgets(line, sizeof(line), maps);) {
		size_t start = strtoul(line, &end, 16);

		bytes += strtoul(end + 1, NULL, 16) - start;
	}
	fclose(maps);
	return bytes;
}

TRACED void threads(void)
{
	size_t early_bytes = 0;
	int count = 0;

	pthread_key_create(&key, clean_up);
	for (int i = 0; i < 100; i++) {
		pthread_t thread;
		void *result;

		assert(pthread_create(&thread, NULL, thread_main, &count) == 0);
		assert(pthread_join(thread, &result) == 0);
		assert(result == (i % 2 ? PTHREAD_CANCELED : NULL));
		if (i == 1)
			early_bytes = count_mapped_bytes();
	}
	assert(count == 200);
	assert(count_mapped_bytes() < early_bytes + (16 << 20));
}

static ucontext_t scheduler, coroutine;
static int steps;

TRACED int yield(int value)
{
	assert(swapcontext(&coroutine, &scheduler) == 0);
	return value;
}

TRACED void coroutine_main(void)
{
	for (; steps < 10; steps++)
		assert(yield(steps) == steps);
}

TRACED void *resume(void *unused)
{
	assert(swapcontext(&scheduler, &coroutine) == 0);
	return unused;
}

/* Every other step is on a new thread, so calls end on another than they began on. */
TRACED void coroutines(void)
{
	static char stack[STACK_SIZE];

	getcontext(&coroutine);
	coroutine.uc_stack = (stack_t){ .ss_sp = stack, .ss_size = sizeof(stack) };
	coroutine.uc_link = &scheduler;
	makecontext(&coroutine, coroutine_main, 0);
	resume(NULL);
	while (steps < 10) {
		pthread_t thread;

		assert(pthread_create(&thread, NULL, resume, NULL) == 0);
		assert(pthread_join(thread, NULL) == 0);
		resume(NULL);
	}
}

TRACED void *load(const char *name)
{
	return dlopen(name, RTLD_NOW);
}

TRACED void *find_next(const char *name)
{
	return dlsym(RTLD_NEXT, name);
}

/* The loader goes by its caller's address: for the search path, and for what comes next. */
TRACED void loading(void)
{
	assert(load("libplugin.so"));
	assert(find_next("backtrace") == dlsym(RTLD_NEXT, "backtrace"));
}

TRACED void no_gprof(void)
{
	struct itimerval timer;
	struct sigaction action;

	assert(getitimer(ITIMER_PROF, &timer) == 0 && !timer.it_interval.tv_usec);
	assert(sigaction(SIGPROF, NULL, &action) == 0 && action.sa_handler == SIG_DFL);
}

int main(int argc, char **argv)
{
	RUN_IF_NAMED(times)
	RUN_IF_NAMED(jumps)
	RUN_IF_NAMED(tail_calls)
	RUN_IF_NAMED(backtraces)
	RUN_IF_NAMED(signals)
	RUN_IF_NAMED(signal_storm)
	RUN_IF_NAMED(forks)
	RUN_IF_NAMED(threads)
	RUN_IF_NAMED(coroutines)
	RUN_IF_NAMED(loading)
	RUN_IF_NAMED(no_gprof)
	return 2;
}
