/*
 * What the benchmark and a logger's program say to each other, as raw structures on pipes.
 * The program reads one setup, and then turns until its input ends. It answers a turn with
 * doubles, in nanoseconds a line: the whole turn with its flush, then each producer's bursts.
 */
#ifndef BENCH_LOGGERS_PROTOCOL_H
#define BENCH_LOGGERS_PROTOCOL_H

#include <limits.h>

#define MAX_PRODUCERS 8
#define LOG_FILE "lines.log"
#define WRITE_BUFFER_SIZE 65536
#define ASYNC_WRITE_SIZE 524288 /* tagperf's largest, which every asynchronous logger is given */

enum delivery {
	ASYNCHRONOUS,
	BUFFERED,
	WRITE_PER_LINE,
};

enum statements {
	ONE_SITE,
	ONE_SITE_WITH_REAL,
	FEW_SITES,
	MANY_SITES, /* needs the program that is built with so many */
};

#define FEW_SITE_COUNT 100
#define MANY_SITE_COUNT 1000

struct setup {
	enum delivery delivery;
	enum statements statements;
	int producers;
	char folder[PATH_MAX];
};

/* What each producer does. It numbers its lines from 0 in every turn. */
struct turn {
	int bursts;
	int lines;    /* in a burst; a multiple of 10 */
	int pause_us; /* after a burst, and up to half as long again */
};

#endif
