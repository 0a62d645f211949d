/*
 * A compressed profile, written a piece at a time. A reader of protocol buffers merges messages
 * that follow each other, so the whole is never in memory.
 */
#ifndef TGPI_INTERCHANGE_PPROF_STREAM_H
#define TGPI_INTERCHANGE_PPROF_STREAM_H

#include "analysis/numbering.h"
#include <pprof.pb-c.h>
#include <stdio.h>
#include <zlib.h>

struct tgpi_pprof_stream {
	FILE *out;
	z_stream deflater;
	struct tgpi_numbering strings;
	bool has_failed; /* for want of memory; nothing more is written then */
};

void tgpi_pprof_open(struct tgpi_pprof_stream *stream, FILE *out);
void tgpi_pprof_add(struct tgpi_pprof_stream *stream, const Pprof__Profile *piece);

/* @text is escaped, since a reader may insist on UTF-8. Return: its index among the strings. */
int64_t tgpi_pprof_string(struct tgpi_pprof_stream *stream, const char *text);

/* Return: 0 or -ENOMEM. */
int tgpi_pprof_close(struct tgpi_pprof_stream *stream);

#endif
