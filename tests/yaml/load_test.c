/* Loading and reloading files in a running program. */
#include "../support/harness.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <sys/stat.h>
#include <tagperf/yaml.h>
#include <unistd.h>

#define ON_STDOUT(selections) "outputs: [{selections: " selections ", decorators: none}]\n"

static struct tgp_refusal refusal = { .size = sizeof(refusal) };

static void log_all(void)
{
	tgp_info("gc", "gc");
	tgp_info("os", "os");
}

static void load(const char *path, const char *yaml)
{
	write_file(path, yaml);
	ck_assert_msg(tgp_yaml_try_load(path, &refusal) == 0, "%s", refusal.reason);
}

START_TEST(file_name_may_have_any_sign)
{
	load("c.yaml", "outputs: [{file: 'A: b,c=d', selections: GC, decorators: none}]\n");
	log_all();
	ck_assert_str_eq(read_file("A: b,c=d"), "gc\n");
}
END_TEST

START_TEST(example_loads)
{
	capture_streams();
	ck_assert_int_eq(tgp_yaml_load(source_path("examples/tagperf.yaml")), 0);
	tgp_warning("gc", "slow");
	assert_contains(read_file(format_text("logs/gc-%d.log", getpid())), "[warning][gc] slow\n");
	assert_contains(read_file("logs/problems.jsonl"), "slow");
}
END_TEST

START_TEST(bad_value_applies_nothing)
{
	capture_streams();
	write_file("c.yaml", "outputs: [{selections: gc}, {file: a}, {file: b, append: flase}]\n");
	errno = EDOM;
	ck_assert_int_eq(tgp_yaml_load("c.yaml"), -EINVAL);
	ck_assert_int_eq(errno, EDOM);
	log_all();
	ck_assert_str_eq(captured_stdout(), "");
	ck_assert_str_eq(captured_stderr(),
			 "c.yaml: outputs[2].append: 'flase': must be true or false\n");
	ck_assert_int_ne(access("a", F_OK), 0);
}
END_TEST

START_TEST(output_that_cannot_open_applies_nothing)
{
	capture_streams();
	write_file("old.log", "kept\n");
	write_file("c.yaml",
		   "disable: true\noutputs: [{selections: gc}, {file: old.log}, {file: no/b}]\n");
	ck_assert_int_eq(tgp_yaml_try_load("c.yaml", &refusal), -ENOENT);
	assert_contains(refusal.reason, "c.yaml: outputs[2].file: 'no/b': ");
	log_all();
	ck_assert_str_eq(captured_stdout(), "");
	ck_assert_str_eq(captured_stderr(), "");
	ck_assert_str_eq(read_file("old.log"), "kept\n");
}
END_TEST

START_TEST(unknown_tag_is_blamed_on_its_selection)
{
	ck_assert_int_eq(tgp_init(NULL, NULL, TGP_STRICT), 0);
	write_file("c.yaml", "outputs: [{file: a, selections: [gc, Nosuch=debug]}]\n");
	ck_assert_int_eq(tgp_yaml_try_load("c.yaml", &refusal), -EINVAL);
	assert_contains(refusal.reason, "c.yaml: outputs[0].selections: 'Nosuch=debug': ");
}
END_TEST

START_TEST(missing_file_is_an_error)
{
	ck_assert_int_eq(tgp_yaml_try_load("none.yaml", NULL), -ENOENT);
	ck_assert_int_eq(tgp_yaml_try_load(NULL, &refusal), -EINVAL);
	ck_assert_int_eq(tgp_yaml_try_load("/dev/zero", &refusal), -EFBIG);
	ck_assert_int_eq(tgp_yaml_reload(), 0);
}
END_TEST

START_TEST(closed_stderr_raises_no_signal)
{
	int ends[2];

	ck_assert_int_eq(pipe(ends), 0);
	close(ends[0]);
	dup2(ends[1], STDERR_FILENO);
	ck_assert_int_eq(tgp_yaml_load("none.yaml"), -ENOENT);
}
END_TEST

START_TEST(reload_replaces_the_options_after_a_chdir)
{
	capture_streams();
	write_file("c.yaml", ON_STDOUT("gc"));
	ck_assert_int_eq(tgp_log_configure("@c.yaml"), 0);
	log_all();
	write_file("c.yaml", ON_STDOUT("os"));
	ck_assert_int_eq(mkdir("other", 0700), 0);
	ck_assert_int_eq(chdir("other"), 0);
	ck_assert_int_eq(tgp_yaml_reload(), 0);
	ck_assert_int_eq(chdir(".."), 0);
	log_all();
	load(".//c.yaml", "");
	log_all();
	ck_assert_str_eq(captured_stdout(), "gc\nos\n");
}
END_TEST

START_TEST(reload_keeps_writing_to_the_same_file)
{
	load("c.yaml", "outputs: [{file: a.log, selections: gc, decorators: none}]\n");
	log_all();
	ck_assert_int_eq(mkdir("other", 0700), 0);
	ck_assert_int_eq(chdir("other"), 0);
	ck_assert_int_eq(tgp_yaml_reload(), 0);
	log_all();
	ck_assert_str_eq(read_file("../a.log"), "gc\ngc\n");
	ck_assert_int_ne(access("../a.log.0", F_OK), 0);
}
END_TEST

