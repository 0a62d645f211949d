#include "yaml/document.h"

#include "yaml/shape.h"
#include "yaml/survey.h"
#include <cyaml/cyaml.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

static const cyaml_config_t config = {
	.mem_fn = cyaml_mem,
	.log_level = CYAML_LOG_ERROR,
	.flags = CYAML_CFG_NO_ALIAS | CYAML_CFG_CASE_INSENSITIVE,
};

/* The last field of each stays zero, which ends the list. */
static cyaml_schema_field_t top_fields[TGPI_YAML_MAX_KEYS + 1];
static cyaml_schema_field_t output_fields[TGPI_YAML_MAX_KEYS + 1];
static cyaml_schema_field_t perf_fields[TGPI_YAML_MAX_KEYS + 1];

static const cyaml_schema_value_t string_schema = {
	CYAML_VALUE_STRING(CYAML_FLAG_POINTER, char, 0, CYAML_UNLIMITED),
};
static const cyaml_schema_value_t top_schema = {
	CYAML_VALUE_MAPPING(CYAML_FLAG_POINTER, struct tgpi_yaml_values, top_fields),
};
static const cyaml_schema_value_t output_schema = {
	CYAML_VALUE_MAPPING(CYAML_FLAG_DEFAULT, struct tgpi_yaml_values, output_fields),
};
static const cyaml_schema_value_t perf_schema = {
	CYAML_VALUE_MAPPING(CYAML_FLAG_POINTER, struct tgpi_yaml_values, perf_fields),
};
static const cyaml_schema_value_t words_schema = {
	CYAML_VALUE_SEQUENCE(CYAML_FLAG_POINTER, char *, &string_schema, 0, CYAML_UNLIMITED),
};
static const cyaml_schema_value_t outputs_schema = {
	CYAML_VALUE_SEQUENCE(CYAML_FLAG_POINTER, struct tgpi_yaml_values, &output_schema, 0,
			     CYAML_UNLIMITED),
};

static const cyaml_schema_value_t *schema_of(const struct tgpi_yaml_key *key)
{
	if (key->section)
		return key->section == &tgpi_yaml_output ? &outputs_schema : &perf_schema;
	return key->type == TGPI_YAML_WORDS ? &words_schema : &string_schema;
}

static void describe_section(const struct tgpi_yaml_section *section, cyaml_schema_field_t *fields)
{
	for (size_t i = 0; i < section->count; i++) {
		size_t offset = i * sizeof(struct tgpi_yaml_value);

		fields[i] = (cyaml_schema_field_t){
			.key = section->keys[i].name,
			.data_offset = (uint32_t)offset,
			.count_offset =
				(uint32_t)(offset + offsetof(struct tgpi_yaml_value, count)),
			.count_size = sizeof(uint32_t),
			.value = *schema_of(&section->keys[i]),
		};
		fields[i].value.flags |= CYAML_FLAG_OPTIONAL;
	}
}

static void describe_sections(void)
{
	describe_section(&tgpi_yaml_top, top_fields);
	describe_section(&tgpi_yaml_output, output_fields);
	describe_section(&tgpi_yaml_perf, perf_fields);
}

static int load(struct tgpi_yaml_text text, const cyaml_schema_value_t *schema, void **out,
		struct tgpi_yaml_fault *fault)
{
	cyaml_data_t *data = NULL;
	cyaml_err_t error = cyaml_load_data(text.bytes, text.length, &config, schema, &data, NULL);

	/* libyaml wrote this text, so its parser can only have run out of memory. */
	if (error == CYAML_ERR_OOM || error == CYAML_ERR_LIBYAML_PARSER_INIT ||
	    error == CYAML_ERR_LIBYAML_PARSER)
		return tgpi_yaml_fail(fault, ENOMEM);
	if (error != CYAML_OK)
		return tgpi_yaml_refuse(fault, (struct tgpi_yaml_culprit){ 0 }, "%s",
					cyaml_strerror(error));
	*out = data;
	return 0;
}

int tgpi_yaml_data_load(const char *path, const struct tgpi_yaml_format *format, void **out,
			struct tgpi_yaml_fault *fault)
{
	struct tgpi_yaml_text text, shaped = { 0 };
	int rc = tgpi_yaml_input_read(path, &text, fault);

	*out = NULL;
	if (rc == 0)
		rc = tgpi_yaml_survey(text, fault);
	if (rc == 0)
		rc = tgpi_yaml_shape(text, format->top, &shaped, fault);
	if (rc == 0)
		rc = load(shaped, format->schema, out, fault);
	free(shaped.bytes);
	free(text.bytes);
	return rc;
}

void tgpi_yaml_data_free(const struct tgpi_yaml_format *format, void *data)
{
	if (data)
		cyaml_free(&config, format->schema, data, 0);
}

static const struct tgpi_yaml_format configuration = { &tgpi_yaml_top, &top_schema };

int tgpi_yaml_document_load(const char *path, struct tgpi_yaml_values **out,
			    struct tgpi_yaml_fault *fault)
{
	static pthread_once_t described = PTHREAD_ONCE_INIT;
	void *data;

	pthread_once(&described, describe_sections);

	int rc = tgpi_yaml_data_load(path, &configuration, &data, fault);

	*out = data;
	return rc;
}

void tgpi_yaml_document_free(struct tgpi_yaml_values *document)
{
	tgpi_yaml_data_free(&configuration, document);
}
