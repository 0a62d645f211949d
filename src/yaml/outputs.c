#include "yaml/outputs.h"

#include "yaml/spell.h"
#include <errno.h>
#include <stdio.h>

#define UNNAMED TGPI_YAML_KEY_TARGET

struct target {
	const char *word;
	size_t name_key; /* the key whose value follows "word=" */
	bool needs_name; /* then that key alone implies the target */
};

static const struct target targets[] = {
	{ "stdout", UNNAMED, false },
	{ "stderr", UNNAMED, false },
	{ "file", TGPI_YAML_KEY_FILE, true },
	{ "callback", TGPI_YAML_KEY_CALLBACK, true },
	{ "journald", TGPI_YAML_KEY_IDENTIFIER, false },
	{ "syslog", TGPI_YAML_KEY_IDENTIFIER, false },
};

/* An entry on its way to an option. Each part is first tried alone, to know which key is wrong. */
struct entry {
	struct tgpi_yaml_options *options;
	const struct tgpi_yaml_values *values;
	struct tgpi_buffer *target;
	struct tgpi_buffer *option;
	size_t target_key; /* the one that says most about the target */
};

static const char *text_of(const struct entry *entry, size_t key)
{
	return entry->values->of[key].text;
}

static struct tgpi_yaml_origin origin_of(const struct entry *entry, size_t key, const char *value)
{
	return (struct tgpi_yaml_origin){ tgpi_yaml_top.keys[TGPI_YAML_KEY_OUTPUTS].name,
					  entry->values,
					  value ? tgpi_yaml_output.keys[key].name : NULL, value };
}

static int blame(const struct entry *entry, size_t key, const char *reason)
{
	return tgpi_yaml_options_blame(entry->options, origin_of(entry, key, text_of(entry, key)),
				       reason);
}

static const struct target *find_target(const struct entry *entry)
{
	const char *word = text_of(entry, TGPI_YAML_KEY_TARGET);

	for (const struct target *target = targets; target < targets + TGPI_LENGTH(targets);
	     target++)
		if (word ? tgpi_span_spells(tgpi_yaml_trim(tgpi_span_of(word)), target->word)
			 : target->needs_name && text_of(entry, target->name_key))
			return target;
	return word ? NULL : targets;
}

static bool is_output_number(const char *word)
{
	return word[0] == '#' && word[1] && !word[1 + strspn(word + 1, "0123456789")];
}

static int spell_known_target(struct entry *entry, const struct target *target)
{
	const char *name = text_of(entry, target->name_key);
	char reason[80];

	for (size_t key = TGPI_YAML_KEY_FILE; key <= TGPI_YAML_KEY_IDENTIFIER; key++)
		if (key != target->name_key && text_of(entry, key)) {
			snprintf(reason, sizeof(reason), "does not go with the target '%.20s'",
				 target->word);
			return blame(entry, key, reason);
		}
	if (target->needs_name && !name) {
		snprintf(reason, sizeof(reason), "needs the key '%s' too", target->word);
		return blame(entry, TGPI_YAML_KEY_TARGET, reason);
	}
	tgpi_buffer_printf(entry->target, "%s%s", target->word,
			   target->name_key == UNNAMED ? "" : "=");
	if (target->name_key == UNNAMED || !name)
		return 0;
	entry->target_key = target->name_key;
	return blame(entry, target->name_key, tgpi_yaml_spell_name(name, entry->target));
}

static int spell_target(struct entry *entry)
{
	const struct target *target = find_target(entry);
	const struct target numbered = { text_of(entry, TGPI_YAML_KEY_TARGET), UNNAMED, false };

	if (!target && !is_output_number(numbered.word))
		return blame(entry, TGPI_YAML_KEY_TARGET,
			     "must be stdout, stderr, file, callback, journald or syslog; "
			     "a file's name goes under the key 'file'");
	return spell_known_target(entry, target ? target : &numbered);
}

/* Try @part alone in the field of @key, beside the target. */
static int try_part(const struct entry *entry, size_t key, const char *value, struct tgpi_span part)
{
	TGPI_BUFFER(trial, 256);

	tgpi_buffer_add_text(&trial, "-Xlog:");
	if (key == TGPI_YAML_KEY_SELECTIONS)
		tgpi_buffer_add(&trial, part.text, part.length);
	tgpi_buffer_add_text(&trial, ":");
	if (key != TGPI_YAML_KEY_SELECTIONS && key != TGPI_YAML_KEY_DECORATORS)
		tgpi_buffer_add(&trial, entry->target->bytes, entry->target->length);
	if (key >= TGPI_YAML_KEY_DECORATORS) {
		tgpi_buffer_add_text(&trial, key == TGPI_YAML_KEY_DECORATORS ? ":" : "::");
		tgpi_buffer_add(&trial, part.text, part.length);
	}
	return tgpi_yaml_options_try(entry->options, &trial, origin_of(entry, key, value));
}

