/* The places that call the entering hook, numbered at their first use. */
#ifndef TGPI_TRACING_SITE_H
#define TGPI_TRACING_SITE_H

#include <stdint.h>

/* Return: the node key of @hook, or 0 if it cannot be recorded. Keeps errno. */
uint32_t tgpi_site_key(uintptr_t hook, uintptr_t function);

/* Call @forget, with the lock held, for the addresses of each module that is gone. */
void tgpi_sites_forget_unloaded(void (*forget)(uintptr_t start, uintptr_t end));

void tgpi_sites_after_fork_in_child(void);

#endif
