/* For the comparisons that qsort() takes. */
#ifndef TGPI_ANALYSIS_ORDER_H
#define TGPI_ANALYSIS_ORDER_H

#include <stdint.h>

static inline int tgpi_order(uint64_t one, uint64_t other)
{
	return (one > other) - (one < other);
}

#endif
