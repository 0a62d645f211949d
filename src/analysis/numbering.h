/* Numbers for texts, from 0 in order of appearance. A zeroed numbering is empty. */
#ifndef TGPI_ANALYSIS_NUMBERING_H
#define TGPI_ANALYSIS_NUMBERING_H

#include "snapshot/map.h"
#include "snapshot/trace.h"
#include <string.h>

struct tgpi_numbering {
	uint32_t count;
	struct tgpi_pool pool;
	struct tgpi_map copies;
	struct tgpi_map numbers;
};

/* Return: the same number for equal texts, or TGPI_NO_INDEX for want of memory. */
static inline uint32_t tgpi_number_of(struct tgpi_numbering *self, const char *text)
{
	uintptr_t copy = (uintptr_t)tgpi_map_intern(&self->copies, &self->pool, text, strlen(text));
	uint64_t known = tgpi_map_get(&self->numbers, copy, 0);

	if (known)
		return (uint32_t)known - 1;
	if (!copy || !tgpi_map_put(&self->numbers, copy, 0, (uint64_t)self->count + 1))
		return TGPI_NO_INDEX;
	return self->count++;
}

static inline void tgpi_numbering_free(struct tgpi_numbering *self)
{
	tgpi_map_free(&self->copies);
	tgpi_map_free(&self->numbers);
	tgpi_pool_free(&self->pool);
}

#endif
