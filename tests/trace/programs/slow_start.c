/* Sleeps in each stage, and then does what its argument says. */
#include <dlfcn.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef WITH_SCOPES
#include <tagperf.h>
#endif

int library_answer(void);

__attribute__((noinline)) static void pause_for(unsigned int ms)
{
#ifdef WITH_SCOPES
	PERF_COUNTER_SCOPE("pause");
#endif
	usleep(ms * 1000);
}

__attribute__((constructor)) static void construct_program(void)
{
	pause_for(10);
	if (getenv("DIE_EARLY"))
		raise(SIGKILL);
}

__attribute__((noinline)) static int open_library(void)
{
	return !dlopen("libresolv.so.2", RTLD_NOW);
}

static int open_library_in_child(void)
{
	int status = 1;

	if (fork() == 0)
		exit(open_library());
	wait(&status);
	return status;
}

int main(int count, char **arguments)
{
	const char *action = count > 1 ? arguments[1] : "";

#ifdef WITH_SCOPES
	tgp_milestone("ready");
#endif
	pause_for(5);
	if (strcmp(action, "dlopen") == 0)
		return open_library();
	if (strcmp(action, "fork") == 0)
		return open_library_in_child();
	if (strcmp(action, "exec") == 0)
		return execl(arguments[0], arguments[0], "again", NULL);
	return library_answer() != 42;
}
