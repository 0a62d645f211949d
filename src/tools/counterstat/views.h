/* Choosing a view, and printing it as rows, CSV or JSON. */
#ifndef COUNTERSTAT_VIEWS_H
#define COUNTERSTAT_VIEWS_H

#include "tools/counterstat/arguments/arguments.h"
#include "tools/counterstat/cells.h"

struct view_printer;

/* Return: NULL on failure, which has been reported. An unknown view is wrong usage, and exits. */
struct view_printer *view_printer_new(const struct arguments *arguments);
void view_printer_free(struct view_printer *printer); /* which may be NULL */

/* Return: 0 or -ENOMEM. */
int view_print(struct view_printer *printer, FILE *out, struct margin margin,
	       const struct tgpi_sample *sample);

/* -options. Return: the exit status. */
int list_views(const struct arguments *arguments);

#endif
