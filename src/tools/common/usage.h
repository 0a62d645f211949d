/* What the tools' command lines share. The parsers exit on wrong usage. */
#ifndef TOOLS_COMMON_USAGE_H
#define TOOLS_COMMON_USAGE_H

#include "base/compiler.h"
#include "query/select.h"
#include <sys/types.h>

#define EXIT_USAGE 2

/* "TOOL: SUBJECT: ..." on stderr. @subject, which may be NULL, is the user's text. */
void complain(const char *subject, const char *format, ...) TGPI_PRINTF(2, 3);

/* "TOOL: PROBLEM, not 'WORD'" and a pointer to --help. Either may be NULL. */
__attribute__((noreturn)) void refuse_usage(const char *problem, const char *word);

/* The exit status for want of memory: 1, unless that would pass for a command's own. */
extern int status_without_memory;

/* Exits if @memory is NULL. Return: @memory. */
void *allocated(void *memory) __attribute__((returns_nonnull));

/* Exits if there is no memory. Return: the formatted text, which the caller frees. */
char *text_of(const char *format, ...) TGPI_PRINTF(1, 2) __attribute__((returns_nonnull));

/* Return: the decimal number from 1 to @max that @word is, followed by @suffix; otherwise 0. */
uint64_t number_in(const char *word, const char *suffix, uint64_t max);

/* Whether a target names processes, and not a file. */
bool is_pid_list(const char *word);

pid_t parse_pid(const char *word);

/* Cut @list at its commas. @selection then points into it. */
void add_patterns(struct tgpi_name_selection *selection, char *list);

/* As jstat takes it: milliseconds, unless it ends in "s". */
uint64_t parse_interval_ns(const char *word);

/* A bare number is refused: "30" could be meant as seconds or as minutes. */
uint64_t parse_time_ns(const char *word);

#endif
