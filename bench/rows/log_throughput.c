/* What a line costs from the statement to the file, when producers log as fast as they can. */
#include "contender.h"
#include "rows/rows.h"
#include "selection.h"
#include "table.h"
#include <sys/param.h>

/* Bare writes read text that is ready. More of it than this would fall out of the cache. */
#define MOST_BARE_LINES 20000

static const struct throughput_case {
	const char *row, *name;
	enum delivery delivery;
	enum statements statements;
	int producers, lines_each;
	size_t rounds;
	double target; /* against the other loggers */
} cases[] = {
	{ "async-throughput-1", "Async to file, 1 producer", ASYNCHRONOUS, ONE_SITE, 1, 100000, 21,
	  5 },
	{ "async-throughput-2", "Async to file, 2 producers", ASYNCHRONOUS, ONE_SITE, 2, 50000, 21,
	  5 },
	{ "async-throughput-8", "Async to file, 8 producers", ASYNCHRONOUS, ONE_SITE, 8, 40000, 9,
	  5 },
	{ "async-throughput-long", "Async to file, 10x the lines", ASYNCHRONOUS, ONE_SITE, 1,
	  1000000, 3, 0 },
	{ "async-throughput-real", "Async to file, with %.3f", ASYNCHRONOUS, ONE_SITE_WITH_REAL, 1,
	  100000, 9, 0 },
	{ "async-throughput-sites-100", "Async to file, 100 sites", ASYNCHRONOUS, FEW_SITES, 1,
	  100000, 9, 0 },
	{ "async-throughput-sites-1000", "Async to file, 1,000 sites", ASYNCHRONOUS, MANY_SITES, 1,
	  100000, 9, 0 },
	{ "sync-buffered", "Buffered", BUFFERED, ONE_SITE, 1, 20000, 101, 2.5 },
	{ "sync-real", "Buffered, with %.3f", BUFFERED, ONE_SITE_WITH_REAL, 1, 20000, 31, 0 },
	{ "sync-write", "A write per line", WRITE_PER_LINE, ONE_SITE, 1, 5000, 101, 0 },
};

struct rival {
	const char *name;
	enum logger logger;
	enum comparison comparison;
	double target;
};

#define MAX_RIVALS 3

static size_t choose_rivals(const struct throughput_case *test, struct rival *rivals)
{
	size_t count = 0;

	if (test->delivery == ASYNCHRONOUS)
		rivals[count++] = (struct rival){ "quill", QUILL, TIMES_CHEAPER, test->target };
	rivals[count++] = (struct rival){ "spdlog", SPDLOG, TIMES_CHEAPER, test->target };
	if (test->delivery == WRITE_PER_LINE)
		rivals[count++] =
			(struct rival){ "a bare write", BARE_WRITES, TIMES_THE_COST, 1.15 };
	else if (test->producers == 1 && test->target > 0)
		rivals[count++] =
			(struct rival){ "bare large writes", BARE_WRITES, TIMES_THE_COST, 0 };
	return count;
}

static struct contender *start(enum logger logger, const struct throughput_case *test)
{
	int lines =
		logger == BARE_WRITES ? MIN(test->lines_each, MOST_BARE_LINES) : test->lines_each;

	return contender_start(logger, (struct workload){ test->delivery,
							  test->statements,
							  test->producers,
							  { 1, lines, 0 } });
}

static void case_rows(const struct throughput_case *test)
{
	struct rival rivals[MAX_RIVALS];
	size_t count = choose_rivals(test, rivals);
	struct contender *ours = start(TAGPERF, test), *theirs[MAX_RIVALS];
	struct variant *variants[MAX_RIVALS + 2] = { &ours->variant };

	for (size_t i = 0; i < count; i++) {
		theirs[i] = start(rivals[i].logger, test);
		variants[i + 1] = &theirs[i]->variant;
	}
	measure_all(test->rounds, variants);
	for (size_t i = 0; i < count; i++) {
		table_row((struct row){ test->name, "ns", &ours->variant, rivals[i].name,
					&theirs[i]->variant, rivals[i].comparison,
					rivals[i].target });
		contender_end(theirs[i]);
	}
	if (test == cases)
		table_note("From one producer, tagperf writes %.1f million lines a second.",
			   1000 / ours->variant.median);
	contender_end(ours);
}

void log_throughput_rows(void)
{
	for (size_t i = 0; i < COUNT_OF(cases); i++)
		if (selected(cases[i].row))
			case_rows(&cases[i]);
}
