/* A look at a file's tokens, for what must be known before it is parsed. */
#ifndef TGPI_YAML_SURVEY_H
#define TGPI_YAML_SURVEY_H

#include "yaml/input.h"

/*
 * Refuse another version of the format wherever it is stated, before any key is called unknown.
 * Refuse %TAG directives, on which libyaml's parser spends quadratic time. Return: 0 or -errno.
 */
int tgpi_yaml_survey(struct tgpi_yaml_text text, struct tgpi_yaml_fault *fault);

#endif
