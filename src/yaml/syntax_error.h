/* libyaml's errors, for people. */
#ifndef TGPI_YAML_SYNTAX_ERROR_H
#define TGPI_YAML_SYNTAX_ERROR_H

#include "yaml/input.h"
#include <yaml.h>

#define TGPI_YAML_NO_ALIASES \
	"YAML reads a leading '*' as an alias, and aliases are not supported; " \
	"quote it, or write 'all' for every tag set"

/* Say why @parser failed on @text. Return: -errno. */
int tgpi_yaml_syntax_error(const yaml_parser_t *parser, struct tgpi_yaml_text text,
			   struct tgpi_yaml_fault *fault);

#endif
