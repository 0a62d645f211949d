/* Creating the audit module's file. */
#ifndef TGPI_AUDIT_FILE_H
#define TGPI_AUDIT_FILE_H

#include "audit/audit_format.h"
#include <stddef.h>

/*
 * Map a new file in the directory that the recorder has put in TAGPERF_OPTIONS, with the process
 * described in it. No descriptor stays open. Return: NULL if that fails.
 */
struct tgpi_audit_file *tgpi_audit_file_create(char *const *arguments, char *const *environment);

/* Copy as much of @text as leaves room for a NUL before @end. Return: where that NUL is. */
char *tgpi_audit_copy(char *out, const char *end, const char *text);

#endif
