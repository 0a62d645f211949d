#include "regression/budgets.h"

#include "yaml/document.h"
#include "yaml/spell.h"
#include <cyaml/cyaml.h>
#include <errno.h>
#include <stdlib.h>

#define LIMITS (TGPI_FIGURE_VALUE + 1)

/* Scalars stay text, since libcyaml reads "10ms" as 10. What was not given is NULL. */
struct entry {
	const char *patterns[TGPI_SUBJECT_KINDS];
	const char *limits[LIMITS];
	const char *optional;
};

struct document {
	const char *version;
	const struct entry *budgets;
	uint32_t budgets_count;
};

#define ENTRY_KEYS(KEY) \
	KEY("function", patterns[TGPI_SUBJECT_FUNCTION]), \
		KEY("scope", patterns[TGPI_SUBJECT_SCOPE]), \
		KEY("loader", patterns[TGPI_SUBJECT_LOADER]), \
		KEY("milestone", patterns[TGPI_SUBJECT_MILESTONE]), \
		KEY("stage", patterns[TGPI_SUBJECT_STAGE]), \
		KEY("counter", patterns[TGPI_SUBJECT_COUNTER]), \
		KEY("total", limits[TGPI_FIGURE_TOTAL]), KEY("self", limits[TGPI_FIGURE_SELF]), \
		KEY("max", limits[TGPI_FIGURE_MAX]), KEY("calls", limits[TGPI_FIGURE_CALLS]), \
		KEY("time", limits[TGPI_FIGURE_TIME]), KEY("value", limits[TGPI_FIGURE_VALUE]), \
		KEY("optional", optional)

#define FLAGS (CYAML_FLAG_POINTER | CYAML_FLAG_OPTIONAL)
#define AS_KEY(key, member) \
	{ \
		key, TGPI_YAML_NAME, NULL \
	}
#define AS_FIELD(key, member) \
	CYAML_FIELD_STRING_PTR(key, FLAGS, struct entry, member, 0, CYAML_UNLIMITED)

static const struct tgpi_yaml_key entry_keys[] = { ENTRY_KEYS(AS_KEY) };
static const struct tgpi_yaml_section entry_section = { entry_keys, TGPI_LENGTH(entry_keys) };
static const cyaml_schema_field_t entry_fields[] = { ENTRY_KEYS(AS_FIELD), CYAML_FIELD_END };
static const cyaml_schema_value_t entry_schema = {
	CYAML_VALUE_MAPPING(CYAML_FLAG_DEFAULT, struct entry, entry_fields),
};

static const struct tgpi_yaml_key top_keys[] = {
	{ "version", TGPI_YAML_WORD, NULL },
	{ "budgets", TGPI_YAML_ENTRIES, &entry_section },
};
static const struct tgpi_yaml_section top_section = { top_keys, TGPI_LENGTH(top_keys) };
static const cyaml_schema_field_t top_fields[] = {
	CYAML_FIELD_STRING_PTR("version", FLAGS, struct document, version, 0, CYAML_UNLIMITED),
	CYAML_FIELD_SEQUENCE("budgets", FLAGS, struct document, budgets, &entry_schema, 0,
			     CYAML_UNLIMITED),
	CYAML_FIELD_END,
};
static const cyaml_schema_value_t top_schema = {
	CYAML_VALUE_MAPPING(CYAML_FLAG_POINTER, struct document, top_fields),
};
static const struct tgpi_yaml_format format = { &top_section, &top_schema };

struct reading {
	const struct entry *entry;
	struct tgpi_yaml_place place;
	struct tgpi_yaml_fault *fault;
};

/* Without a @key, the fault is the whole entry's. */
static int refuse(const struct reading *reading, const char *key, const char *value,
		  const char *reason)
{
	const struct tgpi_yaml_place member = { &reading->place, key, 0 };
	const struct tgpi_yaml_culprit culprit = { 0, key ? &member : &reading->place, value };

	return tgpi_yaml_refuse(reading->fault, culprit, "%s", reason);
}

static int read_stage(const struct reading *reading, struct tgpi_budget *budget)
{
	static const char *const stages[] = { TGPI_STAGE_RUN, TGPI_STAGE_BEFORE_MAIN };

	for (size_t i = 0; i < TGPI_LENGTH(stages); i++) {
		if (tgpi_span_spells(tgpi_yaml_trim(tgpi_span_of(budget->pattern)), stages[i])) {
			budget->pattern = stages[i];
			return 0;
		}
	}
	return refuse(reading, "stage", budget->pattern,
		      "must be " TGPI_STAGE_RUN " or " TGPI_STAGE_BEFORE_MAIN);
}

