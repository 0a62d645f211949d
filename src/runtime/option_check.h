/* The syntax of any option. It needs no state, so the tools use it without starting the core. */
#ifndef TGPI_RUNTIME_OPTION_CHECK_H
#define TGPI_RUNTIME_OPTION_CHECK_H

#include "base/buffer.h"
#include <tagperf/options.h>

/* Return: 0 or -EINVAL. */
int tgpi_option_check_syntax(const char *option, struct tgpi_buffer *reason);

/* As tgp_option_check(). */
int tgpi_option_check(const char *option, struct tgp_refusal *refusal);

/* Give the first line of @reason to @refusal, which may be NULL. */
void tgpi_refusal_fill(struct tgp_refusal *refusal, size_t index, const struct tgpi_buffer *reason);

#endif
