/* What can be logged and how it is configured, as whole lines. For the configuring thread. */
#ifndef TGPI_LOG_CONFIG_DESCRIBE_H
#define TGPI_LOG_CONFIG_DESCRIBE_H

#include "base/buffer.h"

/* The levels, the decorators and the tags, then the tag sets that have a description. */
void tgpi_describe_vocabulary(struct tgpi_buffer *text);

void tgpi_describe_tagsets(struct tgpi_buffer *text);
void tgpi_describe_outputs(struct tgpi_buffer *text);

/* The text of -Xlog:help. */
void tgpi_describe_usage(struct tgpi_buffer *text);

#endif
