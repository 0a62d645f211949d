/* --stacks and --tree. */
#ifndef COUNTERSTAT_SCOPES_H
#define COUNTERSTAT_SCOPES_H

#include "tools/counterstat/arguments/arguments.h"
#include <stdio.h>

void print_scopes(FILE *out, const struct tgp_snapshot *snapshot,
		  const struct arguments *arguments);

/* The usual object, with the members that @arguments ask for. Return: 0 or -ENOMEM. */
int print_json_with_scopes(FILE *out, const struct tgp_snapshot *snapshot,
			   const struct arguments *arguments);

#endif
