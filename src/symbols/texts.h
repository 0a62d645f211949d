/* The names and paths that are made from a module's files. */
#ifndef TGPI_SYMBOLS_TEXTS_H
#define TGPI_SYMBOLS_TEXTS_H

#include "base/compiler.h"
#include "snapshot/model.h"

/* Memory that notes a failure, so that its users may carry on with "" and ask once at the end. */
struct tgpi_store {
	struct tgpi_pool pool;
	bool has_failed;
};

/* Return: zeroed memory, or NULL. */
void *tgpi_store_alloc(struct tgpi_store *store, size_t count, size_t size);

const char *tgpi_store_printf(struct tgpi_store *store, const char *format, ...) TGPI_PRINTF(2, 3);

/* Return: @symbol as the source has it: demangled, with no version and no suffix of a clone. */
const char *tgpi_source_name(struct tgpi_store *store, const char *symbol);

#endif
