/* A configuration file as libcyaml loads it. */
#ifndef TGPI_YAML_DOCUMENT_H
#define TGPI_YAML_DOCUMENT_H

#include "yaml/fault.h"
#include "yaml/keys.h"
#include <stdint.h>

/* Every scalar stays a string: libcyaml would read "flase" as true and "10ms" as 10. */
struct tgpi_yaml_value {
	union {
		char *text;
		char **words;
		struct tgpi_yaml_values *sections; /* one, or a list of them */
	};
	uint32_t count; /* of a list */
};

/* In the order of the section's keys. Those that are not given are zero. */
struct tgpi_yaml_values {
	struct tgpi_yaml_value of[TGPI_YAML_MAX_KEYS];
};

/* *@out is NULL for a file with nothing in it, and on failure. Return: 0 or -errno. */
int tgpi_yaml_document_load(const char *path, struct tgpi_yaml_values **out,
			    struct tgpi_yaml_fault *fault);
void tgpi_yaml_document_free(struct tgpi_yaml_values *document);

/* Any kind of file: its keys, and the schema that loads them. */
struct tgpi_yaml_format {
	const struct tgpi_yaml_section *top;
	const struct cyaml_schema_value *schema;
};

/* As above, for a file of @format. */
int tgpi_yaml_data_load(const char *path, const struct tgpi_yaml_format *format, void **out,
			struct tgpi_yaml_fault *fault);
void tgpi_yaml_data_free(const struct tgpi_yaml_format *format, void *data);

#endif
