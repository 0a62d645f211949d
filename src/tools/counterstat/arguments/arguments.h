/* counterstat's command line. */
#ifndef COUNTERSTAT_ARGUMENTS_H
#define COUNTERSTAT_ARGUMENTS_H

#include "query/measure.h"
#include "query/select.h"

enum job {
	JOB_SHOW,
	JOB_RUN,
	JOB_LIST_PROCESSES,
	JOB_LIST_VIEWS,
	JOB_LOG,
	JOB_COLLECT_GARBAGE,
	JOB_CHECK_CONFIG,
};

enum format {
	FORMAT_TABLE,
	FORMAT_ROWS,
	FORMAT_TOP,
	FORMAT_SCOPES, /* --stacks, --tree or both, as text */
	FORMAT_NAMES,
	FORMAT_SNAP,
	FORMAT_JSON,
	FORMAT_CSV,
	FORMAT_PROMETHEUS,
	FORMAT_HSPERFDATA,
	FORMAT_PROFILE,
};

/* The strings are argv's. A missing one is NULL. */
struct arguments {
	enum job job;
	char **targets;
	size_t target_count;
	char **command;
	uint64_t interval_ns; /* 0 for one sample */
	uint64_t count;	      /* UINT64_MAX: until the targets end */

	struct tgpi_name_selection selection;
	const char *view;
	const char *views_file;
	const char *sort_key;
	enum tgpi_key order; /* what --sort and --limit come to */
	uint64_t limit;	     /* 0 for none */
	bool sum;

	enum format format;
	bool has_format; /* an option chose it */
	const char *output_file;
	bool stacks;
	bool tree;
	bool rate;
	bool timestamp;
	uint64_t header_every; /* 0 for once */
	bool verbose;

	const char *log;
	uint64_t duration_ns;
	uint64_t timeout_ns;
	const char *config_file;
};

static inline bool shows_scopes(const struct arguments *given)
{
	return given->stacks || given->tree;
}

/* The result lasts. Exits after --help or --version, and on wrong usage. */
const struct arguments *parse_arguments(int argc, char **argv);

#endif
