/* Outputs to files, FIFOs and devices. These calls are only for the thread that is configuring. */
#ifndef TGPI_LOG_OUTPUTS_FILE_OUTPUT_H
#define TGPI_LOG_OUTPUTS_FILE_OUTPUT_H

#include "log/outputs/output.h"
#include "log/outputs/settings.h"

/* Return: the open output that writes to the file @name, or NULL. */
struct tgpi_output *tgpi_file_output_find(struct tgpi_span name);

/* Whether opening the two names now would give one file. */
bool tgpi_file_names_agree(struct tgpi_span one, struct tgpi_span other);

/* Make a claimed @output write to @name, archiving what is there. Return: 0 or -errno. */
int tgpi_file_output_open(struct tgpi_output *output, struct tgpi_span name,
			  struct tgpi_buffer *reason);

#endif
