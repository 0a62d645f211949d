/*
 * Names, source lines and inlining for the functions of a trace. Only local files are read.
 * One thread at a time may use a struct tgpi_symbols.
 */
#ifndef TGPI_SYMBOLS_SYMBOLS_H
#define TGPI_SYMBOLS_SYMBOLS_H

#include "snapshot/model.h"
#include "snapshot/trace.h"

#define TGPI_DEBUG_FOLDER "/usr/lib/debug"

/* Told once of each module that lacks a name, and why. @text is not escaped. */
typedef void tgpi_symbols_warner(void *context, const char *text);

/*
 * It keeps what it has read, so use one for all processes and runs. @debug_folder holds separate
 * debug files, and must outlast it. Return: NULL if there is no memory.
 */
struct tgpi_symbols *tgpi_symbols_new(const char *debug_folder, tgpi_symbols_warner *warn,
				      void *context);

/* @symbols may be NULL. */
void tgpi_symbols_free(struct tgpi_symbols *symbols);

/*
 * Read the program at @path before its names are asked for, until another thread atomically sets
 * *@stop. A large one is left for later. It warns of nothing.
 */
void tgpi_symbols_read_ahead(struct tgpi_symbols *symbols, const char *path, const bool *stop);

/*
 * Fill in each site of @snapshot's trace that has a module and no name. All text is copied to the
 * snapshot's pool. What has no symbol is called "MODULE+0xOFFSET". Return: 0 or -ENOMEM.
 */
int tgpi_symbols_name_sites(struct tgpi_symbols *symbols, struct tgpi_snapshot *snapshot);

#endif
