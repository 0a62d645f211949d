/* The file behind a command. */
#ifndef TAGPERF_RECORD_PROGRAM_H
#define TAGPERF_RECORD_PROGRAM_H

/* Return: the path that running @name would use, which the caller frees, or NULL. */
char *program_find(const char *name);

/* Return: why the dynamic loader adds no libraries to @name, as a clause; NULL if it does. */
const char *program_obstacle(const char *name);

#endif
