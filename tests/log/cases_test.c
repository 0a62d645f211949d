/*
 * cases.jsonl records what OpenJDK 25 made of 220 command lines, over the tag sets listed in
 * universe.json. This program has no log statements, so that it has no other tag sets.
 */
#include "helpers.h"
#include <glob.h>
#include <jansson.h>

#define CASES 220
#define MAX_ARGUMENTS 16
#define PROBE "probe.txt"

static const char *const level_names[] = { "off", "error", "warning", "info", "debug", "trace" };
static const char *case_id;
static json_t *the_case, *universe;

#define assert_same(actual, expected) \
	ck_assert_msg(strcmp(actual, expected) == 0, "%s: got \"%s\", expected \"%s\"", case_id, \
		      actual, expected)

static const char *text_at(const json_t *object, const char *key)
{
	return json_string_value(json_object_get(object, key));
}

static char *joined(const json_t *words, const char *separator)
{
	char *text = format_text("%s", "");

	for (size_t i = 0; i < json_array_size(words); i++)
		text = format_text("%s%s%s", text, i ? separator : "",
				   json_string_value(json_array_get(words, i)));
	return text;
}

static void load_case(int number)
{
	char *rest = read_file(source_path("tests/log/cases.jsonl")), *line = NULL;

	ck_assert_uint_eq(count_occurrences(rest, "\n"), CASES);
	for (int i = 0; i <= number; i++)
		line = strsep(&rest, "\n");
	the_case = json_loads(line, 0, NULL);
	case_id = text_at(the_case, "id");
	universe = json_load_file(source_path("tests/log/universe.json"), 0, NULL);
	ck_assert_ptr_nonnull(universe);
}

static const json_t *tagset_at(size_t index)
{
	return json_array_get(json_object_get(universe, "tagsets"), index);
}

static int run_case(void)
{
	const json_t *arguments = json_object_get(the_case, "args");
	char *argv[MAX_ARGUMENTS + 2] = { format_text("program") };
	int argc = 1;

	for (size_t i = 0; tagset_at(i); i++)
		tagset(joined(tagset_at(i), "+"));
	ck_assert_uint_le(json_array_size(arguments), MAX_ARGUMENTS);
	for (size_t i = 0; i < json_array_size(arguments); i++)
		argv[argc++] = format_text("%s", json_string_value(json_array_get(arguments, i)));
	return tgp_init(&argc, argv, TGP_STRICT);
}

static void check_refusal(void)
{
	json_int_t index = json_integer_value(json_object_get(the_case, "error_arg"));
	const json_t *option = json_array_get(json_object_get(the_case, "args"), (size_t)index);
	const char *message = text_at(the_case, "message"), *hint = text_at(the_case, "hint");

	assert_contains(captured_stderr(),
			format_text("Invalid -Xlog option '%.200s", json_string_value(option)));
	if (hint)
		message = format_text("%s Did you mean '%s'?\n", message, hint);
	else if (json_object_get(the_case, "hint"))
		message = format_text("%s\n", message);
	if (message)
		assert_contains(captured_stderr(), message);
}

/* Return: the most times that @part occurs in any one output. */
static size_t times_printed(const char *part)
{
	size_t most = 0;
	glob_t files;

	ck_assert_int_eq(glob("*", 0, NULL, &files), 0);
	for (size_t i = 0; i < files.gl_pathc; i++) {
		size_t count = count_occurrences(read_file(files.gl_pathv[i]), part);

		most = count > most ? count : most;
	}
	globfree(&files);
	return most;
}

static void check_warnings(void)
{
	static const char *const kinds[][2] = {
		{ "no-match:", "No tag set matches selection: " },
		{ "options-ignored", "Output options for existing outputs are ignored." },
		{ "excess-fields", "Ignoring excess -Xlog options: " },
	};
	char *expected = joined(json_object_get(the_case, "warnings"), " ");

	for (size_t i = 0; i < LENGTH(kinds); i++)
		ck_assert_msg(!times_printed(kinds[i][1]) == !strstr(expected, kinds[i][0]),
			      "%s: wrong about %s", case_id, kinds[i][0]);
	for (char *warning; (warning = strsep(&expected, " "));) {
		const char *selection = strchr(warning, ':');

		if (selection)
			ck_assert_msg(times_printed(format_text("selection: %s.", selection + 1)),
				      "%s: %s is missing", case_id, warning);
	}
}

