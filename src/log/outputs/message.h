/* One statement's text, with everything that an output may want to show beside it. */
#ifndef TGPI_LOG_OUTPUTS_MESSAGE_H
#define TGPI_LOG_OUTPUTS_MESSAGE_H

#include "base/span.h"
#include <stdint.h>
#include <sys/types.h>

#define TGPI_MAX_MESSAGE ((size_t)1 << 20)

struct tgpi_message {
	const struct tgp_tagset *tagset;
	int level;
	int line;
	const char *file; /* NULL if the statement has no site */
	struct tgpi_span text;
	bool is_batch;	       /* the text is whole lines, each to be decorated in full */
	const uint8_t *levels; /* NULL, or one for each line of a batch; level is the most severe */
	struct tgpi_span fields; /* in JSON, these replace the text: each after a comma */
	pid_t pid;
	pid_t tid;
	uint64_t monotonic_ns;
	uint64_t unix_ns;
};

/* Fill in the process, the thread and the times. */
void tgpi_message_stamp(struct tgpi_message *message);

/*
 * Turn @line, which starts as a copy of a batch, into its next line, taken off @rest.
 * Return: false if there was none.
 */
static inline bool tgpi_message_next_line(struct tgpi_span *rest, struct tgpi_message *line)
{
	if (!rest->length)
		return false;
	line->is_batch = false;
	if (line->levels)
		line->level = *line->levels++;
	return tgpi_span_next(rest, '\n', &line->text);
}

void tgpi_message_after_fork_in_child(void);

#endif
