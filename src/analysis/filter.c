#include "analysis/filter.h"

#include <fnmatch.h>
#include <string.h>

bool tgpi_pattern_matches(const char *pattern, const char *name)
{
	size_t length = strlen(pattern);

	/* Literally first: operator[] is a name, and not a glob. */
	if (strncmp(pattern, name, length) == 0 && (!name[length] || name[length] == '('))
		return true;
	return fnmatch(pattern, name, 0) == 0;
}

bool tgpi_patterns_match(const struct tgpi_patterns *patterns, const char *name)
{
	for (size_t i = 0; i < patterns->count; i++)
		if (tgpi_pattern_matches(patterns->texts[i], name))
			return true;
	return false;
}
