/* The second field of an option, and the kinds of output that it can name. */
#ifndef TGPI_LOG_OUTPUTS_TARGET_H
#define TGPI_LOG_OUTPUTS_TARGET_H

#include "base/buffer.h"
#include "base/span.h"

enum tgpi_target_kind {
	TGPI_TARGET_INDEX, /* the streams too */
	TGPI_TARGET_FILE,
	TGPI_TARGET_JOURNALD,
	TGPI_TARGET_SYSLOG,
	TGPI_TARGET_CALLBACK,
};

/* Of an identifier, or of a callback's name. */
#define TGPI_MAX_IDENTIFIER 64

struct tgpi_target {
	enum tgpi_target_kind kind;
	uint64_t index;
	struct tgpi_span name; /* without its type and quotes; an index as it was written */
};

/* Return: the slot of the stream that @field names, or -1. */
int tgpi_target_stream(struct tgpi_span field);

/* Parsing changes nothing. Return: 0 or -EINVAL. */
int tgpi_target_parse(struct tgpi_span field, struct tgpi_target *out, struct tgpi_buffer *reason);

/* Add the field that names @target, with the quotes that parsing it again needs. */
void tgpi_target_spell(const struct tgpi_target *target, struct tgpi_buffer *buffer);

/* Return: "file=" and the like, or "" for an index. */
const char *tgpi_target_prefix(const struct tgpi_target *target);

/* For an option that has no decorator field. An index must have been resolved to its output. */
unsigned int tgpi_target_default_decorators(const struct tgpi_target *target);

bool tgpi_is_identifier(struct tgpi_span name);

#endif
