/* Registers fork handlers that use a plugin, and only then loads it, and tagperf with it. */
#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void (*work)(void);

static void work_once(void)
{
	work();
}

static void work_twice(void)
{
	work();
	work();
}

int main(void)
{
	pthread_atfork(work_once, work_once, work_twice);
	*(void **)&work = dlsym(dlopen("./plugin.so", RTLD_NOW), "plugin_work");
	work();
	if (fork() == 0)
		exit(0);
	wait(NULL);
	return 0;
}
