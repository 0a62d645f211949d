/* What it costs to run counterstat once, and jstat. */
#include "cost.h"
#include "process.h"
#include "rows/rows.h"
#include "table.h"
#include <err.h>
#include <stdlib.h>
#include <unistd.h>

#define ROUNDS 15

struct tool {
	const char *path;
	const char *option;
	pid_t target;
	size_t line_count; /* the least that it must print */
	struct cost cost;
};

static double sample_run(struct variant *variant)
{
	struct tool *tool = variant->context;
	char pid[16];

	snprintf(pid, sizeof(pid), "%d", (int)tool->target);

	double ms = cost_run((const char *[]){ COST_OF, tool->path, tool->option, pid, NULL },
			     &tool->cost);

	if (tool->cost.line_count < tool->line_count)
		errx(EXIT_FAILURE, "%s printed only %zu lines", tool->path, tool->cost.line_count);
	return ms;
}

static struct variant runs_of(struct tool *tool)
{
	return (struct variant){ .sample = tool->target ? sample_run : NULL, .context = tool };
}

static struct variant peak_of(const struct variant *runs)
{
	const struct tool *tool = runs->context;

	return (struct variant){ .sample = runs->sample, .median = tool->cost.peak_kib };
}

static void expect_same_figures(const char *ours, const char *theirs)
{
	for (char *our_end, *their_end;; ours = our_end, theirs = their_end) {
		if (strtod(ours, &our_end) != strtod(theirs, &their_end))
			errx(EXIT_FAILURE, "counterstat and jstat differ: %s against %s", ours,
			     theirs);
		if (their_end == theirs)
			return;
	}
}

/* Return: a process whose pid is 0 if there is no JDK. */
static struct process start_jvm(void)
{
	if (access(JAVA, X_OK) < 0 || access(JSTAT, X_OK) < 0)
		return (struct process){ 0 };

	struct process jvm = process_start(JAVA, SOURCES_DIR "/Idle.java");

	process_expect(&jvm, "ready");
	return jvm;
}

void one_sample_rows(void)
{
	struct process jvm = start_jvm(), native = process_start_published(100);
	struct tool our_tool = { COUNTERSTAT, "-gcutil", jvm.pid, .line_count = 2 };
	struct tool their_tool = { JSTAT, "-gcutil", jvm.pid, .line_count = 2 };
	struct tool native_tool = { COUNTERSTAT, "--table", native.pid, .line_count = 100 };
	struct variant ours = runs_of(&our_tool), jstat = runs_of(&their_tool);
	struct variant on_native = runs_of(&native_tool);

	measure(ROUNDS, &ours, &jstat, &on_native);
	process_finish(&native);
	if (jvm.pid) {
		process_finish(&jvm);
		expect_same_figures(our_tool.cost.last_line, their_tool.cost.last_line);
	}

	struct variant our_peak = peak_of(&ours), their_peak = peak_of(&jstat);

	table_row((struct row){ "One sample of a JVM", "ms", &ours, "jstat", &jstat, TIMES_CHEAPER,
				75 });
	table_row((struct row){ "One sample of a JVM, memory", "KiB", &our_peak, "jstat",
				&their_peak, TIMES_CHEAPER, 20 });
	table_row((struct row){ "One sample of 100 counters", "ms", &on_native, "jstat, of a JVM",
				&jstat, TIMES_CHEAPER, 75 });
}
