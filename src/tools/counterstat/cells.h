/* Text in columns. Each function exits if memory runs out. */
#ifndef COUNTERSTAT_CELLS_H
#define COUNTERSTAT_CELLS_H

#include "views/view.h"
#include <stdio.h>

/* These results live in @pool. */
const char *cell_printf(struct tgpi_pool *pool, const char *format, ...) TGPI_PRINTF(2, 3);
const char *cell_escaped(struct tgpi_pool *pool, const char *text);
const char *cell_number(struct tgpi_pool *pool, long double number, int decimals); /* or "-" */
const char *cell_string(struct tgpi_pool *pool, const struct tgp_entry *entry);	   /* in quotes */

/* A timer's calls that make its times inexact. */
#define DOUBT_KINDS 2

struct doubt {
	const char *name;
	uint64_t count;
};

struct doubt doubt_of(const struct tgp_entry *entry, size_t kind);

/* Return: how many characters @cell has. */
int cell_width(const char *cell);

/* A cell that is too wide is printed whole. */
void cell_print(FILE *out, const char *cell, int width, enum tgpi_alignment alignment);

/* What stands before a row's own columns. */
struct margin {
	bool has_pid;
	bool has_timestamp;
};

/* With no @snapshot, print the titles. */
void margin_print(FILE *out, struct margin margin, const struct tgp_snapshot *snapshot);

#endif
