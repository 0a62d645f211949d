/*
 * Changing the configuration. One thread at a time is "configuring": it may wait for a file or a
 * pipe, so it takes the lock of base/lock.h only for the steps that statements and fork() can see.
 */
#ifndef TGPI_LOG_CONFIG_CONFIG_H
#define TGPI_LOG_CONFIG_CONFIG_H

#include "base/guard.h"
#include "log/config/request.h"
#include "log/outputs/output.h"
#include <tagperf/log_config.h>

/*
 * Load the catalogue, enter @guard and become the configuring thread.
 * Return: false, having done none of it, if this call has interrupted the library.
 */
bool tgpi_config_begin(struct tgpi_guard *guard);
/* The same, but false also if another thread is configuring. */
bool tgpi_config_try_begin(struct tgpi_guard *guard);
void tgpi_config_end(const struct tgpi_guard *guard);

void tgpi_config_after_fork_in_child(void);

/* Whether @flags of tgpi_log_apply_option() promise that no more tag sets will appear. */
bool tgpi_config_is_closed(unsigned int flags);

/* Start-up is over: later changes take these @flags, and count as reconfiguring. */
void tgpi_config_end_startup(unsigned int flags);
unsigned int tgpi_config_default_flags(void);

#define TGPI_SETTINGS_IGNORED "Output options for existing outputs are ignored."

/* A line about an option that was accepted. It is logged, unless this thread has a reply for it. */
void tgpi_config_warn(const char *format, ...) TGPI_PRINTF(1, 2);
void tgpi_config_send_warnings_to(struct tgpi_buffer *reply_or_null);

/* The rest is for the configuring thread. */

/* Return: 0, or -errno with the configuration unchanged. */
int tgpi_config_apply(const struct tgpi_request *request, unsigned int flags,
		      struct tgpi_buffer *reason);
void tgpi_config_disable(void);

/* Return: how many files were rotated, or -errno after trying all of them. */
int tgpi_config_rotate(struct tgpi_buffer *reason);

/* Allocate for routing @selections to @output. Return: 0, -ENOSPC or -ENOMEM. */
int tgpi_config_reserve_rules(const struct tgpi_output *output, struct tgpi_span selections,
			      struct tgpi_buffer *reason);

/* Turning off also closes and removes an output that is not a stream. */
void tgpi_config_silence(const struct tgpi_output *output);
void tgpi_config_turn_off(struct tgpi_output *output);

/* Return: -ENOSPC. */
int tgpi_config_refuse_more_outputs(struct tgpi_buffer *reason);

void tgpi_config_note_change(const struct tgpi_output *output);
bool tgpi_config_was_changed(const struct tgpi_output *output);

void tgpi_config_set_async_mode(enum tgp_async_mode mode);
enum tgp_async_mode tgpi_config_async_mode(void);

#endif
