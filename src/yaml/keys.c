#include "yaml/keys.h"

#include "base/compiler.h"
#include "base/span.h"
#include <string.h>

#define DEFINE_SECTION(name, keys) \
	_Static_assert(TGPI_LENGTH(keys) <= TGPI_YAML_MAX_KEYS, "too many keys"); \
	const struct tgpi_yaml_section name = { keys, TGPI_LENGTH(keys) }

static const struct tgpi_yaml_key top_keys[] = {
	[TGPI_YAML_KEY_VERSION] = { "version", TGPI_YAML_WORD, NULL },
	[TGPI_YAML_KEY_DISABLE] = { "disable", TGPI_YAML_SWITCH, NULL },
	[TGPI_YAML_KEY_ASYNC] = { "async", TGPI_YAML_WORD, NULL },
	[TGPI_YAML_KEY_OUTPUTS] = { "outputs", TGPI_YAML_ENTRIES, &tgpi_yaml_output },
	[TGPI_YAML_KEY_PERF] = { "perf", TGPI_YAML_SECTION, &tgpi_yaml_perf },
};

static const struct tgpi_yaml_key output_keys[] = {
	[TGPI_YAML_KEY_TARGET] = { "target", TGPI_YAML_WORD, NULL },
	[TGPI_YAML_KEY_FILE] = { "file", TGPI_YAML_NAME, NULL },
	[TGPI_YAML_KEY_CALLBACK] = { "callback", TGPI_YAML_NAME, NULL },
	[TGPI_YAML_KEY_IDENTIFIER] = { "identifier", TGPI_YAML_NAME, NULL },
	[TGPI_YAML_KEY_SELECTIONS] = { "selections", TGPI_YAML_WORDS, NULL },
	[TGPI_YAML_KEY_DECORATORS] = { "decorators", TGPI_YAML_WORDS, NULL },
	/* A new output option needs only a line here: the core judges its values. */
	{ "foldmultilines", TGPI_YAML_BOOLEAN, NULL },
	{ "filecount", TGPI_YAML_WORD, NULL },
	{ "filesize", TGPI_YAML_WORD, NULL },
	{ "format", TGPI_YAML_WORD, NULL },
	{ "color", TGPI_YAML_WORD, NULL },
	{ "append", TGPI_YAML_BOOLEAN, NULL },
	{ "mkdirs", TGPI_YAML_BOOLEAN, NULL },
	{ "buffer", TGPI_YAML_WORD, NULL },
	{ "async", TGPI_YAML_WORD, NULL },
	{ "socket", TGPI_YAML_NAME, NULL },
	{ "facility", TGPI_YAML_WORD, NULL },
};

/* So does a new setting of -Xperf. */
static const struct tgpi_yaml_key perf_keys[] = {
	{ "off", TGPI_YAML_SWITCH, NULL },     { "depth", TGPI_YAML_WORD, NULL },
	{ "histogram", TGPI_YAML_NAME, NULL }, /* not words, since names keep their case */
	{ "dir", TGPI_YAML_NAME, NULL },       { "keep", TGPI_YAML_SWITCH, NULL },
	{ "logdir", TGPI_YAML_NAME, NULL },    { "logring", TGPI_YAML_WORD, NULL },
	{ "save", TGPI_YAML_NAME, NULL },      { "timeline", TGPI_YAML_WORD, NULL },
	{ "shortest", TGPI_YAML_WORD, NULL },  { "calldepth", TGPI_YAML_WORD, NULL },
	{ "nodes", TGPI_YAML_WORD, NULL },     { "journal", TGPI_YAML_WORD, NULL },
};

DEFINE_SECTION(tgpi_yaml_top, top_keys);
DEFINE_SECTION(tgpi_yaml_output, output_keys);
DEFINE_SECTION(tgpi_yaml_perf, perf_keys);

size_t tgpi_yaml_key_find(const struct tgpi_yaml_section *section, const char *name)
{
	size_t index = 0;

	while (index < section->count &&
	       !tgpi_span_spells(tgpi_span_of(name), section->keys[index].name))
		index++;
	return index;
}

/* The share of the longer word that the two have in common at their two ends, in percent. */
static size_t likeness(const char *name, const char *typed)
{
	size_t name_length = strlen(name), typed_length = strlen(typed), head = 0, tail = 0;
	size_t shorter = name_length < typed_length ? name_length : typed_length;

	while (head < shorter && name[head] == tgpi_lower(typed[head]))
		head++;
	while (head + tail < shorter &&
	       name[name_length - tail - 1] == tgpi_lower(typed[typed_length - tail - 1]))
		tail++;
	return 100 * (head + tail) / (name_length + typed_length - shorter);
}

const char *tgpi_yaml_key_guess(const struct tgpi_yaml_section *section, const char *typed)
{
	size_t best_score = 59;
	const char *best = NULL;

	for (size_t i = 0; i < section->count; i++) {
		size_t score = likeness(section->keys[i].name, typed);

		if (score > best_score) {
			best_score = score;
			best = section->keys[i].name;
		}
	}
	return best;
}
