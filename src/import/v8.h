/* What node --print-opt-source prints, among the output of the program. */
#ifndef TGPI_IMPORT_V8_H
#define TGPI_IMPORT_V8_H

#include "snapshot/compiler_builder.h"

/* Nothing is added if @text has no dump. Return: 0 or -ENOMEM. */
int tgpi_import_v8(const char *text, size_t length, struct tgpi_compiler_builder *builder);

#endif
