/* What the filters of tagperf record say of each function and scope. All of this keeps errno. */
#ifndef TGPI_TRACING_VERDICT_H
#define TGPI_TRACING_VERDICT_H

#include "base/compiler.h"
#include "base/filter_format.h"

extern bool tgpi_has_filter __attribute__((visibility("hidden"))); /* stored with release */

/* Look for a filter in the environment, once there is one. */
void tgpi_verdicts_start(void);

/* @subject is an address in a function, or a scope's identity. Return: whether it is known. */
bool tgpi_verdict_find(uint64_t subject, enum tgpi_filter_verdict *out);

/* @scope is its name, or NULL for a function. What gets no answer is traced. */
enum tgpi_filter_verdict tgpi_verdict_ask(uint64_t subject, const char *scope);

/* Other code may come to lie at the addresses that are known. */
void tgpi_verdicts_forget(void);

#endif
