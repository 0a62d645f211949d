/*
 * A logger in a process of its own. It is stopped between its turns, so that its backend cannot
 * disturb the others. After every turn its file is checked and emptied.
 */
#ifndef BENCH_CONTENDER_H
#define BENCH_CONTENDER_H

#include "loggers/protocol.h"
#include "measure.h"
#include "process.h"
#include <time.h>

enum logger {
	TAGPERF,
	QUILL,
	SPDLOG,
	BARE_WRITES
};

struct workload {
	enum delivery delivery;
	enum statements statements;
	int producers;
	struct turn turn;
};

/* The bursts that open a turn meet caches that another process used. They are not kept. */
#define LEAD_IN_BURSTS 2

struct contender {
	struct variant variant; /* a sample is one turn: nanoseconds a line, with the flush */
	struct setup setup;
	struct turn turn;
	struct process process;
	FILE *log;
	time_t started;
	double *burst_costs;
	size_t burst_count;
};

/* Return: the path of the program, or NULL if @logger is not installed. */
const char *logger_program(enum logger logger, enum statements statements);

/* Start and warm up @logger. One that is not installed gives a variant without samples. */
struct contender *contender_start(enum logger logger, struct workload workload);

/* Return: a result that holds the cost a line that @share of the bursts stayed within. */
struct variant contender_percentile(struct contender *self, double share);

/* End its process and free it. */
void contender_end(struct contender *self);

#endif
