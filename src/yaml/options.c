#include "yaml/options.h"

#include <errno.h>
#include <stdlib.h>

int tgpi_yaml_options_reserve(struct tgpi_yaml_options *options)
{
	size_t most = tgpi_yaml_top.count + tgpi_yaml_perf.count +
		      options->document->of[TGPI_YAML_KEY_OUTPUTS].count;

	options->texts = calloc(most, sizeof(*options->texts));
	options->origins = calloc(most, sizeof(*options->origins));
	return options->texts && options->origins ? 0 : tgpi_yaml_fail(&options->fault, ENOMEM);
}

void tgpi_yaml_options_free(struct tgpi_yaml_options *options)
{
	for (size_t i = 0; i < options->count; i++)
		free(options->texts[i]);
	free((void *)options->texts);
	free(options->origins);
	tgpi_yaml_document_free(options->document);
}

int tgpi_yaml_options_blame(struct tgpi_yaml_options *options, struct tgpi_yaml_origin origin,
			    const char *reason)
{
	struct tgpi_yaml_place places[4] = { 0 }, *last = places;

	if (!reason)
		return 0;
	if (origin.section)
		(++last)->key = origin.section;
	if (origin.output)
		(++last)->index = (size_t)(origin.output -
					   options->document->of[TGPI_YAML_KEY_OUTPUTS].sections);
	if (origin.key)
		(++last)->key = origin.key;
	for (struct tgpi_yaml_place *place = last; place > places; place--)
		place->parent = place - 1;
	return tgpi_yaml_refuse(&options->fault,
				(struct tgpi_yaml_culprit){ 0, last, origin.value }, "%s", reason);
}

int tgpi_yaml_options_try(struct tgpi_yaml_options *options, struct tgpi_buffer *option,
			  struct tgpi_yaml_origin origin)
{
	struct tgp_refusal refusal = { .size = sizeof(refusal) };
	char *end = tgpi_buffer_reserve(option, 1);

	if (!end || option->failed)
		return tgpi_yaml_fail(&options->fault, ENOMEM);
	*end = '\0';
	if (options->check(option->bytes, &refusal) < 0)
		return tgpi_yaml_options_blame(options, origin, refusal.reason);
	return 0;
}

int tgpi_yaml_options_add(struct tgpi_yaml_options *options, struct tgpi_buffer *option,
			  struct tgpi_yaml_origin origin)
{
	int rc = tgpi_yaml_options_try(options, option, origin);

	if (rc < 0)
		return rc;
	options->texts[options->count] = strdup(option->bytes);
	if (!options->texts[options->count])
		return tgpi_yaml_fail(&options->fault, ENOMEM);
	options->origins[options->count++] = origin;
	return 0;
}

/* The item that the core's reason quotes, as in "Invalid tag 'gcc'", or NULL. */
static const char *selection_with_tag(const struct tgpi_yaml_value *selections, const char *quoted)
{
	char tag[sizeof(((struct tgp_refusal *)NULL)->reason)];

	*(char *)mempcpy(tag, quoted, strcspn(quoted, "'")) = '\0';
	for (uint32_t i = 0; i < selections->count; i++)
		if (strcasestr(selections->words[i], tag))
			return selections->words[i];
	return NULL;
}

/* Once the syntax is right, what can fail is an unknown tag or else the output itself. */
void tgpi_yaml_options_explain(struct tgpi_yaml_options *options, const struct tgp_refusal *refusal)
{
	static const char unknown_tag[] = "Invalid tag '";
	struct tgpi_yaml_origin origin = { 0 };

	if (refusal->index < options->count)
		origin = options->origins[refusal->index];
	if (origin.output && strncmp(refusal->reason, unknown_tag, strlen(unknown_tag)) == 0) {
		origin.key = tgpi_yaml_output.keys[TGPI_YAML_KEY_SELECTIONS].name;
		origin.value = selection_with_tag(&origin.output->of[TGPI_YAML_KEY_SELECTIONS],
						  refusal->reason + strlen(unknown_tag));
	}
	tgpi_yaml_options_blame(options, origin, refusal->reason);
}
