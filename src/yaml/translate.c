#include "yaml/translate.h"

#include "yaml/outputs.h"
#include "yaml/spell.h"

/* Add the option that is @prefix and one setting, unless the setting comes to nothing. */
static int add_setting(struct tgpi_yaml_options *options, const char *prefix,
		       const struct tgpi_yaml_key *key, struct tgpi_yaml_origin origin)
{
	TGPI_BUFFER(option, 256);

	if (!origin.value)
		return 0;
	origin.key = key->name;
	tgpi_buffer_add_text(&option, prefix);

	int rc = tgpi_yaml_options_blame(options, origin,
					 tgpi_yaml_spell_setting(key, origin.value, &option));

	if (rc < 0 || option.length == strlen(prefix))
		return rc;
	return tgpi_yaml_options_add(options, &option, origin);
}

static int add_perf(struct tgpi_yaml_options *options)
{
	const struct tgpi_yaml_values *perf = options->document->of[TGPI_YAML_KEY_PERF].sections;
	struct tgpi_yaml_origin origin = { .section = tgpi_yaml_top.keys[TGPI_YAML_KEY_PERF].name };
	int rc = 0;

	for (size_t key = 0; perf && rc == 0 && key < tgpi_yaml_perf.count; key++) {
		origin.value = perf->of[key].text;
		rc = add_setting(options, "-Xperf:", &tgpi_yaml_perf.keys[key], origin);
	}
	return rc;
}

static struct tgpi_yaml_origin top_origin(const struct tgpi_yaml_options *options, size_t key)
{
	return (struct tgpi_yaml_origin){ .key = tgpi_yaml_top.keys[key].name,
					  .value = options->document->of[key].text };
}

static int add_async(struct tgpi_yaml_options *options)
{
	struct tgpi_yaml_origin origin = top_origin(options, TGPI_YAML_KEY_ASYNC);
	int truth = origin.value ? tgpi_yaml_boolean(origin.value) : 0;
	TGPI_BUFFER(option, 32);

	if (truth == 0)
		return 0;
	tgpi_buffer_add_text(&option, "-Xlog:async");
	if (truth < 0) {
		struct tgpi_span mode = tgpi_yaml_trim(tgpi_span_of(origin.value));

		if (!tgpi_span_spells(mode, "drop") && !tgpi_span_spells(mode, "stall"))
			return tgpi_yaml_options_blame(options, origin,
						       "must be true, false, drop or stall");
		tgpi_buffer_add_text(&option, ":");
		tgpi_yaml_spell_word(mode, &option);
	}
	return tgpi_yaml_options_add(options, &option, origin);
}

/* The order is fixed, whatever the file's: disable must come before the outputs. */
int tgpi_yaml_translate(const char *path, const char *name, tgpi_yaml_check *check,
			struct tgpi_yaml_options *out)
{
	*out = (struct tgpi_yaml_options){ .check = check, .fault.file = name };

	int rc = tgpi_yaml_document_load(path, &out->document, &out->fault);

	if (!out->document)
		return rc;
	rc = tgpi_yaml_options_reserve(out);
	if (rc == 0)
		rc = add_perf(out);
	if (rc == 0)
		rc = add_setting(out, "-Xlog:", &tgpi_yaml_top.keys[TGPI_YAML_KEY_DISABLE],
				 top_origin(out, TGPI_YAML_KEY_DISABLE));
	if (rc == 0)
		rc = add_async(out);
	return rc < 0 ? rc : tgpi_yaml_outputs_translate(out);
}
