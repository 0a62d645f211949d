/*
 * What libcyaml cannot do for itself. It has no type for "a string or a list", skips a second
 * document, cuts a string at a NUL, and gives neither the path nor the line of a key.
 */
#ifndef TGPI_YAML_SHAPE_H
#define TGPI_YAML_SHAPE_H

#include "yaml/input.h"
#include "yaml/keys.h"

/*
 * Check the keys and the nesting of @text, and write it to @out with a list wherever one may
 * stand. The caller frees @out's bytes, even on failure. Return: 0 or -errno.
 */
int tgpi_yaml_shape(struct tgpi_yaml_text text, const struct tgpi_yaml_section *top,
		    struct tgpi_yaml_text *out, struct tgpi_yaml_fault *fault);

#endif
