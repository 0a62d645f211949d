/* What the output of phases and inlining shares. All of it escapes the user's text. */
#ifndef TAGPERF_VIEWS_COMPILER_PRINT_H
#define TAGPERF_VIEWS_COMPILER_PRINT_H

#include "documents/compiler.h"

/* A function's name, which may be empty. */
void print_name(const char *name);

/* "7 norm [turbofan]", with the @pid if the run has several processes. */
void print_compilation(const struct tgpi_analysis *analysis, int32_t pid,
		       const struct tgpi_compilation *compilation);

/* "... and 3 more WHAT", if @count is above @limit. */
void print_hidden(uint64_t count, uint64_t limit, const char *what);

/* For --limit. Exits on wrong usage. */
uint64_t parse_limit(const char *word);

struct compiler_notes {
	tgpi_note_taker *take;
	struct tgpi_json_list list; /* its context */
};

/*
 * Start the notes with those on the run, and with the faults of the input, which always go to
 * stderr. For @json they are the last members of the document, which finishing them ends.
 */
struct compiler_notes compiler_notes_start(const struct tgpi_analysis *analysis, bool json);
void compiler_notes_finish(const struct compiler_notes *notes);

#endif
