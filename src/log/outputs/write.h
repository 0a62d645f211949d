/* Writing to a descriptor without harming the host. The caller has entered a guard. */
#ifndef TGPI_LOG_OUTPUTS_WRITE_H
#define TGPI_LOG_OUTPUTS_WRITE_H

#include "base/span.h"

/*
 * Write all of @rest, waiting if need be, and leave in it what could not be written.
 * @may_signal says that the write could raise SIGPIPE or SIGXFSZ, which the host is then spared.
 * Return: 0 or -errno.
 */
int tgpi_write_all(int fd, struct tgpi_span *rest, bool may_signal);

#endif
