/* A user's program. After its start-up it runs the command in its arguments, if there is one. */
#include <spawn.h>
#include <sys/wait.h>
#include <tagperf.h>
#include <unistd.h>

extern char **environ;

static int run(char **argv)
{
	pid_t child;
	int status;

	if (posix_spawnp(&child, argv[0], NULL, NULL, argv, environ) != 0)
		return 1;
	return waitpid(child, &status, 0) != child || status != 0;
}

int main(int argc, char **argv)
{
	if (tgp_init(&argc, argv, 0))
		return 1;
	{
		PERF_STARTUP_SCOPE("Genesis");
		PERF_COUNTER_SCOPE("class.link");
		PERF_COUNTER_ADD("class.loaded", 417);
		tgp_info("gc+heap", "freed %d bytes", 512);
	}
	tgp_startup_done();
	return argc > 1 ? run(argv + 1) : 0;
}
