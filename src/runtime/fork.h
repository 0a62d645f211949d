/* A forked child counts on its own: it keeps the names, gauges and strings, and zeroes the rest. */
#ifndef TGPI_RUNTIME_FORK_H
#define TGPI_RUNTIME_FORK_H

void tgpi_fork_install_handlers(void);

#endif
