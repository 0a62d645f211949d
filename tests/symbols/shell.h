#ifndef TESTS_SYMBOLS_SHELL_H
#define TESTS_SYMBOLS_SHELL_H

#include "../support/harness.h"

#define LENGTH(array) ((int)(sizeof(array) / sizeof(*(array))))

/* Return: the output of @command, which must succeed. */
static inline char *shell(const char *command)
{
	struct outcome outcome = run("sh", "-ec", command);

	ck_assert_msg(outcome.status == 0, "%s: %.1000s%.1000s", command, outcome.out, outcome.err);
	return outcome.out;
}

#endif
