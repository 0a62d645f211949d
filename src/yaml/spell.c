#include "yaml/spell.h"

#include <stdint.h>

/* C0, DEL and C1. libyaml has checked that the text is UTF-8. */
static const char *check_printable(struct tgpi_span value)
{
	const uint8_t *bytes = (const uint8_t *)value.text;

	for (size_t i = 0; i < value.length; i++)
		if (bytes[i] < 0x20 || bytes[i] == 0x7f ||
		    (bytes[i] == 0xc2 && bytes[i + 1] < 0xa0))
			return "must not contain a line break or another control character";
	return NULL;
}

struct tgpi_span tgpi_yaml_trim(struct tgpi_span value)
{
	static const char blanks[] = " \t\n";

	while (value.length && strchr(blanks, value.text[0]))
		value = tgpi_span_after(value, 1);
	while (value.length && strchr(blanks, value.text[value.length - 1]))
		value.length--;
	return value;
}

const char *tgpi_yaml_spell_word(struct tgpi_span value, struct tgpi_buffer *out)
{
	value = tgpi_yaml_trim(value);
	if (value.length == 0)
		return "has an empty item or value";
	for (size_t i = 0; i < value.length; i++) {
		char letter = tgpi_lower(value.text[i]);

		/* At the start of the selections, '@' would name another file. */
		if (strchr(":,\"@", letter))
			return letter == ',' ? "must be a single value, with no comma"
					     : "must not contain ':', '\"' or '@'";
		tgpi_buffer_add(out, &letter, 1);
	}
	return check_printable(value);
}

const char *tgpi_yaml_spell_words(const char *value, struct tgpi_buffer *out)
{
	struct tgpi_span rest = tgpi_span_of(value), word;
	const char *wrong = NULL;

	while (!wrong && tgpi_span_next(&rest, ',', &word)) {
		wrong = tgpi_yaml_spell_word(word, out);
		if (rest.text)
			tgpi_buffer_add_text(out, ",");
	}
	return wrong;
}

const char *tgpi_yaml_spell_name(const char *value, struct tgpi_buffer *out)
{
	const char *quote = strpbrk(value, ":,") ? "\"" : "";

	if (strchr(value, '"'))
		return "must not contain '\"'";
	tgpi_buffer_printf(out, "%s%s%s", quote, value, quote);
	return check_printable(tgpi_span_of(value));
}

int tgpi_yaml_boolean(const char *value)
{
	static const char *const words[] = { "false", "true", "no", "yes", "off", "on" };

	for (size_t i = 0; i < TGPI_LENGTH(words); i++)
		if (tgpi_span_spells(tgpi_yaml_trim(tgpi_span_of(value)), words[i]))
			return (int)(i % 2);
	return -1;
}

static const char *spell_boolean(const struct tgpi_yaml_key *key, const char *value,
				 struct tgpi_buffer *out)
{
	int truth = tgpi_yaml_boolean(value);

	if (truth < 0)
		return "must be true or false";
	if (key->type == TGPI_YAML_BOOLEAN)
		tgpi_buffer_printf(out, "%s=%s", key->name, truth ? "true" : "false");
	else if (truth)
		tgpi_buffer_add_text(out, key->name);
	return NULL;
}

const char *tgpi_yaml_spell_setting(const struct tgpi_yaml_key *key, const char *value,
				    struct tgpi_buffer *out)
{
	if (key->type == TGPI_YAML_BOOLEAN || key->type == TGPI_YAML_SWITCH)
		return spell_boolean(key, value, out);
	tgpi_buffer_printf(out, "%s=", key->name);
	return key->type == TGPI_YAML_NAME ? tgpi_yaml_spell_name(value, out)
					   : tgpi_yaml_spell_word(tgpi_span_of(value), out);
}
