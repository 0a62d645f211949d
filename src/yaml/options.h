/* The options that a file stands for, each with the key and the value that it came from. */
#ifndef TGPI_YAML_OPTIONS_H
#define TGPI_YAML_OPTIONS_H

#include "base/buffer.h"
#include "yaml/document.h"
#include <tagperf/options.h>

/* tgp_option_check(), or its twin for a program that must not start the core. */
typedef int tgpi_yaml_check(const char *option, struct tgp_refusal *refusal);

/* The strings belong to the document and to the table of keys. */
struct tgpi_yaml_origin {
	const char *section;		       /* NULL at the top */
	const struct tgpi_yaml_values *output; /* the entry, in the section "outputs" */
	const char *key;
	const char *value;
};

struct tgpi_yaml_options {
	char **texts;
	struct tgpi_yaml_origin *origins;
	size_t count;
	struct tgpi_yaml_values *document;
	tgpi_yaml_check *check;
	struct tgpi_yaml_fault fault;
};

/* Make room for the options of the document. Like the rest, return: 0, or -errno and a fault. */
int tgpi_yaml_options_reserve(struct tgpi_yaml_options *options);
void tgpi_yaml_options_free(struct tgpi_yaml_options *options);

/* Check the syntax of @option, which may be a trial with only the part that @origin gave. */
int tgpi_yaml_options_try(struct tgpi_yaml_options *options, struct tgpi_buffer *option,
			  struct tgpi_yaml_origin origin);

/* Check @option, and keep a copy. */
int tgpi_yaml_options_add(struct tgpi_yaml_options *options, struct tgpi_buffer *option,
			  struct tgpi_yaml_origin origin);

/* Return: 0 if @reason is NULL. Otherwise it becomes the fault, and the result is -EINVAL. */
int tgpi_yaml_options_blame(struct tgpi_yaml_options *options, struct tgpi_yaml_origin origin,
			    const char *reason);

/* Make the fault say why the core would not apply the options. */
void tgpi_yaml_options_explain(struct tgpi_yaml_options *options,
			       const struct tgp_refusal *refusal);

#endif
