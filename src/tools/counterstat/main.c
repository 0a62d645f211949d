#include "tools/counterstat/arguments.h"
#include "tools/counterstat/check_config.h"
#include "tools/counterstat/log_control.h"
#include "tools/counterstat/watch.h"
#include <stdio.h>
#include <stdlib.h>

static int run(const struct arguments *arguments)
{
	if (arguments->config_file)
		return check_config(arguments->config_file);
	return arguments->log ? control_logging(arguments) : watch_counters(arguments);
}

int main(int argc, char **argv)
{
	struct arguments arguments = parse_arguments(argc, argv);
	int status = run(&arguments);

	if (fflush(stdout) == 0 && !ferror(stdout))
		return status;
	perror("counterstat: cannot write the output");
	return EXIT_FAILURE;
}
