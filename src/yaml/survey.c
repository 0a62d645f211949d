#include "yaml/survey.h"

#include "base/span.h"
#include "yaml/keys.h"
#include <errno.h>
#include <string.h>
#include <yaml.h>

/* Each token costs libyaml time in proportion to its depth. No valid file comes near this one. */
#define MAX_DEPTH 16

struct survey {
	int depth;
	yaml_token_type_t previous;
	bool in_version; /* the latest key is the top's "version" */
	struct tgpi_yaml_fault *fault;
};

static int check_version(struct survey *survey, const char *value, size_t line)
{
	const struct tgpi_yaml_place top = { 0 }, place = { &top, "version", 0 };
	const struct tgpi_yaml_culprit culprit = { line, &place, value };
	unsigned long version = value[strspn(value, "0123456789")] ? 0 : strtoul(value, NULL, 10);

	if (version > TGPI_YAML_VERSION)
		return tgpi_yaml_refuse(
			survey->fault, culprit,
			"the file is for a newer tagperf; this one reads version %d",
			TGPI_YAML_VERSION);
	if (version == 0)
		return tgpi_yaml_refuse(survey->fault, culprit, "must be %d", TGPI_YAML_VERSION);
	return 0;
}

static int see_scalar(struct survey *survey, const yaml_token_t *token)
{
	const char *text = (const char *)token->data.scalar.value;

	if (survey->previous == YAML_VALUE_TOKEN && survey->in_version)
		return check_version(survey, text, token->start_mark.line + 1);
	survey->in_version = survey->previous == YAML_KEY_TOKEN && survey->depth == 1 &&
			     tgpi_span_spells(tgpi_span_of(text), "version");
	return 0;
}

static int see(struct survey *survey, const yaml_token_t *token)
{
	switch (token->type) {
	case YAML_TAG_DIRECTIVE_TOKEN:
		return tgpi_yaml_refuse(
			survey->fault,
			(struct tgpi_yaml_culprit){ .line = token->start_mark.line + 1 },
			"%%TAG directives are not supported");
	case YAML_BLOCK_SEQUENCE_START_TOKEN:
	case YAML_BLOCK_MAPPING_START_TOKEN:
	case YAML_FLOW_SEQUENCE_START_TOKEN:
	case YAML_FLOW_MAPPING_START_TOKEN:
		survey->depth++;
		return 0;
	case YAML_BLOCK_END_TOKEN:
	case YAML_FLOW_SEQUENCE_END_TOKEN:
	case YAML_FLOW_MAPPING_END_TOKEN:
		survey->depth--;
		return 0;
	case YAML_SCALAR_TOKEN:
		return see_scalar(survey, token);
	default:
		return 0;
	}
}

int tgpi_yaml_survey(struct tgpi_yaml_text text, struct tgpi_yaml_fault *fault)
{
	struct survey survey = { .fault = fault };
	yaml_parser_t scanner;
	yaml_token_t token;
	int rc = 0;

	if (!yaml_parser_initialize(&scanner))
		return tgpi_yaml_fail(fault, ENOMEM);
	yaml_parser_set_input_string(&scanner, text.bytes, text.length);
	/* Bad syntax and bad nesting only end the survey: parsing meets them, and says more. */
	while (rc == 0 && survey.previous != YAML_STREAM_END_TOKEN && survey.depth >= 0 &&
	       survey.depth <= MAX_DEPTH && yaml_parser_scan(&scanner, &token)) {
		rc = see(&survey, &token);
		survey.previous = token.type;
		yaml_token_delete(&token);
	}
	if (scanner.error == YAML_MEMORY_ERROR)
		rc = tgpi_yaml_fail(fault, ENOMEM);
	yaml_parser_delete(&scanner);
	return rc;
}
