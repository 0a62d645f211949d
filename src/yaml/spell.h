/* A value of the file as part of an option, in a way that cannot start another part. */
#ifndef TGPI_YAML_SPELL_H
#define TGPI_YAML_SPELL_H

#include "base/buffer.h"
#include "base/span.h"
#include "yaml/keys.h"

/* Each adds to @out. Return: NULL, or what is wrong with @value. */
const char *tgpi_yaml_spell_word(struct tgpi_span value, struct tgpi_buffer *out);
const char *tgpi_yaml_spell_words(const char *value, struct tgpi_buffer *out);
const char *tgpi_yaml_spell_name(const char *value, struct tgpi_buffer *out);

/* "key=value", or what else @key's type calls for. */
const char *tgpi_yaml_spell_setting(const struct tgpi_yaml_key *key, const char *value,
				    struct tgpi_buffer *out);

/* Return: 1, 0, or -1 if @value is no boolean. */
int tgpi_yaml_boolean(const char *value);

/* Blanks and line breaks around a word mean nothing. */
struct tgpi_span tgpi_yaml_trim(struct tgpi_span value);

#endif
