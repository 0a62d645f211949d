/* How a message becomes a JSON object. */
#ifndef TGPI_LOG_OUTPUTS_JSON_LAYOUT_H
#define TGPI_LOG_OUTPUTS_JSON_LAYOUT_H

#include "log/outputs/layout.h"

/* Add one object and a newline. @message is no batch, unless it has fields. */
void tgpi_layout_add_json(struct tgpi_layout *layout, const struct tgpi_message *message,
			  struct tgpi_buffer *lines);

#endif
