/* The sources that a document of inlining refers to, each once, up to a bound on their size. */
#ifndef TGPI_DOCUMENTS_SOURCE_TEXTS_H
#define TGPI_DOCUMENTS_SOURCE_TEXTS_H

#include "analysis/source_places.h"
#include "snapshot/array.h"
#include "snapshot/map.h"
#include <stdio.h>

/* A zeroed one is empty. */
struct tgpi_source_texts {
	struct tgpi_array kept;
	struct tgpi_map numbers;
	size_t size;
	uint64_t omitted_count;
};

/*
 * Each adds a member, which is null if there is no source or no room for it: "source" is its index,
 * and "offset" counts UTF-16 units of its text. Return: 0 or -ENOMEM.
 */
int tgpi_print_source_index(FILE *out, struct tgpi_source_texts *texts,
			    const struct tgpi_compiler_events *events, uint32_t source);
int tgpi_print_source_offset(FILE *out, struct tgpi_source_texts *texts,
			     const struct tgpi_source_place *place);

/* The member "sources". Return: 0 or -ENOMEM. */
int tgpi_print_source_texts(FILE *out, const struct tgpi_source_texts *texts);

void tgpi_source_texts_free(struct tgpi_source_texts *texts);

#endif
