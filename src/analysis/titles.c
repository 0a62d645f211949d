/* Namesakes get the least detail that tells them apart. */
#include "analysis/functions.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum detail {
	NO_DETAIL,
	PLACE,
	PLACE_AND_MODULE,
	WHOLE_PATHS
};

const char *tgpi_pool_printf(struct tgpi_pool *pool, const char *format, ...)
{
	va_list arguments;
	char *text;

	va_start(arguments, format);

	int length = vasprintf(&text, format, arguments);

	va_end(arguments);
	if (length < 0)
		return NULL;

	const char *copy = tgpi_pool_copy(pool, text, (size_t)length);

	free(text);
	return copy;
}

static const char *make_title(struct tgpi_pool *pool, const struct tgpi_function *function,
			      enum detail detail)
{
	const char *name =
		*function->label ? tgpi_pool_printf(pool, "%s: %s", function->name, function->label)
				 : function->name;
	const char *file = detail == WHOLE_PATHS ? function->file : basename(function->file);
	const char *module = detail == WHOLE_PATHS ? function->module : basename(function->module);

	if (!name || detail == NO_DETAIL)
		return name;
	if (!*file && !function->address)
		return tgpi_pool_printf(pool, "%s (%s)", name, module);
	if (!*file)
		return tgpi_pool_printf(pool, "%s (%s+0x%" PRIx64 ")", name, module,
					function->address);
	if (detail == PLACE)
		return tgpi_pool_printf(pool, "%s (%s:%" PRIu32 ")", name, file, function->line);
	return tgpi_pool_printf(pool, "%s (%s:%" PRIu32 " in %s)", name, file, function->line,
				module);
}

static int compare_titles(const void *one, const void *other)
{
	return strcmp(*(const char *const *)one, *(const char *const *)other);
}

static bool are_distinct(const char **titles, size_t count)
{
	qsort(titles, count, sizeof(*titles), compare_titles);
	for (size_t i = 1; i < count; i++)
		if (strcmp(titles[i - 1], titles[i]) == 0)
			return false;
	return true;
}

static int entitle_namesakes(struct tgpi_pool *pool, struct tgpi_function *functions, size_t count,
			     const char **titles)
{
	for (enum detail detail = NO_DETAIL;; detail++) {
		for (size_t i = 0; i < count; i++) {
			titles[i] = functions[i].title = make_title(pool, &functions[i], detail);
			if (!titles[i])
				return -ENOMEM;
		}
		if (detail == WHOLE_PATHS || are_distinct(titles, count))
			return 0;
	}
}

static bool are_namesakes(const struct tgpi_function *one, const struct tgpi_function *other)
{
	return one->kind == other->kind && strcmp(one->name, other->name) == 0 &&
	       strcmp(one->label, other->label) == 0;
}

int tgpi_functions_entitle(struct tgpi_analysis *analysis)
{
	struct tgpi_function *functions = analysis->functions;
	size_t count = analysis->function_count;
	const char **titles = calloc(count + 1, sizeof(*titles));
	int rc = titles ? 0 : -ENOMEM;

	for (size_t first = 0, end = 0; rc == 0 && first < count; first = end) {
		while (end < count && are_namesakes(&functions[first], &functions[end]))
			end++;
		rc = entitle_namesakes(&analysis->pool, functions + first, end - first, titles);
	}
	free(titles);
	return rc;
}
