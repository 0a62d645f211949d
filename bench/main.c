/* tagperf beside its peers, in one run. docs/performance.md explains the method. */
#include "base/clock.h"
#include "chart.h"
#include "peers/mmv.h"
#include "process.h"
#include "rows/rows.h"
#include "selection.h"
#include "table.h"
#include <err.h>
#include <getopt.h>
#include <stdlib.h>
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

static void run(const char *name, void (*rows)(void))
{
	if (selected(name))
		rows();
}

static void all_rows(void)
{
	run("muted", muted_log_rows);
	log_latency_rows();
	log_throughput_rows();
	run("async-memory", log_memory_rows);
	run("code-size", code_size_rows);
	run("counter", counter_rows);
	run("scope", scope_rows);
	run("startup", startup_rows);
	run("memory", memory_rows);
	run("read-once", one_sample_rows);
	run("read-many", many_counters_rows);
	run("read-polling", polled_writer_rows);
	run("tracing", tracing_rows);
	run("viewer", viewer_rows);
}

/* Return: the path for the chart, or NULL. */
static const char *read_arguments(int argc, char **argv)
{
	static const struct option options[] = {
		{ "quick", no_argument, NULL, 'q' },
		{ "chart", required_argument, NULL, 'c' },
		{ 0 },
	};
	const char *chart = NULL;

	for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
		if (option == 'q')
			quick_mode = true;
		else if (option == 'c')
			chart = optarg;
		else
			errx(2, "usage: bench [--quick] [--chart=FILE] [ROW...]");
	}
	select_rows(argv + optind, all_rows);
	return chart;
}

int main(int argc, char **argv)
{
	const char *chart = read_arguments(argc, argv);

	if (getenv("TAGPERF_OPTIONS"))
		errx(EXIT_FAILURE, "unset TAGPERF_OPTIONS: the benchmark measures the defaults");
#ifdef HAVE_MMV
	mmv_peer_start();
#endif
	describe_machine();
	table_begin();
	if (quick_mode)
		table_note("A quick run shows only that the benchmark works. Ignore its figures.");
#ifdef HAVE_QUILL
	table_note("quill is version " HAVE_QUILL ".");
#endif
#ifdef HAVE_SPDLOG
	table_note("spdlog is version " HAVE_SPDLOG ".");
#endif
	tgpi_clock_start();
	all_rows();
	table_end();
	if ((selected("counter") || selected("scope")) && tgp_sharing_status() != 0)
		errx(EXIT_FAILURE, "the counters were not shared, so these figures do not hold");
	if (chart)
		chart_write(chart);
	return EXIT_SUCCESS;
}
