/* Random values for the property tests, from random(). */
#ifndef TESTS_ANY_H
#define TESTS_ANY_H

#include "snapshot/model.h"
#include <stdlib.h>

static struct tgpi_pool pool;

static inline size_t below(size_t limit)
{
	return (size_t)random() % limit;
}

static inline uint64_t any_number(void)
{
	uint64_t bits = (uint64_t)random() << 33 ^ (uint64_t)random() << 16 ^ (uint64_t)random();

	return below(8) ? bits >> below(64) : below(2) ? UINT64_MAX : UINT64_C(1) << 63;
}

static inline const char *any_text(void)
{
	size_t length = below(8) ? below(4) : below(400);
	char *text = tgpi_pool_alloc(&pool, length + 1, 1);

	while (length--)
		text[length] = (char)(1 + below(255));
	return text;
}

#endif
