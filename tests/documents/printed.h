/* Documents of the sample, read back by another parser. */
#ifndef TESTS_DOCUMENTS_PRINTED_H
#define TESTS_DOCUMENTS_PRINTED_H

#include "../profiler/sample.h"
#include "../support/harness.h"
#include "analysis/analysis.h"
#include <jansson.h>

/* Of the sample, with recursion folded. It lasts until the next. */
const struct tgpi_analysis *analysed(struct tgpi_analysis_options options);

/* The document that @call writes to `out`. It lasts until printed_clear(). */
#define printed(call) \
	({ \
		FILE *out = printed_start(); \
		ck_assert_int_eq(call, 0); \
		printed_finish(out); \
	})
FILE *printed_start(void);
json_t *printed_finish(FILE *out);

/* The members @keys, which blanks divide, of an object or of each in an array: "a 1, b 2". */
char *members(const json_t *value, const char *keys);
#define assert_members(value, keys, expected) ck_assert_str_eq(members(value, keys), expected)

/* Frees the sample too. */
void printed_clear(void);

#endif
