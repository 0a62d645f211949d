/* Built with -finstrument-functions. Its argument names the case to run. */
#include <dlfcn.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <tagperf.h>
#include <ucontext.h>
#include <unistd.h>

#define KEPT __attribute__((noinline))
#define INLINED __attribute__((always_inline)) inline
#define UNTRACED __attribute__((no_instrument_function))
#define OTHER_STACK_SIZE (256 << 10)

static volatile int sink;
static char **arguments;

KEPT static void leaf(void)
{
	sink = 1;
}

static INLINED void inlined(void)
{
	leaf();
}

KEPT static void recurse(int depth)
{
	if (depth > 1)
		recurse(depth - 1);
	sink = depth;
}

KEPT static void with_alloca(int depth)
{
	((volatile char *)__builtin_alloca(100 * (size_t)depth))[0] = 0;
	if (depth > 1)
		with_alloca(depth - 1);
	leaf();
}

KEPT static void plain(void)
{
	for (int i = 0; i < 1000; i++)
		inlined();
	recurse(3);
	with_alloca(2);
}

KEPT static void deep(void)
{
	recurse(33000);
	leaf();
}

static sigjmp_buf landing;
static void *builtin_landing[5];

KEPT static void thrower(void)
{
	usleep(2000);
	siglongjmp(landing, 1);
}

static INLINED void inlined_thrower(void)
{
	thrower();
}

KEPT static void jump(void)
{
	if (!sigsetjmp(landing, 0))
		inlined_thrower();
	usleep(20000);
	leaf();
}

KEPT static void unseen_thrower(void)
{
	__builtin_longjmp(builtin_landing, 1);
}

KEPT static void large_frame(void)
{
	volatile unsigned char bytes[400];

	bytes[0] = 0;
	sink = bytes[0];
}

KEPT static void unseen_jump(void)
{
	for (volatile int i = 0; i < 3; i++)
		if (!__builtin_setjmp(builtin_landing))
			unseen_thrower();
	large_frame();
}

KEPT static void handler(int number)
{
	(void)number;
	leaf();
}

KEPT static void interrupted(void)
{
	raise(SIGUSR1);
	recurse(1);
}

KEPT static void signal_stack(void)
{
	char bytes[OTHER_STACK_SIZE];
	stack_t old;

	sigaltstack(&(stack_t){ .ss_sp = bytes, .ss_size = sizeof(bytes) }, &old);
	sigaction(SIGUSR1, &(struct sigaction){ .sa_handler = handler, .sa_flags = SA_ONSTACK },
		  NULL);
	interrupted();
	sigaltstack(&old, NULL);
}

static volatile sig_atomic_t alarms;

KEPT static void count_alarm(int number)
{
	(void)number;
	alarms++;
}

UNTRACED static void jump_on_alarm(int number)
{
	(void)number;
	alarms++;
	siglongjmp(landing, 1);
}

UNTRACED static void run_under_alarms(void (*on_alarm)(int))
{
	sigaction(SIGALRM, &(struct sigaction){ .sa_handler = on_alarm }, NULL);
	if (!sigsetjmp(landing, 1))
		setitimer(ITIMER_REAL, &(struct itimerval){ { 0, 200 }, { 0, 200 } }, NULL);
	while (alarms < 200)
		inlined();
	signal(SIGALRM, SIG_IGN);
	printf("%d\n", alarms);
}

KEPT static void alarms_return(void)
{
	leaf();
	run_under_alarms(count_alarm);
}

KEPT static void alarms_jump(void)
{
	run_under_alarms(jump_on_alarm);
	large_frame();
}

static ucontext_t outside, inside;

KEPT static void yield(void)
{
	swapcontext(&inside, &outside);
}

KEPT static void coroutine(void)
{
	for (int i = 0; i < 3; i++)
		yield();
}

KEPT static void resume(void)
{
	swapcontext(&outside, &inside);
}

KEPT static void coroutines(void)
{
	static char stack[OTHER_STACK_SIZE];

	getcontext(&inside);
	inside.uc_stack = (stack_t){ .ss_sp = stack, .ss_size = sizeof(stack) };
	inside.uc_link = &outside;
	makecontext(&inside, coroutine, 0);
	for (int i = 0; i < 4; i++)
		resume();
	leaf();
}

KEPT static void *worker(void *name)
{
	pthread_setname_np(pthread_self(), name);
	leaf();
	pthread_exit(NULL);
}

KEPT static void threads(void)
{
	static char names[][8] = { "first", "second" };
	pthread_t thread;

	for (int i = 0; i < 2; i++)
		if (pthread_create(&thread, NULL, worker, names[i]) == 0)
			pthread_join(thread, NULL);
}

KEPT static void forks(void)
{
	pid_t child = fork();

	if (child == 0) {
		leaf();
		return;
	}
	waitpid(child, NULL, 0);
	printf("%d\n", child);
}

KEPT static void replace_program(void)
{
	execl("/nonexistent", "nonexistent", NULL);
	_exit(0);
}

KEPT static void vforks(void)
{
	/* NOLINTBEGIN(clang-analyzer-*) */
	if (vfork() == 0)
		replace_program();
	/* NOLINTEND(clang-analyzer-*) */
	wait(NULL);
	large_frame();
}

KEPT static void plugins(void)
{
	for (char **path = arguments + 2; *path; path++) {
		void *plugin = dlopen(*path, RTLD_NOW);

		((void (*)(void))dlsym(plugin, "plugin"))();
		dlclose(plugin);
	}
}

KEPT static uint64_t begin_phase(void)
{
	struct tgp_timer *timer = NULL;

	tgp_timer_register("phase", NULL, &timer);
	return tgp_scope_begin(timer, "one");
}

KEPT static void end_phase(uint64_t token)
{
	tgp_scope_end(token);
}

KEPT static void in_scope(void)
{
	PERF_COUNTER_SCOPE("inner");
	leaf();
}

KEPT static void scopes(void)
{
	uint64_t token = begin_phase();

	in_scope();
	end_phase(token);
	leaf();
}

KEPT static void slow(void)
{
	usleep(20000);
}

KEPT static void busy(void)
{
	slow();
	for (int i = 0; i < 20000; i++)
		recurse(1 + i % 4);
}

KEPT static void endless(void)
{
	slow();
	puts("running");
	fflush(stdout);
	for (unsigned int i = 0;; i++)
		recurse(1 + (int)(i % 8));
}

#define CASE(function) \
	{ \
#function, function \
	}

int main(int argc, char **argv)
{
	static const struct {
		const char *name;
		void (*run)(void);
	} cases[] = { CASE(plain),	  CASE(deep),	       CASE(jump),	  CASE(unseen_jump),
		      CASE(signal_stack), CASE(alarms_return), CASE(alarms_jump), CASE(coroutines),
		      CASE(threads),	  CASE(forks),	       CASE(vforks),	  CASE(plugins),
		      CASE(scopes),	  CASE(busy),	       CASE(endless) };

	arguments = argv;
	for (size_t i = 0; argc > 1 && i < sizeof(cases) / sizeof(cases[0]); i++)
		if (strcmp(argv[1], cases[i].name) == 0)
			cases[i].run();
	return 0;
}