static struct tgpi_span added_since(const struct entry *entry, size_t start)
{
	return (struct tgpi_span){ entry->option->bytes + start, entry->option->length - start };
}

static int add_item(const struct entry *entry, size_t key, const char *item)
{
	size_t start = entry->option->length;
	int rc = tgpi_yaml_options_blame(entry->options, origin_of(entry, key, item),
					 tgpi_yaml_spell_words(item, entry->option));

	/* With no level, this tag would be taken for -Xlog:async. */
	if (key == TGPI_YAML_KEY_SELECTIONS && tgpi_span_is(added_since(entry, start), "async"))
		tgpi_buffer_add_text(entry->option, "=info");
	return rc < 0 ? rc : try_part(entry, key, item, added_since(entry, start));
}

static int add_words(const struct entry *entry, size_t key)
{
	const struct tgpi_yaml_value *list = &entry->values->of[key];
	size_t start = entry->option->length;
	int rc = 0;

	for (uint32_t i = 0; rc == 0 && i < list->count; i++) {
		tgpi_buffer_add_text(entry->option, i ? "," : "");
		rc = add_item(entry, key, list->words[i]);
	}
	if (rc < 0 || list->count < 2)
		return rc;

	/* Some items are wrong only in company. */
	struct tgpi_span all = added_since(entry, start);

	return try_part(entry, key, TGPI_SHOW(all), all);
}

/* -Xlog would ignore the options of an output that it has met before. */
static bool repeats_a_target(const struct entry *entry)
{
	const struct tgpi_yaml_options *options = entry->options;
	size_t length = entry->target->length;

	for (size_t i = 0; i < options->count; i++) {
		if (!options->origins[i].output)
			continue;

		const char *target = strchr(options->texts[i] + strlen("-Xlog:"), ':') + 1;

		if (strncmp(target, entry->target->bytes, length) == 0 &&
		    (target[length] == ':' || target[length] == '\0'))
			return true;
	}
	return false;
}

static int add_setting(const struct entry *entry, size_t key)
{
	size_t start = entry->option->length;
	int rc = blame(entry, key,
		       tgpi_yaml_spell_setting(&tgpi_yaml_output.keys[key], text_of(entry, key),
					       entry->option));

	return rc < 0 ? rc : try_part(entry, key, text_of(entry, key), added_since(entry, start));
}

static int add_settings(const struct entry *entry)
{
	bool is_first = true;
	int rc = 0;

	for (size_t key = TGPI_YAML_FIRST_OUTPUT_OPTION; rc == 0 && key < tgpi_yaml_output.count;
	     key++) {
		if (!text_of(entry, key))
			continue;
		if (is_first && repeats_a_target(entry))
			return blame(entry, key, "belongs in the first entry for this output");
		tgpi_buffer_add_text(entry->option, is_first ? ":" : ",");
		is_first = false;
		rc = add_setting(entry, key);
	}
	return rc;
}

static int add_fields(const struct entry *entry)
{
	struct tgpi_buffer *option = entry->option;
	bool selects = entry->values->of[TGPI_YAML_KEY_SELECTIONS].count > 0;

	tgpi_buffer_add_text(option, selects ? "-Xlog:" : "-Xlog:all");

	int rc = add_words(entry, TGPI_YAML_KEY_SELECTIONS);

	tgpi_buffer_printf(option, ":%.*s:", (int)entry->target->length, entry->target->bytes);
	if (rc == 0)
		rc = add_words(entry, TGPI_YAML_KEY_DECORATORS);
	if (rc == 0)
		rc = add_settings(entry);
	if (option->bytes[option->length - 1] == ':')
		option->length--;
	return rc;
}

static int translate_entry(struct tgpi_yaml_options *options, const struct tgpi_yaml_values *values)
{
	TGPI_BUFFER(target, 256);
	TGPI_BUFFER(option, 512);
	struct entry entry = { options, values, &target, &option, TGPI_YAML_KEY_TARGET };
	int rc = spell_target(&entry);
	const char *name = text_of(&entry, entry.target_key);

	if (rc == 0 && target.failed)
		rc = tgpi_yaml_fail(&options->fault, ENOMEM);
	if (rc == 0)
		rc = try_part(&entry, entry.target_key, name, (struct tgpi_span){ 0 });
	if (rc == 0)
		rc = add_fields(&entry);
	if (rc == 0)
		rc = tgpi_yaml_options_add(options, &option,
					   origin_of(&entry, entry.target_key, name));
	return rc;
}

int tgpi_yaml_outputs_translate(struct tgpi_yaml_options *options)
{
	const struct tgpi_yaml_value *outputs = &options->document->of[TGPI_YAML_KEY_OUTPUTS];
	int rc = 0;

	for (uint32_t i = 0; rc == 0 && i < outputs->count; i++)
		rc = translate_entry(options, &outputs->sections[i]);
	return rc;
}
