/* What jfr print --json prints. */
#ifndef TGPI_IMPORT_JFR_H
#define TGPI_IMPORT_JFR_H

#include "snapshot/compiler_builder.h"
#include <stdio.h>

/* How it begins, without the spaces. */
#define TGPI_JFR_OPENING "{\"recording\":{\"events\":["

/* @in is just past the opening. Phases start at their Unix time. Return: 0 or -ENOMEM. */
int tgpi_import_jfr(FILE *in, struct tgpi_compiler_builder *builder);

#endif
