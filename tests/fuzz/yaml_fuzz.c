/*
 * Configuration files, budgets and views. The input is read as each of them, and is either taken
 * or refused in one line. No option is applied, so no file is created.
 */
#include "fuzz.h"
#include "regression/budgets.h"
#include "runtime/option_check.h"
#include "views/catalogue.h"
#include "yaml/translate.h"
#include <errno.h>
#include <string.h>

static bool is_taken(int rc, const struct tgpi_yaml_fault *fault)
{
	require(rc == 0 || (rc == -EINVAL && is_one_safe_line(fault->text, sizeof(fault->text))));
	return rc == 0;
}

static void read_configuration(const char *path)
{
	struct tgp_refusal refusal = { .size = sizeof(refusal) };
	struct tgpi_yaml_options options;

	if (is_taken(tgpi_yaml_translate(path, path, tgpi_option_check, &options), &options.fault))
		for (size_t i = 0; i < options.count; i++) {
			require(is_one_safe_line(options.texts[i], strlen(options.texts[i]) + 1));
			require(tgpi_option_check(options.texts[i], &refusal) == 0);
		}
	tgpi_yaml_options_free(&options);
}

static void read_budgets(const char *path)
{
	struct tgpi_budgets budgets;
	struct tgpi_yaml_fault fault;

	if (is_taken(tgpi_budgets_load(path, &budgets, &fault), &fault))
		for (size_t i = 0; i < budgets.count; i++) {
			const struct tgpi_budget *budget = &budgets.items[i];

			require(*budget->pattern && tgpi_subject_has(budget->kind, budget->figure));
			require(budget->limit.value >= 0 && budget->limit.value < 0x1p53);
		}
	tgpi_budgets_free(&budgets);
}

static void check_view(const struct tgpi_view *view)
{
	require(*view->name && view->column_count);
	for (size_t i = 0; i < view->column_count; i++) {
		const struct tgpi_column *column = &view->columns[i];

		require(column->formula && column->width >= 0 && column->width <= 200);
		require(column->decimals >= 0 && column->decimals <= 9);
		for (size_t j = 0; j < i; j++)
			require(strcmp(view->columns[j].key, column->key) != 0);
	}
}

static void read_views(const char *path)
{
	struct tgpi_views views;

	if (is_taken(tgpi_views_load(path, &views), &views.fault))
		for (size_t i = 0; i < views.count; i++)
			check_view(&views.items[i]);
	tgpi_views_free(&views);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const char *path = file_of(data, size);

	read_configuration(path);
	read_budgets(path);
	/* Compiling the built-in views takes longer than all the rest. */
	if (memmem(data, size, "iews", strlen("iews")))
		read_views(path);
	return 0;
}
