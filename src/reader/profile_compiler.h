#ifndef TGPI_READER_PROFILE_COMPILER_H
#define TGPI_READER_PROFILE_COMPILER_H

#include "reader/take.h"

/* Give the trace of @snapshot its compiler events, if any. Return: 0, -ENOMEM or -EBADMSG. */
int tgpi_profile_take_compiler(struct tgpi_cursor *by_type, struct tgpi_snapshot *snapshot);

#endif
