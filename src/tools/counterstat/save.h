/* --save. */
#ifndef COUNTERSTAT_SAVE_H
#define COUNTERSTAT_SAVE_H

#include "query/sample.h"

/* Replace @path with a profile of all @samples, ended processes too. Return: 0 or -errno. */
int save_profile(const char *path, struct tgpi_samples samples);

#endif
