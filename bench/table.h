/* The results, as a Markdown table on stdout with notes below it. */
#ifndef BENCH_TABLE_H
#define BENCH_TABLE_H

#include "measure.h"

enum comparison {
	TIMES_CHEAPER,	/* peer / ours, at least the target */
	TIMES_THE_COST, /* ours / peer, at most the target */
	AMOUNT_MORE,	/* ours - peer, under the target */
	AMOUNT,		/* ours, under the target; the peer only informs */
};

struct row {
	const char *name;
	const char *unit;
	const struct variant *ours;
	const char *peer_name;
	const struct variant *peer; /* NULL for an AMOUNT that has none */
	enum comparison comparison;
	double target; /* 0 for a row that only informs */
};

void table_begin(void);
void table_row(struct row row);
void table_note(const char *format, ...) __attribute__((format(printf, 1, 2)));
void table_end(void);

#endif
