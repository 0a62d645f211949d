/* Rows waiting to be chosen: the largest key first, and then the lowest sequence. */
#ifndef TGPI_DOCUMENTS_TREE_HEAP_H
#define TGPI_DOCUMENTS_TREE_HEAP_H

#include "snapshot/array.h"
#include <stdbool.h>

struct tgpi_candidate {
	uint64_t key;
	uint32_t sequence;
};

/* @heap is an array of candidates. Return: 0 or -ENOMEM. */
int tgpi_heap_add(struct tgpi_array *heap, struct tgpi_candidate candidate);

/* @heap must not be empty. */
struct tgpi_candidate tgpi_heap_take(struct tgpi_array *heap);

#endif
