/* The lines that V8 prints before a source, and for an inlining. */
#ifndef TGPI_IMPORT_V8_MARKER_H
#define TGPI_IMPORT_V8_MARKER_H

#include "import/scan.h"

#define TGPI_V8_SOURCE "--- FUNCTION SOURCE ("
#define TGPI_V8_INLINE "INLINE ("

struct tgpi_v8_marker {
	bool is_source;
	struct tgpi_scan title; /* a name; for a source, its script and a colon may come first */
	uint64_t compilation;
	int64_t source;	  /* -1 for the function that is compiled */
	int64_t position; /* the source's start, or the call's; -1 if it is unknown */
	int64_t id;
	int64_t parent;
	bool has_parent;
};

/* Read the numbers that end @line. The title is all that is before them. */
bool tgpi_v8_marker_end(struct tgpi_scan line, struct tgpi_v8_marker *out);

/* The same, if @line is a marker and nothing else. */
bool tgpi_v8_marker_line(struct tgpi_scan line, struct tgpi_v8_marker *out);

/* Return: whether @line inlines the function of @source. */
bool tgpi_v8_marker_inlines(struct tgpi_scan line, const struct tgpi_v8_marker *source,
			    struct tgpi_v8_marker *out);

#endif
