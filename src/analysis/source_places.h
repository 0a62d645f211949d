/* From a compiler's absolute position to a place in a function's source. */
#ifndef TGPI_ANALYSIS_SOURCE_PLACES_H
#define TGPI_ANALYSIS_SOURCE_PLACES_H

#include "snapshot/compiler_events.h"
#include "snapshot/model.h"

/* Lines end in LF, CRLF or CR. Columns count what the source's positions count. */
struct tgpi_source_place {
	const struct tgpi_function_source *source;
	uint64_t relative_position;
	size_t offset;	    /* in the text's bytes, of the character that holds the position */
	size_t line_offset; /* the same, of its line */
	/* From 1: in the script, or in the text if the source's own line is unknown. */
	uint64_t line;
	uint64_t column; /* 0 on a first line whose start in the script is unknown */
};

/* Zero all but @events. It reads a source once, when it is first asked about. */
struct tgpi_source_finder {
	const struct tgpi_compiler_events *events;
	struct tgpi_source_place **landmarks; /* of each source */
	struct tgpi_pool pool;
};

/*
 * Return: 0, -ENOENT (@source is TGPI_NO_INDEX or @position is TGPI_NO_POSITION), -ERANGE (the
 * position is outside the source) or -ENOMEM. On failure *@out is unchanged.
 */
int tgpi_source_find(struct tgpi_source_finder *finder, uint32_t source, int64_t position,
		     struct tgpi_source_place *out);

void tgpi_source_finder_free(struct tgpi_source_finder *finder);

#endif
