/* The pieces of Prometheus's text format, version 0.0.4. */
#ifndef TGPI_EXPORT_PROMETHEUS_TEXT_H
#define TGPI_EXPORT_PROMETHEUS_TEXT_H

#include <stdint.h>
#include <stdio.h>

/* A user's text, escaped as by base/text.h, except that a newline stays one. */
void tgpi_prometheus_print_help(FILE *out, const char *text);

/* The same as a label, after a comma. */
void tgpi_prometheus_print_label(FILE *out, const char *label, const char *text);

/* Exactly, without trailing zeros, and free of the locale. */
void tgpi_prometheus_print_seconds(FILE *out, uint64_t ns);

/* The HELP and TYPE lines of a metric of our own. */
void tgpi_prometheus_print_heading(FILE *out, const char *name, const char *type, const char *help);

#endif