static int read_subject(const struct reading *reading, struct tgpi_budget *budget)
{
	for (enum tgpi_subject_kind kind = 0; kind < TGPI_SUBJECT_KINDS; kind++) {
		const char *pattern = reading->entry->patterns[kind];

		if (!pattern)
			continue;
		if (budget->pattern)
			return refuse(reading, tgpi_subject_kind_name(kind), pattern,
				      "a budget is for one thing; start another with '- '");
		budget->kind = kind;
		budget->pattern = pattern;
	}
	if (!budget->pattern)
		return refuse(reading, NULL, NULL,
			      "needs a function, scope, loader, milestone, stage or counter");
	return budget->kind == TGPI_SUBJECT_STAGE ? read_stage(reading, budget) : 0;
}

static const char *limits_of(enum tgpi_subject_kind kind)
{
	if (tgpi_subject_has(kind, TGPI_FIGURE_VALUE))
		return "this budget needs a limit on value, and takes no other";
	if (tgpi_subject_has(kind, TGPI_FIGURE_TIME))
		return "this budget needs a limit on time, and takes no other";
	return "this budget needs a limit on total, self, max or calls, and takes no other";
}

/* Return: NULL, or what is wrong with @text. */
static const char *read_limit(const char *text, struct tgpi_budget *budget)
{
	bool is_amount = tgpi_amount_parse(text, &budget->limit);
	enum tgpi_dimension dimension = budget->limit.dimension;

	if (!tgpi_subject_has(budget->kind, budget->figure))
		return limits_of(budget->kind);
	if (budget->figure == TGPI_FIGURE_CALLS)
		return is_amount && dimension == TGPI_AMOUNT_COUNT
			       ? NULL
			       : "must be a whole number in digits alone, below 2^53";
	if (budget->figure == TGPI_FIGURE_VALUE)
		return is_amount && dimension != TGPI_AMOUNT_SHARE
			       ? NULL
			       : "must be a whole number, a size or a time, as in 1000, 4MiB or 2.5ms";
	return is_amount && dimension == TGPI_AMOUNT_TIME
		       ? NULL
		       : "must be a time in ns, us, ms, s or min, as in 2.5ms";
}

static int read_entry(const struct reading *reading, struct tgpi_budgets *budgets)
{
	const struct entry *entry = reading->entry;
	int optional = entry->optional ? tgpi_yaml_boolean(entry->optional) : 0;
	struct tgpi_budget budget = { .is_optional = optional > 0 };
	size_t earlier = budgets->count;
	int rc = read_subject(reading, &budget);

	if (rc < 0)
		return rc;
	if (optional < 0)
		return refuse(reading, "optional", entry->optional, "must be true or false");
	for (budget.figure = 0; budget.figure < LIMITS; budget.figure++) {
		const char *text = entry->limits[budget.figure];
		const char *problem = text ? read_limit(text, &budget) : NULL;

		if (problem)
			return refuse(reading, tgpi_figure_name(budget.figure), text, problem);
		if (text)
			budgets->items[budgets->count++] = budget;
	}
	return budgets->count > earlier ? 0 : refuse(reading, NULL, NULL, limits_of(budget.kind));
}

int tgpi_budgets_load(const char *path, struct tgpi_budgets *budgets, struct tgpi_yaml_fault *fault)
{
	const struct tgpi_yaml_place top = { 0 }, list = { &top, "budgets", 0 };

	*budgets = (struct tgpi_budgets){ 0 };
	fault->file = path;

	int rc = tgpi_yaml_data_load(path, &format, &budgets->document, fault);
	const struct document *document = budgets->document;

	if (rc < 0)
		return rc;
	if (!document || !document->budgets_count)
		return tgpi_yaml_refuse(fault, (struct tgpi_yaml_culprit){ 0 },
					"there are no budgets in it");
	budgets->items = calloc(document->budgets_count, LIMITS * sizeof(*budgets->items));
	if (!budgets->items)
		return tgpi_yaml_fail(fault, ENOMEM);
	for (size_t i = 0; rc == 0 && i < document->budgets_count; i++)
		rc = read_entry(
			&(struct reading){ &document->budgets[i], { &list, NULL, i }, fault },
			budgets);
	return rc;
}

void tgpi_budgets_free(struct tgpi_budgets *budgets)
{
	free(budgets->items);
	tgpi_yaml_data_free(&format, budgets->document);
}
