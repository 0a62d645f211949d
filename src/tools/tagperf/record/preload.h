/* The environment that puts our libraries into a command. */
#ifndef TAGPERF_RECORD_PRELOAD_H
#define TAGPERF_RECORD_PRELOAD_H

#include <stdbool.h>

/* Return: "NAME=value" up to a NULL, for preload_free(); or NULL, with the cause on stderr. */
char **preload_environment(bool with_loader);

void preload_free(char **environment);

#endif
