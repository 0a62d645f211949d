/* Writing to a descriptor without harming the host. */
#ifndef TGPI_BASE_WRITE_H
#define TGPI_BASE_WRITE_H

#include "base/compiler.h"
#include "base/span.h"

/*
 * Write all of @rest, waiting if need be, and leave in it what could not be written.
 * @may_signal says that the write could raise SIGPIPE or SIGXFSZ, which the host is then spared.
 * The caller has entered a guard. Return: 0 or -errno.
 */
int tgpi_write_all(int fd, struct tgpi_span *rest, bool may_signal);

/* Write to a standard stream, with no SIGPIPE and whatever the log configuration says. */
void tgpi_print(int fd, const char *format, ...) TGPI_PRINTF(2, 3);

#endif
