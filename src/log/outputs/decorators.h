/* The bracketed columns before a message. A set of them is a bit mask in this order. */
#ifndef TGPI_LOG_OUTPUTS_DECORATORS_H
#define TGPI_LOG_OUTPUTS_DECORATORS_H

#include "base/buffer.h"
#include "log/outputs/message.h"
#include <limits.h>
#include <time.h>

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

/* The text of the last second that was shown. */
struct tgpi_date {
	time_t second;
	char text[sizeof("2000-01-01T00:00:00.000+0000")];
};

/* The columns before the level, as they were last written, and all that they depend on. */
struct tgpi_leading_columns {
	uint64_t unix_ms;
	uint64_t uptime_half_ms; /* since one column is cut and another is rounded */
	pid_t tid;
	pid_t pid;
	unsigned int decorators;
	unsigned int length; /* 0 if the text is not to be used again */
	char text[64];
};

/* What an output remembers from line to line. It starts as zeroes. */
struct tgpi_columns {
	uint16_t widths[TGPI_DECORATORS];
	struct tgpi_leading_columns leading;
	struct tgpi_date local;
	struct tgpi_date utc;
};

/* Return: 0 or -EINVAL. */
int tgpi_decorators_parse(struct tgpi_span list, unsigned int *out, struct tgpi_buffer *reason);
void tgpi_decorators_spell(unsigned int decorators, struct tgpi_buffer *buffer);

/* Load what they need before an output uses them. Only while configuring. */
void tgpi_decorators_prepare(unsigned int decorators);

/* Only while configuring. */
const char *tgpi_host_name(void);

/* Room for the value of any decorator but the tags. */
#define TGPI_MAX_COLUMN (HOST_NAME_MAX + 1)

/* Write one value, unpadded. Return: its end. */
char *tgpi_decorator_put(char *out, enum tgpi_decorator decorator, struct tgpi_columns *columns,
			 const struct tgpi_message *message);

/* Add the padded columns of @message to @line. */
void tgpi_decorate(unsigned int decorators, struct tgpi_columns *columns,
		   const struct tgpi_message *message, struct tgpi_buffer *line);

#endif
