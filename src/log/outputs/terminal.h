/* Writing to a terminal without waiting. One that polls as writable may have room for a byte. */
#ifndef TGPI_LOG_OUTPUTS_TERMINAL_H
#define TGPI_LOG_OUTPUTS_TERMINAL_H

/*
 * Open the terminal of @fd again, as non-blocking: the flags of @fd may be the host's too.
 * Return: a descriptor for the caller to close, or -1 if it is no terminal or cannot be opened.
 */
int tgpi_terminal_reopen(int fd);

#endif
