/* Compiler events as the tools hold them. Results last until the test ends. */
#ifndef TESTS_LOADED_H
#define TESTS_LOADED_H

#include "../support/harness.h"
#include "import/import.h"

const struct tgpi_compiler_events *import_file(const char *path);
const struct tgpi_compiler_events *import_text(const char *text);

/* The process of the latest import. */
extern struct tgpi_snapshot imported;

/* Return: all of @events, a line for each record. */
const char *describe_events(const struct tgpi_compiler_events *events);

#endif
