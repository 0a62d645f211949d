/* Shell commands that see an installed copy. */
#ifndef TESTS_USAGE_INSTALLED_H
#define TESTS_USAGE_INSTALLED_H

#include "../support/harness.h"

/* $ROOT is where it is installed; $BIN and $MAN lie in that. $PROGRAMS has sources to build. */
struct outcome shell(const char *command);

/* The same, for a command that must succeed with nothing on stderr. */
char *output_of(const char *command);

#endif
