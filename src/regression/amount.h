/* Amounts as people write them: "1.5 ms", "64KiB", "5%", "1000". */
#ifndef TGPI_REGRESSION_AMOUNT_H
#define TGPI_REGRESSION_AMOUNT_H

#include <stdbool.h>

enum tgpi_dimension {
	TGPI_AMOUNT_COUNT, /* a whole number, with no unit */
	TGPI_AMOUNT_TIME,  /* in nanoseconds */
	TGPI_AMOUNT_SIZE,  /* in bytes */
	TGPI_AMOUNT_SHARE, /* of 1 */
};

struct tgpi_amount {
	enum tgpi_dimension dimension;
	double value; /* from 0, and below 2^53, so that whole numbers compare exactly */
};

bool tgpi_amount_parse(const char *text, struct tgpi_amount *out);

#endif
