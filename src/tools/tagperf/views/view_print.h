/* The pieces of a view's output. All of them escape the user's text. */
#ifndef TAGPERF_VIEWS_VIEW_PRINT_H
#define TAGPERF_VIEWS_VIEW_PRINT_H

#include "documents/json.h"

#define MAX_MARKS 8

/* Words that qualify a name, such as "inlined". */
struct marks {
	size_t count;
	const char *words[MAX_MARKS];
};

struct marks marks_of(const struct tgpi_function *function, uint32_t flags);

/* In ten columns, as "  1.093 ms". */
void print_duration(uint64_t ns);

/* "a.c:3", or the module if the source is unknown. */
bool has_source(const struct tgpi_function *function);
void print_source(const struct tgpi_function *function);
void print_place(const char *file, uint32_t line);

/* "name [inlined] [a.c:3]", and the end of the line. */
void print_title(const struct tgpi_function *function, struct marks marks, bool srcline);

/* A taker of notes, for stderr. */
void print_note(void *context, const char *id, const char *text);

/*
 * Say what the numbers lack: on stderr, which leaves the formats alone. For @json, end the open
 * array and the whole document with that instead.
 */
void print_notes(const struct tgpi_analysis *analysis, bool is_timeline, bool json);

#endif
