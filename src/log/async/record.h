/* What waits in a ring: a statement's arguments, or a message that has its text already. */
#ifndef TGPI_LOG_ASYNC_RECORD_H
#define TGPI_LOG_ASYNC_RECORD_H

#include "format/format.h"
#include "log/outputs/message.h"

/* The library's own copy of what a site says, so its plugin may go while its lines are queued. */
struct tgpi_statement {
	const struct tgpi_format *format; /* NULL if its arguments cannot be captured */
	const struct tgp_tagset *tagset;
	const char *format_text;
	const char *file;
	int line;
};

/* The low byte of a record's first field is its level, and the rest is its size. */
#define TGPI_RECORD_LEVEL_BITS 8
#define TGPI_MAX_RECORD_SIZE ((size_t)1 << 23)

struct tgpi_queued {
	uint32_t size_and_level; /* 0: go on at the start of the ring */
	int32_t tid;
	uint64_t ticks;
	uint64_t slots;
	const struct tgpi_statement *statement; /* NULL for a message */
	uint64_t words[];
};

static inline size_t tgpi_queued_size(const struct tgpi_queued *record)
{
	return record->size_and_level >> TGPI_RECORD_LEVEL_BITS;
}

static inline int tgpi_queued_level(const struct tgpi_queued *record)
{
	return (uint8_t)record->size_and_level;
}

/* A message follows its record's head. Its texts follow it, or are mapped if they are long. */
struct tgpi_queued_message {
	struct tgpi_message message;
	void *mapping;
	size_t mapped_size;
};

/* Return: the bytes that @message points to. */
size_t tgpi_message_payload_size(const struct tgpi_message *message);

/* Make @copy the same as @message, with all that it points to in @payload. */
void tgpi_message_copy(struct tgpi_message *copy, const struct tgpi_message *message,
		       char *payload);

/*
 * Memory for a payload that is too long for a ring. All threads share a budget for these.
 * Return: NULL if it is used up, with errno EAGAIN, or if there is no memory.
 */
void *tgpi_payload_map(size_t size);
void tgpi_payload_unmap(void *mapping, size_t size);

void tgpi_payloads_after_fork_in_child(void);

#endif
