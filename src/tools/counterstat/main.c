#include "tools/counterstat/arguments/arguments.h"
#include "tools/counterstat/check_config.h"
#include "tools/counterstat/garbage.h"
#include "tools/counterstat/log_control.h"
#include "tools/counterstat/processes.h"
#include "tools/counterstat/run.h"
#include "tools/counterstat/top/top.h"
#include "tools/counterstat/views.h"
#include "tools/counterstat/watch.h"
#include <stdio.h>
#include <stdlib.h>

static int run(const struct arguments *arguments)
{
	if (arguments->job == JOB_SHOW && arguments->format == FORMAT_TOP)
		return show_top(arguments);
	switch (arguments->job) {
	case JOB_LIST_VIEWS:
		return list_views(arguments);
	case JOB_RUN:
		return run_command(arguments);
	case JOB_LIST_PROCESSES:
		return list_processes(arguments);
	case JOB_COLLECT_GARBAGE:
		return collect_garbage(arguments);
	case JOB_LOG:
		return control_logging(arguments);
	case JOB_CHECK_CONFIG:
		return check_config(arguments->config_file);
	default:
		return watch_counters(arguments);
	}
}

int main(int argc, char **argv)
{
	int status = run(parse_arguments(argc, argv));

	if (status != EXIT_SUCCESS || (fflush(stdout) == 0 && !ferror(stdout)))
		return status;
	perror("counterstat: cannot write the output");
	return EXIT_FAILURE;
}
