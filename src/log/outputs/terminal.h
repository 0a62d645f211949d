/* Writing to a terminal without waiting. One that polls as writable may have room for a byte. */
#ifndef TGPI_LOG_OUTPUTS_TERMINAL_H
#define TGPI_LOG_OUTPUTS_TERMINAL_H

#include "base/descriptor.h"

/*
 * Open the terminal of @fd again, as non-blocking: the flags of @fd may be the host's too.
 * Return: a descriptor for the caller to close, or none if it is no terminal or cannot be opened.
 */
struct tgpi_descriptor tgpi_terminal_reopen(int fd);

#endif
