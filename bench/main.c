/* tagperf beside its peers, in one run. docs/performance.md explains the method. */
#include "peers/mmv.h"
#include "process.h"
#include "rows/rows.h"
#include "table.h"
#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <tagperf.h>
#include <unistd.h>

#ifdef __clang__
#define COMPILER __VERSION__
#else
#define COMPILER "gcc " __VERSION__
#endif

static void describe_machine(void)
{
	const char *cpu = proc_field("/proc/cpuinfo", "model name");
	struct utsname system;
	char libc[64] = "";
	double load = 0;

	uname(&system);
	confstr(_CS_GNU_LIBC_VERSION, libc, sizeof(libc));
	getloadavg(&load, 1);
	printf("%s, %ld CPUs, load %.2f; Linux %s on %s; %s; " COMPILER "\n\n",
	       cpu ? cpu : "Unnamed CPU", sysconf(_SC_NPROCESSORS_ONLN), load, system.release,
	       system.machine, libc);
}

int main(int argc, char **argv)
{
	quick_mode = argc == 2 && strcmp(argv[1], "--quick") == 0;
	if (argc > 1 && !quick_mode) {
		fputs("usage: bench [--quick]\n", stderr);
		return 2;
	}
	if (getenv("TAGPERF_OPTIONS"))
		errx(EXIT_FAILURE, "unset TAGPERF_OPTIONS: the benchmark measures the defaults");
#ifdef HAVE_MMV
	mmv_peer_start();
#endif
	describe_machine();
	table_begin();
	if (quick_mode)
		table_note("A quick run shows only that the benchmark works. Ignore its figures.");
	muted_log_rows();
	counter_rows();
	scope_rows();
	startup_rows();
	memory_rows();
	table_end();
	if (tgp_sharing_status() != 0)
		errx(EXIT_FAILURE, "the counters were not shared, so these figures do not hold");
	return EXIT_SUCCESS;
}
