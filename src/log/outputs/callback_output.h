/* Outputs to functions of the host's. */
#ifndef TGPI_LOG_OUTPUTS_CALLBACK_OUTPUT_H
#define TGPI_LOG_OUTPUTS_CALLBACK_OUTPUT_H

#include "log/outputs/output.h"

/* The name need not be registered yet. Only while configuring. Return: 0 or -errno. */
int tgpi_callback_output_open(struct tgpi_output *output, const struct tgpi_target *target,
			      struct tgpi_buffer *reason);

#endif
