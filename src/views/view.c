#include "views/view.h"

#include "base/name.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MAX_COLUMNS 128
#define MAX_NAME 64
#define MAX_WIDTH 200
#define MAX_DECIMALS 9

struct compiler {
	const struct tgpi_yaml_place *place;
	struct tgpi_pool *pool;
	struct tgpi_yaml_fault *fault;
};

#define REFUSE(compiler, key, value, ...) \
	tgpi_yaml_refuse( \
		(compiler)->fault, \
		(struct tgpi_yaml_culprit){ \
			0, &(struct tgpi_yaml_place){ (compiler)->place, key, 0 }, value }, \
		__VA_ARGS__)

static int read_number(struct compiler *compiler, const char *key, const char *text, int max,
		       int *out)
{
	if (!text)
		return 0;

	long number = text[strspn(text, "0123456789")] ? -1 : strtol(text, NULL, 10);

	if (number < 0 || number > max)
		return REFUSE(compiler, key, text, "must be a whole number from 0 to %d", max);
	*out = (int)number;
	return 0;
}

static int read_alignment(struct compiler *compiler, const char *text, enum tgpi_alignment *out)
{
	static const char *const names[] = { "right", "left", "center" };

	for (size_t i = 0; i < TGPI_LENGTH(names); i++) {
		if (!text || strcasecmp(text, names[i]) == 0) {
			*out = (enum tgpi_alignment)i;
			return 0;
		}
	}
	return REFUSE(compiler, "align", text, "must be right, left or center");
}

static int compile_column(struct compiler *compiler, const struct tgpi_column_definition *given,
			  struct tgpi_column *out)
{
	struct tgpi_formula_fault fault;

	if (!given->title || !given->formula)
		return REFUSE(compiler, given->title ? "formula" : "title", NULL, "is missing");
	if (strlen(given->title) > MAX_WIDTH)
		return REFUSE(compiler, "title", NULL, "has at most %d bytes", MAX_WIDTH);
	out->title = given->title;
	out->formula = tgpi_formula_parse(given->formula, compiler->pool, &fault);
	if (!out->formula)
		return REFUSE(compiler, "formula", given->formula,
			      "in column '%s', at position %zu: %s", given->title, fault.position,
			      fault.reason);
	out->width = 8;

	int rc = read_number(compiler, "width", given->width, MAX_WIDTH, &out->width);

	if (rc == 0)
		rc = read_number(compiler, "decimals", given->decimals, MAX_DECIMALS,
				 &out->decimals);
	return rc < 0 ? rc : read_alignment(compiler, given->align, &out->alignment);
}

/* A made-up key also keeps clear of the titles that follow. */
static bool is_taken(const struct tgpi_view *view, const char *key, bool is_made_up)
{
	for (size_t i = 0; i < view->column_count; i++) {
		const struct tgpi_column *column = &view->columns[i];

		if (column->key ? strcmp(key, column->key) == 0
				: is_made_up && strcmp(key, column->title) == 0)
			return true;
	}
	return strcmp(key, "pid") == 0 || strcmp(key, "state") == 0 ||
	       strcmp(key, "uptime_ns") == 0;
}

static int choose_keys(struct compiler *compiler, struct tgpi_view *view)
{
	for (size_t i = 0; i < view->column_count; i++) {
		struct tgpi_column *column = &view->columns[i];
		char key[MAX_WIDTH + 16];

		snprintf(key, sizeof(key), "%s", column->title);
		for (int number = 2; is_taken(view, key, number > 2); number++)
			snprintf(key, sizeof(key), "%s_%d", column->title, number);
		column->key = tgpi_pool_copy(compiler->pool, key, strlen(key));
		if (!column->key)
			return tgpi_yaml_fail(compiler->fault, ENOMEM);
	}
	return 0;
}

static bool is_view_name(const char *name)
{
	size_t length = 0;

	while (tgpi_name_character(name[length]) || (length && name[length] == '-'))
		length++;
	return !name[length] && length <= MAX_NAME;
}

int tgpi_view_compile(const struct tgpi_view_definition *definition,
		      const struct tgpi_yaml_place *place, struct tgpi_pool *pool,
		      struct tgpi_view *out, struct tgpi_yaml_fault *fault)
{
	const struct tgpi_yaml_place list = { place, "columns", 0 };
	struct compiler compiler = { place, pool, fault };
	size_t count = definition->columns_count;
	int rc = 0;

	if (!definition->name)
		return REFUSE(&compiler, "name", NULL, "is missing");
	if (!is_view_name(definition->name))
		return REFUSE(&compiler, "name", definition->name,
			      "must be up to %d letters, digits, '_' and inner '-'", MAX_NAME);
	if (!count || count > MAX_COLUMNS)
		return REFUSE(&compiler, "columns", NULL, "must list 1 to %d columns", MAX_COLUMNS);
	*out = (struct tgpi_view){ definition->name,
				   definition->description ? definition->description : "",
				   tgpi_pool_alloc(pool, count, sizeof(*out->columns)), count };
	if (!out->columns)
		return tgpi_yaml_fail(fault, ENOMEM);
	for (size_t i = 0; rc == 0 && i < count; i++) {
		const struct tgpi_yaml_place item = { &list, NULL, i };

		rc = compile_column(&(struct compiler){ &item, pool, fault },
				    &definition->columns[i], &out->columns[i]);
	}
	return rc < 0 ? rc : choose_keys(&compiler, out);
}
