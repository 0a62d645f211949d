/* Saying what is wrong with a configuration file, and where. */
#ifndef TGPI_YAML_FAULT_H
#define TGPI_YAML_FAULT_H

#include "base/compiler.h"

/* A place in the file, such as outputs[1].filesize. The top has no parent. */
struct tgpi_yaml_place {
	const struct tgpi_yaml_place *parent;
	const char *key; /* NULL for an item of a list */
	size_t index;
};

struct tgpi_yaml_fault {
	const char *file;
	char text[1024]; /* one line, safe for a terminal */
};

/* What a fault is about. Any part may be left out. */
struct tgpi_yaml_culprit {
	size_t line; /* from 1 */
	const struct tgpi_yaml_place *place;
	const char *value;
};

/* Write "FILE:LINE: PLACE: 'VALUE': " and the text to @fault, all escaped. Return: -EINVAL. */
int tgpi_yaml_refuse(struct tgpi_yaml_fault *fault, struct tgpi_yaml_culprit culprit,
		     const char *format, ...) TGPI_PRINTF(3, 4);

/* The same for a failure of the system. Return: -@error. */
int tgpi_yaml_fail(struct tgpi_yaml_fault *fault, int error);

#endif
