/* The bytes of a configuration file. */
#ifndef TGPI_YAML_INPUT_H
#define TGPI_YAML_INPUT_H

#include "yaml/fault.h"

struct tgpi_yaml_text {
	unsigned char *bytes;
	size_t length;
};

/* Read @path into @out, whose bytes the caller frees even on failure. Return: 0 or -errno. */
int tgpi_yaml_input_read(const char *path, struct tgpi_yaml_text *out,
			 struct tgpi_yaml_fault *fault);

#endif
