/* The sites of all processes, interned as functions. */
#ifndef TGPI_ANALYSIS_FUNCTIONS_H
#define TGPI_ANALYSIS_FUNCTIONS_H

#include "analysis/analysis.h"

/* The functions of one process. */
struct tgpi_function_map {
	const uint32_t *sites;
	const uint32_t *holders; /* by site: the function whose code it lies in */
	const uint32_t *roots;	 /* by thread: its group, unless there are no groups */
};

static inline bool tgpi_is_traced(enum tgpi_site_kind kind)
{
	return kind == TGPI_SITE_FUNCTION || kind == TGPI_SITE_INLINED;
}

/* Fill in the functions, which come in order of name, and the maps. Return: 0 or -ENOMEM. */
int tgpi_functions_intern(struct tgpi_analysis *analysis);

/* Return: 0 or -ENOMEM. */
int tgpi_functions_entitle(struct tgpi_analysis *analysis);

/* Return: the text, in @pool, or NULL. */
const char *tgpi_pool_printf(struct tgpi_pool *pool, const char *format, ...)
	__attribute__((format(printf, 2, 3)));

#endif
