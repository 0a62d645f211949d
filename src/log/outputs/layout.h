/* How a message becomes lines of text. */
#ifndef TGPI_LOG_OUTPUTS_LAYOUT_H
#define TGPI_LOG_OUTPUTS_LAYOUT_H

#include "log/outputs/decorators.h"

struct tgpi_layout {
	unsigned int decorators; /* stored with release, once they are prepared */
	bool fold_multilines;
	bool is_json;
	bool is_colored;
	struct tgpi_columns columns;
};

/* Whether @message is laid out as a batch, a line at a time. */
static inline bool tgpi_layout_splits(const struct tgpi_layout *layout,
				      const struct tgpi_message *message)
{
	return message->is_batch && !(layout->is_json && message->fields.length);
}

/* Add all lines of @message to @lines. The caller holds the lock of the layout's output. */
void tgpi_layout_compose(struct tgpi_layout *layout, const struct tgpi_message *message,
			 struct tgpi_buffer *lines);

#endif
