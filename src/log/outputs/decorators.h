/* The bracketed columns before a message. A set of them is a bit mask in this order. */
#ifndef TGPI_LOG_OUTPUTS_DECORATORS_H
#define TGPI_LOG_OUTPUTS_DECORATORS_H

#include "base/buffer.h"
#include "base/span.h"

enum tgpi_decorator {
	TGPI_DECORATOR_TIME,
	TGPI_DECORATOR_UTCTIME,
	TGPI_DECORATOR_UPTIME,
	TGPI_DECORATOR_TIMEMILLIS,
	TGPI_DECORATOR_UPTIMEMILLIS,
	TGPI_DECORATOR_TIMENANOS,
	TGPI_DECORATOR_UPTIMENANOS,
	TGPI_DECORATOR_HOSTNAME,
	TGPI_DECORATOR_PID,
	TGPI_DECORATOR_TID,
	TGPI_DECORATOR_LEVEL,
	TGPI_DECORATOR_TAGS,
	TGPI_DECORATORS,
};

#define TGPI_DEFAULT_DECORATORS \
	(1u << TGPI_DECORATOR_UPTIME | 1u << TGPI_DECORATOR_LEVEL | 1u << TGPI_DECORATOR_TAGS)

struct tgpi_decorator_names {
	char full[16];
	char brief[4];
	char meaning[48];
};

extern const struct tgpi_decorator_names tgpi_decorator_names[TGPI_DECORATORS];

/* Return: 0 or -EINVAL. */
int tgpi_decorators_parse(struct tgpi_span list, unsigned int *out, struct tgpi_buffer *reason);
void tgpi_decorators_spell(unsigned int decorators, struct tgpi_buffer *buffer);

#endif
