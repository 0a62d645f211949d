/* Doing with a loaded process what the tools do. Each call aborts at a broken promise. */
#ifndef TESTS_FUZZ_EXERCISE_H
#define TESTS_FUZZ_EXERCISE_H

#include "snapshot/model.h"

/* Return: the first process of the file, with its trace; or NULL if it is refused. */
struct tgpi_snapshot *load_process(const void *bytes, size_t size);

/* What one reader has taken, the reader of profiles must take. */
void save_and_load(const struct tgpi_snapshot *process);

/* Print it in every format, analyse it, and save and load it. JSON must be valid. */
void exercise(struct tgpi_snapshot *process);

/* The same for what an importer makes of a file. */
void exercise_import(const void *bytes, size_t size);

#endif
