/* A user's bytes as JSON. */
#ifndef TGPI_BASE_JSON_H
#define TGPI_BASE_JSON_H

#include "base/buffer.h"
#include "base/span.h"

/*
 * Add @text as a string, in quotes. Each byte that is not UTF-8 becomes U+FFFD. Whatever a terminal
 * would obey or a reader take for the end of a line is escaped.
 */
void tgpi_json_add_string(struct tgpi_buffer *json, struct tgpi_span text);

/* Add a comma and a member. @key needs no escaping. */
void tgpi_json_add_member(struct tgpi_buffer *json, const char *key, const char *text);

#endif
