/* What users stored with the first release, and what their scripts parse. See README.md. */
#include "../profile/framing.h"
#include "../support/harness.h"
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define LENGTH(array) ((int)(sizeof(array) / sizeof((array)[0])))

static char *fixture(const char *name)
{
	return source_path(format_text("tests/compatibility/v1/%s", name));
}

/* @command finds the fixtures in its directory, and the programs on its PATH. */
static struct outcome shell(const char *command)
{
	return run(
		"sh", "-c",
		format_text("cp \"$1\"/*.yaml \"$1/profile\" . && gzip -dc \"$1/region.gz\" >region"
			    " && PATH=$2:$2/tests/compatibility:$PATH && %s",
			    command),
		"sh", fixture(""), build_path(""));
}

static char *output_of(const char *command)
{
	struct outcome outcome = shell(command);

	ck_assert_msg(outcome.status == 0, "%s gave %d:\n%.2000s%.1000s", command, outcome.status,
		      outcome.out, outcome.err);
	return outcome.out;
}

static void assert_prints(const char *command, const char *expected)
{
	output_of(format_text("%s >actual && diff \"$1/expected/%s\" actual", command, expected));
}

static const char *const exact[][2] = {
	{ "dump profile", "profile.txt" },
	{ "dump region", "region.txt" },
	{ "counterstat --check-config config.yaml", "config.txt" },
	{ "counterstat --views views.yaml -every region", "views.txt" },
};

START_TEST(stored_file_has_its_exact_content)
{
	assert_prints(exact[_i][0], exact[_i][1]);
}
END_TEST

/* An object may gain keys. Nothing else may change. */
static void assert_kept(const char *place, json_t *expected, json_t *actual)
{
	const char *key;
	json_t *value;
	size_t index;

	ck_assert_msg(actual, "%s is gone", place);
	if (json_is_object(expected) && json_is_object(actual)) {
		json_object_foreach(expected, key, value) assert_kept(
			format_text("%s.%s", place, key), value, json_object_get(actual, key));
	} else if (json_array_size(expected) &&
		   json_array_size(expected) == json_array_size(actual)) {
		json_array_foreach(expected, index, value) assert_kept(
			format_text("%s[%zu]", place, index), value, json_array_get(actual, index));
	} else {
		ck_assert_msg(json_equal(expected, actual), "%s has changed", place);
	}
}

static const char *const documents[][2] = {
	{ "counterstat --json --tree --stacks region", "counters.json" },
	{ "tagperf report --json --srcline profile", "report.json" },
	{ "tagperf tree --json profile", "tree.json" },
	{ "tagperf replay --json profile", "replay.json" },
	{ "tagperf phases --json profile", "phases.json" },
	{ "tagperf inlining --json profile", "inlining.json" },
	{ "tagperf check --json budgets.yaml profile || test $? = 1", "check.json" },
};

START_TEST(json_keeps_its_keys_and_values)
{
	const char *name = documents[_i][1];
	json_t *expected = json_load_file(fixture(format_text("expected/%s", name)),
					  JSON_DECODE_INT_AS_REAL, NULL);
	json_t *actual = json_loads(output_of(documents[_i][0]), JSON_DECODE_INT_AS_REAL, NULL);

	ck_assert_uint_gt(json_object_size(expected), 0);
	assert_kept(name, expected, actual);
	json_decref(expected);
	json_decref(actual);
}
END_TEST

START_TEST(metrics_keep_their_names_and_values)
{
	assert_prints("counterstat --prometheus region | grep -Fxf \"$1/expected/metrics.txt\"",
		      "metrics.txt");
}
END_TEST

/* The fixtures are little-endian. */
static size_t get(const char *bytes, size_t offset)
{
	const unsigned char *at = (const unsigned char *)bytes + offset;

	return at[0] | at[1] << 8 | at[2] << 16 | (size_t)at[3] << 24;
}

