/* The pieces of a JSON document. All of them escape the user's text, and none of them allocates. */
#ifndef TGPI_DOCUMENTS_JSON_H
#define TGPI_DOCUMENTS_JSON_H

#include "analysis/analysis.h"
#include <stdio.h>

void tgpi_print_string(FILE *out, const char *text);

/* Start the item number @index of an array, with its first member. */
void tgpi_print_item(FILE *out, size_t index, const char *key, const char *text);

/* Each adds members, with a comma before them. */
void tgpi_print_text(FILE *out, const char *key, const char *text); /* NULL is null */
void tgpi_print_real(FILE *out, const char *key, double number);    /* null unless finite */
void tgpi_print_number(FILE *out, const char *key, uint64_t number);
void tgpi_print_boolean(FILE *out, const char *key, bool value);
void tgpi_print_optional(FILE *out, const char *key, bool is_known, uint64_t number); /* or null */
void tgpi_print_function(FILE *out, const struct tgpi_function *function, uint32_t flags);
void tgpi_print_times(FILE *out, const struct tgpi_call_times *times);
void tgpi_print_marks(FILE *out, uint32_t flags); /* "marks": ["inlined"] */

/* Start the item number @index of an array, with the title and kind of @function. */
void tgpi_print_titled(FILE *out, size_t index, const struct tgpi_function *function);

/* An array that is open. */
struct tgpi_json_list {
	FILE *out;
	size_t count;
};

/* A taker of notes, whose @list is a struct tgpi_json_list. */
void tgpi_print_note(void *list, const char *id, const char *text);

#define TGPI_MARK_COUNT 5

/* The TGPI_CALL_ flags in words. */
extern const struct tgpi_mark {
	uint32_t flag;
	const char *word;
} tgpi_marks[TGPI_MARK_COUNT];

#endif
