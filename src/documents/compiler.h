/* What the documents of phases and of inlining share. */
#ifndef TGPI_DOCUMENTS_COMPILER_H
#define TGPI_DOCUMENTS_COMPILER_H

#include "analysis/notes.h"
#include "base/compiler.h"
#include "documents/json.h"
#include "snapshot/compiler_events.h"

/* Start the item number @index of an array. */
void tgpi_print_compilation(FILE *out, size_t index, int32_t pid,
			    const struct tgpi_compilation *compilation);

void tgpi_take_note(tgpi_note_taker *take, void *context, const char *id, const char *format, ...)
	TGPI_PRINTF(4, 5);

/* The faults of the input. */
void tgpi_problem_notes(const struct tgpi_analysis *analysis, tgpi_note_taker *take, void *context);

/* The last members of a document, up to the notes on the run and the input. More may be added. */
struct tgpi_json_list tgpi_open_compiler_notes(FILE *out, const struct tgpi_analysis *analysis);
void tgpi_close_compiler_notes(const struct tgpi_json_list *notes);

#endif
