/* Opening and changing outputs, whatever their kind. Only for the thread that is configuring. */
#ifndef TGPI_LOG_OUTPUTS_SETUP_H
#define TGPI_LOG_OUTPUTS_SETUP_H

#include "log/outputs/output.h"

/* The OUTPUT and OPTIONS paragraphs of the help, each followed by an empty line. */
extern const char tgpi_outputs_help[];

/* *@out is NULL if @target is not open yet. Return: 0, or -EINVAL for an index beyond the last. */
int tgpi_output_find(const struct tgpi_target *target, struct tgpi_output **out,
		     struct tgpi_buffer *reason);

/* Whether tgpi_output_open() can be expected to succeed. Changes no file. Return: 0 or -errno. */
int tgpi_output_probe(const struct tgpi_target *target, const struct tgpi_settings *settings,
		      struct tgpi_buffer *reason);

/* Make a claimed @output write to @target, which is no index. Return: 0 or -errno. */
int tgpi_output_open(struct tgpi_output *output, const struct tgpi_target *target,
		     const struct tgpi_settings *settings, struct tgpi_buffer *reason);

/*
 * Give a stream or an open output other @settings while threads log to it. No line is lost, and
 * no file is archived or truncated. Return: 0, or -errno with the old settings still in force.
 */
int tgpi_output_retune(struct tgpi_output *output, const struct tgpi_settings *settings,
		       struct tgpi_buffer *reason);

/* Rotate @output now, if it keeps archives. Return: 1 if it did, 0, or -errno. */
int tgpi_output_rotate(struct tgpi_output *output, struct tgpi_buffer *reason);

#endif
