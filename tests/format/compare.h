/* The formatter's three entry points against vsnprintf(), for the tests and the fuzz target. */
#ifndef TESTS_FORMAT_COMPARE_H
#define TESTS_FORMAT_COMPARE_H

#include "format/format.h"

#define COMPARE_MAX_TEXT 16384

struct conditions {
	size_t limit;
	size_t room; /* in the buffer, before it has to grow */
	int error;   /* errno */
};

/*
 * @text has to be one that tgpi_format_parse() accepts, and to yield under COMPARE_MAX_TEXT bytes.
 * Return: NULL, or the first difference in words, which last until the next call.
 */
const char *compare(const struct conditions *conditions, const char *text, ...);

#endif
