/* Just enough of JavaScript to tell whether a line starts in a comment or a template. */
#ifndef TGPI_IMPORT_JAVASCRIPT_H
#define TGPI_IMPORT_JAVASCRIPT_H

#include "import/scan.h"

/* A zeroed one is at the start of a function. */
struct tgpi_javascript {
	char within;	 /* 0 in code; else a quote, '*' for a comment, '/' or '[' for a pattern */
	bool has_value;	 /* the latest token ends one, so a slash divides */
	uint64_t braces; /* a bit for each open one, set if it is a template's */
};

/* @line is as V8 escapes it. */
void tgpi_javascript_read(struct tgpi_javascript *state, struct tgpi_scan line);

static inline bool tgpi_javascript_is_in_text(const struct tgpi_javascript *state)
{
	return state->within == '`' || state->within == '*';
}

#endif