static bool selection_matches(char *selection, const json_t *tags)
{
	char *star = strchr(selection, '*'), *all_tags = format_text("+%s+", joined(tags, "+"));
	size_t count = 0;

	if (strcmp(selection, "all") == 0)
		return true;
	if (star)
		*star = '\0';
	for (char *tag; (tag = strsep(&selection, "+")); count++)
		if (!strstr(all_tags, format_text("+%s+", tag)))
			return false;
	return star || count == json_array_size(tags);
}

static const char *described_level(const char *selections, const json_t *tags)
{
	char *rest = format_text("%s", selections);
	const char *level = "";

	for (char *selection; (selection = strsep(&rest, ","));)
		if (selection_matches(strsep(&selection, "="), tags))
			level = selection;
	return level;
}

static const char *expected_level(const json_t *output, const json_t *tags)
{
	const char *level = text_at(json_object_get(output, "levels"), joined(tags, "+"));

	return level ? level : "off";
}

/* What the statements do, as opposed to what the description says. */
static void check_enabled(const json_t *outputs, const json_t *tags)
{
	bool wanted = false;

	for (int rank = LENGTH(level_names) - 1; rank > 0; rank--) {
		for (size_t i = 0; i < json_array_size(outputs); i++)
			wanted |= strcmp(expected_level(json_array_get(outputs, i), tags),
					 level_names[rank]) == 0;
		ck_assert_msg(tgp_tagset_enabled(tagset(joined(tags, "+")), 10 * rank) == wanted,
			      "%s: %s at %s", case_id, joined(tags, "+"), level_names[rank]);
	}
}

static char *take_last_word(char *line)
{
	char *blank = strrchr(line, ' ');

	ck_assert_ptr_nonnull(blank);
	*blank = '\0';
	return blank + 1;
}

static void check_options(const char *described, const json_t *options)
{
	const json_t *count = json_object_get(options, "filecount");
	const char *size = strstr(described, "filesize="), *units = "BKMG";
	char *unit, *expected = format_text("foldmultilines=%s",
					    json_is_true(json_object_get(options, "foldmultilines"))
						    ? "true"
						    : "false");

	if (count) {
		ck_assert_ptr_nonnull(size);

		long long number = strtoll(size + strlen("filesize="), &unit, 10);

		ck_assert_int_eq(number << (*unit ? 10 * strcspn(units, unit) : 0),
				 json_integer_value(json_object_get(options, "filesize")));
		expected = format_text("%s,filecount=%lld,%s", expected, json_integer_value(count),
				       size);
	}
	assert_same(described, expected);
}

static void check_output(char *line, size_t index, const json_t *output)
{
	const char *expected_decorators = joined(json_object_get(output, "decorators"), ",");
	const char *options = take_last_word(line);
	const char *decorators = take_last_word(line);
	const char *selections = take_last_word(line);

	assert_same(line, format_text(" #%zu: %s", index, text_at(output, "name")));
	assert_same(decorators, *expected_decorators ? expected_decorators : "none");
	check_options(options, json_object_get(output, "options"));
	for (size_t i = 0; tagset_at(i); i++)
		assert_same(described_level(selections, tagset_at(i)),
			    expected_level(output, tagset_at(i)));
}

/* One more output, which comes last and disturbs no other, is told the configuration. */
static void check_configuration(void)
{
	const json_t *outputs = json_object_get(the_case, "outputs");

	for (size_t i = 0; tagset_at(i); i++)
		check_enabled(outputs, tagset_at(i));
	configure("logging:" PROBE ":none");

	char *rest = strstr(read_file(PROBE), " #0: ");

	for (size_t i = 0; i < json_array_size(outputs); i++)
		check_output(strsep(&rest, "\n"), i, json_array_get(outputs, i));
	assert_contains(strsep(&rest, "\n"), "file=" PROBE);
	ck_assert_int_eq(strstr(rest, "Asynchronous mode") != NULL,
			 json_is_true(json_object_get(the_case, "async")));
}

START_TEST(command_line_means_what_it_means_to_the_jvm)
{
	load_case(_i);
	capture_streams();

	int rc = run_case();

	if (json_is_true(json_object_get(the_case, "ok"))) {
		ck_assert_msg(rc == 0, "%s: %s", case_id, captured_stderr());
		check_warnings();
		check_configuration();
	} else {
		ck_assert_msg(rc < 0, "%s was accepted", case_id);
		check_refusal();
	}
	json_decref(the_case);
	json_decref(universe);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, command_line_means_what_it_means_to_the_jvm, 0, CASES);
}
