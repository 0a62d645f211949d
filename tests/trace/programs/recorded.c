/* A program for `tagperf record`. Each argument is a step; it links no part of tagperf. */
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define TRACED static __attribute__((noinline))

TRACED void leaf(void)
{
	__asm__ volatile("");
}

TRACED void work(int count)
{
	while (count--)
		leaf();
}

TRACED void nap(void)
{
	usleep(50000);
}

TRACED void *in_thread(void *unused)
{
	work(5);
	return unused;
}

TRACED void in_child(void)
{
	work(7);
}

TRACED void die(int number)
{
	setrlimit(RLIMIT_CORE, &(struct rlimit){ 0 });
	signal(number, SIG_DFL);
	raise(number);
}

/* For less than the 20 ms after which the recorder looks again. */
TRACED void doze(const char *then)
{
	usleep(10000);
	if (*then)
		execl(then, then, NULL);
	_exit(0);
}

/* It lasts until its standard input ends. */
TRACED void linger(void)
{
	printf("%d\n", getpid());
	fflush(stdout);
	while (getchar() != EOF)
		;
}

static void run_threads(void)
{
	pthread_t thread;

	pthread_create(&thread, NULL, in_thread, NULL);
	pthread_join(thread, NULL);
}

static void run_child(void)
{
	if (fork() == 0) {
		in_child();
		exit(0);
	}
	wait(NULL);
}

static void leave_child(void)
{
	int ready[2];
	char byte;

	if (pipe(ready) < 0)
		abort();
	if (fork() == 0) {
		in_child();
		close(ready[1]);
		linger();
		_exit(0);
	}
	close(ready[1]);
	(void)!read(ready[0], &byte, 1);
}

static void run_plugin(const char *path)
{
	void *plugin = dlopen(path, RTLD_NOW);
	void (*entry)(void);

	*(void **)&entry = dlsym(plugin, "plugin_entry");
	entry();
	dlclose(plugin);
}

/* Fail in the run of this number, counted in a file. */
static void count_runs(int failing)
{
	FILE *file = fopen("runs", "a");

	fputc('x', file);

	long run = ftell(file);

	fclose(file);
	if (run == failing)
		exit(9);
}

static const char *value_of(const char *step, const char *name)
{
	return strncmp(step, name, strlen(name)) == 0 ? step + strlen(name) : NULL;
}

static int number(const char *text)
{
	return (int)strtol(text, NULL, 10);
}

static void take_step(const char *step)
{
	const char *value;

	if ((value = value_of(step, "work=")))
		work(number(value));
	else if ((value = value_of(step, "exit=")))
		exit(number(value));
	else if ((value = value_of(step, "die=")))
		die(number(value));
	else if ((value = value_of(step, "fail=")))
		count_runs(number(value));
	else if ((value = value_of(step, "plugin=")))
		run_plugin(value);
	else if ((value = value_of(step, "show=")))
		puts(getenv(value) ? getenv(value) : "");
	else if ((value = value_of(step, "doze=")))
		doze(value);
	else if (value_of(step, "nap"))
		nap();
	else if (value_of(step, "thread"))
		run_threads();
	else if (value_of(step, "fork"))
		run_child();
	else if (value_of(step, "leave"))
		leave_child();
	else if (value_of(step, "linger"))
		linger();
	else
		abort();
}

int main(int argc, char **argv)
{
	for (int i = 1; i < argc; i++) {
		if (strcmp(argv[i], "exec") == 0)
			execv(argv[i + 1], argv + i + 1);
		take_step(argv[i]);
	}
	return 0;
}
