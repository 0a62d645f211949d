/* -Xperf:save, the profile that is written at exit. */
#ifndef TGPI_RUNTIME_SAVE_H
#define TGPI_RUNTIME_SAVE_H

#include "log/outputs/file_name.h"

/* Expand @name into @out. Return: why no profile could be written there, or NULL. */
const char *tgpi_save_check(struct tgpi_span name, struct tgpi_path *out);

/* For both, the caller has entered a guard. */
void tgpi_save_set(const struct tgpi_path *path);
void tgpi_save_at_exit(void);

#endif
