/* Clearing up after a measurement. */
#ifndef BENCH_FILES_H
#define BENCH_FILES_H

/* Remove a file, or a folder with all that it holds. */
void remove_all(const char *path);

#endif
