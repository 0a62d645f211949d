/* A user's text as one field of RFC 4180. */
#ifndef TGPI_EXPORT_CSV_H
#define TGPI_EXPORT_CSV_H

#include <stdio.h>

/* What ends a row. */
#define TGPI_CSV_NEWLINE "\r\n"

/*
 * Print @text, without a separator. It is quoted if it must be, and escaped as by base/text.h.
 * What a spreadsheet would take for a formula gets an apostrophe in front; "-12.5" does not.
 */
void tgpi_csv_print_field(FILE *out, const char *text);

#endif
