#include "selection.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_ROWS 64

static const char *known[MAX_ROWS];
static size_t known_count;
static char *const *wanted; /* NULL while the names are being learnt */

static bool covers(const char *name, const char *row)
{
	size_t length = strlen(name);

	return strncmp(name, row, length) == 0 && (row[length] == '\0' || row[length] == '-');
}

static void require_known(const char *name)
{
	for (size_t i = 0; i < known_count; i++)
		if (covers(name, known[i]))
			return;
	warnx("no row is named \"%s\"; there are:", name);
	for (size_t i = 0; i < known_count; i++)
		fprintf(stderr, "  %s\n", known[i]);
	exit(2);
}

void select_rows(char *const *names, void (*all_rows)(void))
{
	all_rows();
	for (char *const *name = names; *name; name++)
		require_known(*name);
	wanted = names;
}

bool selected(const char *row)
{
	if (!wanted) {
		if (known_count == MAX_ROWS)
			errx(EXIT_FAILURE, "there are more than %d rows", MAX_ROWS);
		known[known_count++] = row;
		return false;
	}
	for (char *const *name = wanted; *name; name++)
		if (covers(*name, row))
			return true;
	return !*wanted;
}
