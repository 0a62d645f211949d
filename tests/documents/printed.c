#include "printed.h"

#include <stdlib.h>
#include <string.h>

static struct tgpi_analysis analysis;
static json_t *documents;

const struct tgpi_analysis *analysed(struct tgpi_analysis_options options)
{
	options.folds_recursion = true;
	tgpi_analysis_free(&analysis);
	ck_assert_int_eq(tgpi_analyse(&sample, &options, &analysis), 0);
	return &analysis;
}

FILE *printed_start(void)
{
	FILE *out = fopen("document.json", "w");

	ck_assert_ptr_nonnull(out);
	return out;
}

json_t *printed_finish(FILE *out)
{
	json_error_t error;

	ck_assert_int_eq(fclose(out), 0);

	json_t *document = json_load_file("document.json", JSON_REJECT_DUPLICATES, &error);

	ck_assert_msg(document, "line %d: %s", error.line, error.text);
	if (!documents)
		documents = json_array();
	json_array_append_new(documents, document);
	return document;
}

static char *member(const json_t *object, const char *key)
{
	json_t *value = json_object_get(object, key);

	ck_assert_msg(value, "there is no member %s", key);

	char *dumped = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT);
	char *text = format_text("%s", json_is_string(value) ? json_string_value(value) : dumped);

	free(dumped);
	return text;
}

static char *members_of_one(const json_t *object, const char *keys)
{
	char *rest = format_text("%s", keys);
	char *text = member(object, strsep(&rest, " "));

	while (rest)
		text = format_text("%s %s", text, member(object, strsep(&rest, " ")));
	return text;
}

char *members(const json_t *value, const char *keys)
{
	char *text = format_text("%s", "");

	if (!json_is_array(value))
		return members_of_one(value, keys);
	for (size_t i = 0; i < json_array_size(value); i++)
		text = format_text("%s%s%s", text, i ? ", " : "",
				   members_of_one(json_array_get(value, i), keys));
	return text;
}

void printed_clear(void)
{
	json_decref(documents);
	documents = NULL;
	tgpi_analysis_free(&analysis);
	sample_clear();
}
