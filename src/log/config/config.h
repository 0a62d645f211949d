/*
 * Changing the configuration. One thread at a time is "configuring": it may wait for a file or a
 * pipe, so it takes the lock of base/lock.h only for the steps that statements and fork() can see.
 */
#ifndef TGPI_LOG_CONFIG_CONFIG_H
#define TGPI_LOG_CONFIG_CONFIG_H

#include "base/guard.h"
#include "log/config/request.h"

enum tgpi_async_mode {
	TGPI_ASYNC_OFF,
	TGPI_ASYNC_DROP,
	TGPI_ASYNC_STALL,
};

/*
 * Load the catalogue, enter @guard and become the configuring thread.
 * Return: false, having done none of it, if this call has interrupted the library.
 */
bool tgpi_config_begin(struct tgpi_guard *guard);
void tgpi_config_end(const struct tgpi_guard *guard);

void tgpi_config_after_fork_in_child(void);

/* Whether @flags of tgpi_log_apply_option() promise that no more tag sets will appear. */
bool tgpi_config_is_closed(unsigned int flags);

/* The rest is for the configuring thread. */

/* Return: 0, or -errno with the configuration unchanged. */
int tgpi_config_apply(const struct tgpi_request *request, unsigned int flags,
		      struct tgpi_buffer *reason);
void tgpi_config_disable(void);

void tgpi_config_set_async_mode(enum tgpi_async_mode mode);
enum tgpi_async_mode tgpi_config_async_mode(void);

#endif
