/* Outputs to journald and syslog. These calls are only for the thread that is configuring. */
#ifndef TGPI_LOG_OUTPUTS_DAEMON_OUTPUT_H
#define TGPI_LOG_OUTPUTS_DAEMON_OUTPUT_H

#include "log/outputs/output.h"

/* The daemon need not be running. Return: 0 or -errno. */
int tgpi_daemon_output_probe(const struct tgpi_target *target, const struct tgpi_settings *settings,
			     struct tgpi_buffer *reason);
int tgpi_daemon_output_open(struct tgpi_output *output, const struct tgpi_target *target,
			    struct tgpi_buffer *reason);

#endif
