/* The decorators' values. */
#ifndef TGPI_LOG_OUTPUTS_COLUMNS_H
#define TGPI_LOG_OUTPUTS_COLUMNS_H

#include "base/clock.h"
#include "format/steps.h"
#include "log/outputs/decorators.h"
#include "log/outputs/message.h"
#include "log/tags/tagset.h"
#include <limits.h>

#define TGPI_NS_PER_MILLISECOND 1000000

/* The usual columns are copied in one step. */
#define TGPI_COLUMNS_STEP 64

/* With its brackets, no column but the host name and the tags is wider than 32 bytes. */
#define TGPI_MAX_COLUMNS_SIZE \
	(TGPI_DECORATORS * 32 + HOST_NAME_MAX + TGPI_MAX_TAGSET_LABEL + TGPI_COLUMNS_STEP)

/* The text of the last second that was shown. */
struct tgpi_date {
	time_t second;
	char text[sizeof("2000-01-01T00:00:00.000+0000")];
};

/* All that the columns before the level depend on, unless they show nanoseconds. */
struct tgpi_moment {
	uint64_t unix_ms;
	uint64_t uptime_half_ms; /* since one column is cut and another is rounded */
	pid_t pid;
	pid_t tid;
	unsigned int decorators;
};

/*
 * What an output remembers from line to line. It starts as zeroes. A busy thread logs many lines
 * in a millisecond, so the last line's columns are kept, with all that they depend on.
 */
struct tgpi_columns {
	struct tgpi_moment moment;
	const struct tgp_tagset *tagset;
	int level;
	uint16_t leading_length; /* of the columns before the level */
	uint16_t length;
	char text[TGPI_MAX_COLUMNS_SIZE];
	uint16_t widths[TGPI_DECORATORS];
	struct tgpi_date local;
	struct tgpi_date utc;
};

/* Load what they need before an output uses them. Only while configuring. */
void tgpi_decorators_prepare(unsigned int decorators);

/* Only while configuring. */
const char *tgpi_host_name(void);

/* Room for the value of any decorator but the tags. */
#define TGPI_MAX_COLUMN (HOST_NAME_MAX + 1)

/* Write one value, unpadded. Return: its end. */
char *tgpi_decorator_put(char *out, enum tgpi_decorator decorator, struct tgpi_columns *columns,
			 const struct tgpi_message *message);

/* For tgpi_columns_put(): make the text anew, from its start or from the level on. */
void tgpi_columns_renew(struct tgpi_columns *columns, unsigned int decorators,
			const struct tgpi_message *message);
void tgpi_columns_relabel(struct tgpi_columns *columns, unsigned int decorators,
			  const struct tgpi_message *message);

static inline uint64_t tgpi_message_uptime_ns(const struct tgpi_message *message)
{
	return tgpi_ticks_between(tgpi_clock.start_monotonic_ns, message->monotonic_ns);
}

static inline struct tgpi_moment tgpi_moment_of(const struct tgpi_message *message,
						unsigned int decorators)
{
	return (struct tgpi_moment){ message->unix_ns / TGPI_NS_PER_MILLISECOND,
				     tgpi_message_uptime_ns(message) /
					     (TGPI_NS_PER_MILLISECOND / 2),
				     message->pid, message->tid, decorators };
}

/* Write the padded columns of @message, given TGPI_MAX_COLUMNS_SIZE bytes. Return: their end. */
static inline char *tgpi_columns_put(char *out, struct tgpi_columns *columns,
				     unsigned int decorators, const struct tgpi_message *message)
{
	const struct tgpi_moment now = tgpi_moment_of(message, decorators),
				 *last = &columns->moment;

	if (TGPI_UNLIKELY(now.unix_ms != last->unix_ms ||
			  now.uptime_half_ms != last->uptime_half_ms || now.pid != last->pid ||
			  now.tid != last->tid || now.decorators != last->decorators))
		tgpi_columns_renew(columns, decorators, message);
	else if (message->tagset != columns->tagset || message->level != columns->level)
		tgpi_columns_relabel(columns, decorators, message);
	return tgpi_copy_in_steps(out, columns->text, columns->length, TGPI_COLUMNS_STEP);
}

#endif
