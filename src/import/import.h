/* Recognising and loading other compilers' output. */
#ifndef TGPI_IMPORT_IMPORT_H
#define TGPI_IMPORT_IMPORT_H

#include "snapshot/compiler_events.h"
#include "snapshot/model.h"
#include <stdio.h>

/*
 * Read @file, which may be a pipe, into the pool of the new @snapshot, and set its times.
 * *@out is NULL if a recording of JFR has no compiler events.
 * Return: 0, -ENODATA if it is neither V8's nor JFR's, -EMEDIUMTYPE for JFR's binary form, or
 * another negative errno.
 */
int tgpi_import(FILE *file, struct tgpi_snapshot *snapshot, struct tgpi_compiler_events **out);

#endif
