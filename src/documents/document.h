/*
 * The JSON documents that the viewer reads: a server sends them, and a saved page holds them.
 * tagperf-api(7) defines each.
 */
#ifndef TGPI_DOCUMENTS_DOCUMENT_H
#define TGPI_DOCUMENTS_DOCUMENT_H

#include "analysis/analysis.h"
#include <stdio.h>

/* Each prints one object, from an @analysis with a tree and no roots. Return: 0 or -ENOMEM. */
int tgpi_print_summary(FILE *out, const struct tgpi_analysis *analysis);
int tgpi_print_all_counters(FILE *out, const struct tgpi_analysis *analysis);
int tgpi_print_phases(FILE *out, const struct tgpi_analysis *analysis);
int tgpi_print_inlining(FILE *out, const struct tgpi_analysis *analysis);

/* The longest @max_calls calls. */
int tgpi_print_timeline(FILE *out, const struct tgpi_analysis *analysis, uint32_t max_calls);

/* The details of the function with @title, or of all if that is NULL. */
int tgpi_print_functions(FILE *out, const struct tgpi_analysis *analysis, const char *title);

int tgpi_print_comparison(FILE *out, const struct tgpi_recording *before,
			  const struct tgpi_recording *after);

#endif
