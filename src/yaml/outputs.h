/* Each entry of "outputs" as one -Xlog option. */
#ifndef TGPI_YAML_OUTPUTS_H
#define TGPI_YAML_OUTPUTS_H

#include "yaml/options.h"

/* Return: 0, or -errno and a fault. */
int tgpi_yaml_outputs_translate(struct tgpi_yaml_options *options);

#endif