static void put(const char *path, size_t offset, size_t value)
{
	FILE *file = fopen(path, "r+");

	ck_assert_int_eq(fseek(file, (long)offset, SEEK_SET), 0);
	for (int i = 0; i < 4; i++)
		fputc((int)(value >> 8 * i & 0xff), file);
	ck_assert_int_eq(fclose(file), 0);
}

static size_t find_record(const char *region, size_t type)
{
	size_t offset = get(region, 24);

	while (get(region, offset + 4) != type)
		offset += get(region, offset);
	return offset;
}

START_TEST(records_of_a_later_release_are_skipped)
{
	output_of("cp region later");

	const char *region = read_file("later");
	size_t end = get(region, 16), entry = find_record(region, 24) + 16;

	for (size_t i = 0; i < 3; i++, end += 64) {
		put("later", end, 64);
		put("later", end + 4, (size_t[]){ 11, 99, UINT32_MAX }[i]);
		put("later", end + 60, UINT32_MAX);
	}
	put("later", 16, end);
	put("later", 88, get(region, 88) | 0x100); /* a flag */

	while (get(region, entry))
		entry += (get(region, entry) + 7) / 8 * 8;
	put("later", entry, 12);
	put("later", entry + 4, 99); /* a type of the journal's */
	assert_prints("dump later", "region.txt");
}
END_TEST

/* Write the first process of the profile, after a section that no release has yet. */
static void write_later_profile(uint32_t version, char tag)
{
	const char *profile = read_file(fixture("profile"));
	size_t start = get(profile, 36), size = get(profile, 44) - start - 4;
	char *sections = format_text("%c\2??%*s", tag, (int)size, "");
	FILE *out = fopen("later", "w");

	memcpy(sections + 4, profile + start, size);
	write_framed(out, version, (struct bytes)BYTES("\176\1?"),
		     (struct bytes){ sections, 4 + size });
	ck_assert_int_eq(fclose(out), 0);
}

START_TEST(sections_of_a_later_release_are_skipped)
{
	write_later_profile(1, 2 * 63);
	ck_assert_str_eq(output_of("dump later"),
			 output_of("sed '/^process 1:/,$d' \"$1/expected/profile.txt\""));
}
END_TEST

static void assert_refused(const char *command, const char *cause)
{
	struct outcome outcome = shell(command);

	ck_assert_int_eq(outcome.status, 1);
	ck_assert_str_eq(outcome.out, "");
	assert_matches(outcome.err, cause);
}

START_TEST(newer_file_is_refused_by_both_tools)
{
	const char *command = _i ? "tagperf report later" : "counterstat later";

	write_later_profile(2, 2 * 63);
	assert_refused(command, "newer reader.* version 2");
	write_later_profile(1, 2 * 63 + 1);
	assert_refused(command, "type 63");
	output_of("cp region later");
	put("later", 8, 2);
	assert_refused(command, "version 2.* newer");
}
END_TEST

START_TEST(newer_yaml_is_refused_before_its_keys_are)
{
	write_file("later.yml", "future: 1\nversion: 2\n");
	assert_refused("counterstat --check-config later.yml", "for a newer tagperf");
	assert_refused("counterstat --views later.yml -every region", "for a newer tagperf");
	assert_refused("tagperf check later.yml profile", "for a newer tagperf");
}
END_TEST

void add_tests(TCase *tests)
{
	if (__BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__) {
		puts("Skipped: the kept region is little-endian.");
		return;
	}
	tcase_add_loop_test(tests, stored_file_has_its_exact_content, 0, LENGTH(exact));
	tcase_add_loop_test(tests, json_keeps_its_keys_and_values, 0, LENGTH(documents));
	tcase_add_test(tests, metrics_keep_their_names_and_values);
	tcase_add_test(tests, records_of_a_later_release_are_skipped);
	tcase_add_test(tests, sections_of_a_later_release_are_skipped);
	tcase_add_loop_test(tests, newer_file_is_refused_by_both_tools, 0, 2);
	tcase_add_test(tests, newer_yaml_is_refused_before_its_keys_are);
}
