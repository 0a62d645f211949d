/* What stands in for this folder in a build without libcyaml. */
#ifndef TGPI_YAML_ABSENT_H
#define TGPI_YAML_ABSENT_H

#include "yaml/fault.h"

/* Say in @fault that its file cannot be read, and why. Return: -EINVAL. */
int tgpi_yaml_refuse_any(struct tgpi_yaml_fault *fault);

#endif
