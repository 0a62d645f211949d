#include "views/definition.h"

#include "yaml/document.h"
#include <cyaml/cyaml.h>

#define FLAGS (CYAML_FLAG_POINTER | CYAML_FLAG_OPTIONAL)
#define TEXT(type, key) CYAML_FIELD_STRING_PTR(#key, FLAGS, struct type, key, 0, CYAML_UNLIMITED)
#define LIST(type, key, item) \
	CYAML_FIELD_SEQUENCE(#key, FLAGS, struct type, key, item, 0, CYAML_UNLIMITED)

static const struct tgpi_yaml_key column_keys[] = {
	{ "title", TGPI_YAML_NAME, NULL }, { "formula", TGPI_YAML_NAME, NULL },
	{ "width", TGPI_YAML_WORD, NULL }, { "decimals", TGPI_YAML_WORD, NULL },
	{ "align", TGPI_YAML_WORD, NULL },
};
static const struct tgpi_yaml_section column_section = { column_keys, TGPI_LENGTH(column_keys) };
static const cyaml_schema_field_t column_fields[] = {
	TEXT(tgpi_column_definition, title), TEXT(tgpi_column_definition, formula),
	TEXT(tgpi_column_definition, width), TEXT(tgpi_column_definition, decimals),
	TEXT(tgpi_column_definition, align), CYAML_FIELD_END,
};
static const cyaml_schema_value_t column_schema = {
	CYAML_VALUE_MAPPING(CYAML_FLAG_DEFAULT, struct tgpi_column_definition, column_fields),
};

static const struct tgpi_yaml_key view_keys[] = {
	{ "name", TGPI_YAML_NAME, NULL },
	{ "description", TGPI_YAML_NAME, NULL },
	{ "columns", TGPI_YAML_ENTRIES, &column_section },
};
static const struct tgpi_yaml_section view_section = { view_keys, TGPI_LENGTH(view_keys) };
static const cyaml_schema_field_t view_fields[] = {
	TEXT(tgpi_view_definition, name),
	TEXT(tgpi_view_definition, description),
	LIST(tgpi_view_definition, columns, &column_schema),
	CYAML_FIELD_END,
};
static const cyaml_schema_value_t view_schema = {
	CYAML_VALUE_MAPPING(CYAML_FLAG_DEFAULT, struct tgpi_view_definition, view_fields),
};

static const struct tgpi_yaml_key top_keys[] = {
	{ "version", TGPI_YAML_WORD, NULL },
	{ "views", TGPI_YAML_ENTRIES, &view_section },
};
static const struct tgpi_yaml_section top_section = { top_keys, TGPI_LENGTH(top_keys) };
static const cyaml_schema_field_t top_fields[] = {
	TEXT(tgpi_view_definitions, version),
	LIST(tgpi_view_definitions, views, &view_schema),
	CYAML_FIELD_END,
};
static const cyaml_schema_value_t top_schema = {
	CYAML_VALUE_MAPPING(CYAML_FLAG_POINTER, struct tgpi_view_definitions, top_fields),
};

static const struct tgpi_yaml_format format = { &top_section, &top_schema };

int tgpi_view_definitions_load(const char *path, struct tgpi_view_definitions **out,
			       struct tgpi_yaml_fault *fault)
{
	void *data = NULL;
	int rc = tgpi_yaml_data_load(path, &format, &data, fault);

	*out = data;
	return rc;
}

void tgpi_view_definitions_free(struct tgpi_view_definitions *definitions)
{
	tgpi_yaml_data_free(&format, definitions);
}
