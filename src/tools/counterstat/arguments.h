/* counterstat's command line. */
#ifndef COUNTERSTAT_ARGUMENTS_H
#define COUNTERSTAT_ARGUMENTS_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#define EXIT_USAGE 2

struct arguments {
	pid_t pid;
	uint64_t interval_ns;
	uint64_t count; /* UINT64_MAX: until the process ends */
	bool json;
	bool verbose;
	const char *log; /* NULL unless the process is to be asked this */
	uint64_t duration_ns;
	uint64_t timeout_ns;
	const char *config_file; /* NULL unless that is to be checked */
};

/* Exits after --help or --version, and on wrong usage. */
struct arguments parse_arguments(int argc, char **argv);

#endif
