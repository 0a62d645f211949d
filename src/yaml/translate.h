/* A configuration file as a list of options. This neither needs nor starts the core. */
#ifndef TGPI_YAML_TRANSLATE_H
#define TGPI_YAML_TRANSLATE_H

#include "yaml/options.h"

/*
 * Read @path, which a fault calls @name. Call tgpi_yaml_options_free() on @out, even on failure.
 * Return: 0, or -errno with the reason in @out's fault.
 */
int tgpi_yaml_translate(const char *path, const char *name, tgpi_yaml_check *check,
			struct tgpi_yaml_options *out);

#endif
