/* "Did you mean": each of these adds its sentence to @buffer if it has something to offer. */
#ifndef TGPI_LOG_TAGS_HINTS_H
#define TGPI_LOG_TAGS_HINTS_H

#include "log/tags/tag.h"

void tgpi_hint_tag(struct tgpi_span typed, struct tgpi_buffer *buffer);
void tgpi_hint_level(struct tgpi_span typed, struct tgpi_buffer *buffer);

/* For a selection of known @tags that matches no tag set. */
void tgpi_hint_selections(const struct tgpi_tags *tags, struct tgpi_buffer *buffer);

#endif