START_TEST(reload_follows_a_link_anew)
{
	capture_streams();
	write_file("two.yaml", ON_STDOUT("os"));
	ck_assert_int_eq(symlink("one.yaml", "c.yaml"), 0);
	load("c.yaml", ON_STDOUT("gc"));
	ck_assert_int_eq(unlink("c.yaml"), 0);
	ck_assert_int_eq(symlink("two.yaml", "c.yaml"), 0);
	ck_assert_int_eq(tgp_yaml_reload(), 0);
	log_all();
	ck_assert_str_eq(captured_stdout(), "os\n");
}
END_TEST

START_TEST(broken_file_keeps_its_options_and_spares_the_others)
{
	capture_streams();
	load("one.yaml", ON_STDOUT("gc"));
	load("two.yaml", "");
	write_file("one.yaml", "async: maybe\n");
	write_file("two.yaml", ON_STDOUT("os"));
	ck_assert_int_eq(tgp_yaml_try_reload(&refusal), -EINVAL);
	assert_contains(refusal.reason, "/one.yaml: async: 'maybe'");
	log_all();
	ck_assert_str_eq(captured_stdout(), "gc\nos\n");
}
END_TEST

enum {
	ROUNDS = 50
};

static void *load_and_log(void *failures)
{
	for (int i = 0; i < ROUNDS; i++) {
		*(int *)failures += tgp_yaml_load("c.yaml") != 0 || tgp_yaml_reload() != 0;
		log_all();
	}
	return NULL;
}

START_TEST(threads_reload_and_lose_no_line)
{
	int failures[2] = { 0 };
	pthread_t other;

	write_file("c.yaml", "outputs: [{file: a.log, selections: gc, decorators: none}]\n");
	ck_assert_int_eq(pthread_create(&other, NULL, load_and_log, &failures[0]), 0);
	load_and_log(&failures[1]);
	ck_assert_int_eq(pthread_join(other, NULL), 0);
	ck_assert_int_eq(failures[0] + failures[1], 0);
	ck_assert_uint_eq(count_occurrences(read_file("a.log"), "gc\n"), (size_t)2 * ROUNDS);
}
END_TEST

START_TEST(restored_file_is_continued)
{
	struct tgp_log_description *description;

	ck_assert_int_eq(tgp_log_configure(_i ? "gc:a.log:none" : "gc:a.log:none:filecount=0"), 0);
	log_all();
	load("c.yaml", "disable: true\n");
	log_all();
	write_file("c.yaml", "");
	ck_assert_int_eq(tgp_yaml_reload(), 0);
	log_all();
	ck_assert_str_eq(read_file("a.log"), "gc\ngc\n");
	ck_assert_int_eq(tgp_log_describe(&description), 0);
	assert_lacks(description->text, "append");
	tgp_log_description_free(description);
}
END_TEST

START_TEST(loading_again_overrules_later_options_and_reloading_does_not)
{
	capture_streams();
	load("c.yaml", ON_STDOUT("gc"));
	ck_assert_int_eq(tgp_log_configure("disable"), 0);
	ck_assert_int_eq(tgp_yaml_reload(), 0);
	log_all();
	ck_assert_str_eq(captured_stdout(), "");
	ck_assert_int_eq(tgp_yaml_load("c.yaml"), 0);
	log_all();
	ck_assert_str_eq(captured_stdout(), "gc\n");
}
END_TEST

START_TEST(outputs_that_are_all_commented_out_are_none)
{
	capture_streams();
	load("c.yaml", ON_STDOUT("gc"));
	load("c.yaml", "outputs:\n#  - selections: gc\nversion: 1\n");
	log_all();
	ck_assert_str_eq(captured_stdout(), "");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, file_name_may_have_any_sign);
	tcase_add_test(tests, example_loads);
	tcase_add_test(tests, bad_value_applies_nothing);
	tcase_add_test(tests, output_that_cannot_open_applies_nothing);
	tcase_add_test(tests, unknown_tag_is_blamed_on_its_selection);
	tcase_add_test(tests, missing_file_is_an_error);
	tcase_add_test(tests, closed_stderr_raises_no_signal);
	tcase_add_test(tests, reload_replaces_the_options_after_a_chdir);
	tcase_add_test(tests, reload_keeps_writing_to_the_same_file);
	tcase_add_test(tests, reload_follows_a_link_anew);
	tcase_add_test(tests, broken_file_keeps_its_options_and_spares_the_others);
	tcase_add_test(tests, threads_reload_and_lose_no_line);
	tcase_add_loop_test(tests, restored_file_is_continued, 0, 2);
	tcase_add_test(tests, loading_again_overrules_later_options_and_reloading_does_not);
	tcase_add_test(tests, outputs_that_are_all_commented_out_are_none);
}
