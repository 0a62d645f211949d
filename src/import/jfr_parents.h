/* JFR names a decision's caller, but not which inlined copy of it. This works that out. */
#ifndef TGPI_IMPORT_JFR_PARENTS_H
#define TGPI_IMPORT_JFR_PARENTS_H

#include "snapshot/array.h"
#include "snapshot/compiler_builder.h"
#include "snapshot/map.h"

/* A zeroed one is empty. */
struct tgpi_jfr_parents {
	struct tgpi_array compilations, methods, copies;
	struct tgpi_map compilation_by_id, method_by_name;
};

/*
 * Give @record, the next of its compilation, its id and its parent. Equal names must have one
 * address. Return: false for want of memory.
 */
bool tgpi_jfr_parents_place(struct tgpi_jfr_parents *self, struct tgpi_inlining_record *record);

/* Return: the method that was taken for the root, or NULL if there was no decision. */
const char *tgpi_jfr_parents_root(const struct tgpi_jfr_parents *self, uint64_t compilation);

void tgpi_jfr_parents_free(struct tgpi_jfr_parents *self);

#endif
