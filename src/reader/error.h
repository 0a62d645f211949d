/* The text of tgp_reader_error(). */
#ifndef TGPI_READER_ERROR_H
#define TGPI_READER_ERROR_H

#include "base/compiler.h"

/* Name the cause of the negative @error, which is returned. Foreign text must be escaped first. */
int tgpi_reader_fail(int error, const char *format, ...) TGPI_PRINTF(2, 3);

/* Around each public call: an @rc whose cause nobody has named gets the usual words for it. */
void tgpi_reader_begin(void);
int tgpi_reader_finish(int rc);

#endif
