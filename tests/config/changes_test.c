/* Options that apply together, replace each other, and come back as a description. */
#include "../support/own_counters.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const tag_sets[] = { "gc", "gc+heap", "gc+heap+exit",
					"os", "os+cpu",	 "class+load" };

static struct tgp_refusal refusal = { .size = sizeof(refusal) };

#define apply(source, ...) \
	tgp_options_apply((const char *[]){ __VA_ARGS__ }, \
			  LENGTH(((const char *[]){ __VA_ARGS__ })), source, TGP_KEEP_PLACE, \
			  &refusal)

static void register_tag_sets(void)
{
	for (size_t i = 0; i < LENGTH(tag_sets); i++)
		ck_assert_int_eq(tgp_tagset_register(tag_sets[i], NULL, NULL), 0);
}

static const struct tgp_log_description *describe(void)
{
	static struct tgp_log_description *latest;

	tgp_log_description_free(latest);
	ck_assert_int_eq(tgp_log_describe(&latest), 0);
	return latest;
}

static int level_of(const char *tags, size_t output)
{
	struct tgp_tagset *tagset = NULL;

	tgp_tagset_register(tags, NULL, &tagset);
	return tgp_tagset_level(tagset, output);
}

/* The meaning of the configuration, whichever selections spell it. */
static char *state(void)
{
	const struct tgp_log_description *description = describe();
	char *text = format_text("async %d\n", (int)description->async_mode);

	for (size_t i = 0; i < description->output_count; i++) {
		const struct tgp_output_description *output = description->outputs[i];
		char levels[LENGTH(tag_sets) + 1] = "";

		for (size_t t = 0; t < LENGTH(tag_sets); t++)
			levels[t] = (char)('0' + level_of(tag_sets[t], i) / 10);
		text = format_text("%s%s %s %s %s\n", text, output->name, output->decorators,
				   output->options, levels);
	}
	return text;
}

START_TEST(description_is_text_and_data)
{
	register_tag_sets();
	ck_assert_int_eq(apply(NULL, "-Xlog:os:stderr"), 0);
	ck_assert_int_eq(tgp_init(NULL, NULL, 0), 0);
	ck_assert_int_eq(tgp_log_configure("gc*=debug:b:time:filecount=2,filesize=1m"), 0);

	const struct tgp_log_description *description = describe();

	ck_assert_str_eq(description->text,
			 "Log output configuration:\n"
			 " #0: stdout all=warning uptime,level,tags foldmultilines=false\n"
			 " #1: stderr all=off,os=info uptime,level,tags foldmultilines=false\n"
			 " #2: file=b all=off,gc*=debug time "
			 "foldmultilines=false,filecount=2,filesize=1024K (reconfigured)\n");
	ck_assert_uint_eq(description->output_count, 3);
	ck_assert_str_eq(description->outputs[2]->selections, "all=off,gc*=debug");
	ck_assert(description->outputs[2]->reconfigured && !description->outputs[1]->reconfigured);
	ck_assert_int_eq(level_of("heap+gc", 2), TGP_LEVEL_DEBUG);
	ck_assert_int_eq(level_of("gc", 0), TGP_LEVEL_WARNING);
	ck_assert_int_eq(level_of("gc", 3), -EINVAL);
}
END_TEST

static const char *const refused[][2] = {
	{ "-Xlog:gc=loud", "Invalid level 'loud'" },
	{ "-Xlog:gc:new.log::filesize=10ms", "filesize" },
	{ "-Xlog:gc:new.log::filesize=10MB",
	  "] A size is a whole number with no suffix or one of k," },
	{ "-Xlog:gc:missing/new.log", "No such file" },
	{ "-Xlog:gc:#9", "Invalid output index" },
	{ "-Xlog:gc::::x", "Excess" },
	{ "-Xlog:help", "can not be used here" },
	{ "-Xlog:@other.yaml", "can not be used here" },
	{ "-Xperf:logdir=missing", "directory that exists" },
	{ "verbose", "starts with -Xlog" },
};

START_TEST(one_bad_option_changes_nothing)
{
	register_tag_sets();
	write_file("kept.log", "precious\n");
	capture_streams();

	char *before = state();

	ck_assert_int_lt(apply("file", "-Xlog:disable", "-Xperf:off",
			       "-Xlog:os:kept.log::filecount=0", "-Xlog:os:fresh.log",
			       refused[_i][0], "-Xlog:gc"),
			 0);
	ck_assert_uint_eq(refusal.index, 4);
	assert_contains(refusal.reason, refused[_i][1]);
	ck_assert_str_eq(state(), before);
	ck_assert_str_eq(read_file("kept.log"), "precious\n");
	ck_assert_int_eq(access("fresh.log", F_OK), -1);
	ck_assert_int_eq(tgp_sharing_status(), 0);
	ck_assert_str_eq(captured_stderr(), "");
}
END_TEST

START_TEST(checking_touches_nothing)
{
	ck_assert_int_eq(tgp_option_check("-Xlog:unheard_of:a.log:pid:filecount=1", &refusal), 0);
	ck_assert_int_eq(access("a.log", F_OK), -1);
	ck_assert_int_eq(tgp_option_check("-Xperf:logdir=\"a,b\",depth=3", NULL), 0);
	ck_assert_int_eq(tgp_option_check("-Xlog:gc::pdi", &refusal), -EINVAL);
	ck_assert_str_eq(refusal.reason, "Invalid decorator 'pdi'.");
	ck_assert_int_eq(tgp_option_check(NULL, NULL), -EINVAL);
}
END_TEST

START_TEST(reload_replaces_only_its_own_options)
{
	register_tag_sets();
	ck_assert_int_eq(tgp_log_configure("class+load"), 0);
	ck_assert_int_eq(
		apply("file", "-Xlog:gc,os", "-Xlog:gc:stays.log:none", "-Xlog:gc:goes.log"), 0);
	ck_assert_int_eq(tgp_log_configure("os=trace"), 0);
	ck_assert_int_eq(tgp_log_configure("os:#2:none"), 0);
	ck_assert_int_eq(tgp_log_configure("os:mine.log"), 0);
	capture_streams();
	tgp_info("gc", "before");
	ck_assert_int_eq(apply("file", "-Xlog:gc+heap:new.log", "-Xlog:os=error",
			       "-Xlog:gc:./stays.log:none:filesize=1g"),
			 0);
	tgp_info("gc", "after");
	tgp_info("os", "mine");
	ck_assert_str_eq(read_file("stays.log"), "before\nafter\nmine\n");
	ck_assert_int_eq(access("stays.log.0", F_OK), -1);
	assert_contains(describe()->text, "filesize=1024M");
	assert_lacks(describe()->text, "goes.log");
	assert_contains(read_file("mine.log"), "mine");
	assert_lacks(captured_stdout(), "after");
	ck_assert_int_eq(level_of("class+load", 0), TGP_LEVEL_INFO);
	ck_assert_int_eq(level_of("os", 0), TGP_LEVEL_TRACE);
}
END_TEST

START_TEST(emptied_source_gives_the_defaults_back)
{
	register_tag_sets();

	char *defaults = state();

	capture_streams();
	ck_assert_int_eq(
		apply("file", "-Xlog:disable", "-Xlog:async", "-Xlog:all::pid:foldmultilines=true"),
		0);
	ck_assert_int_eq(tgp_options_apply(NULL, 0, "file", 0, NULL), 0);
	ck_assert_str_eq(state(), defaults);
	tgp_warning("gc", "still heard");
	assert_contains(captured_stderr(), "still heard");
}
END_TEST

START_TEST(repeated_options_never_fill_the_journal)
{
	register_tag_sets();
	ck_assert_int_eq(apply("file", "-Xlog:os"), 0);
	for (int i = 0; i < 12000; i++)
		if (tgp_log_configure(i % 2 ? "gc=debug" : "gc=error") != 0)
			ck_abort_msg("refused in round %d", i);
	ck_assert_int_eq(apply("file", "-Xlog:gc=trace"), 0);
	ck_assert_int_eq(level_of("gc", 0), TGP_LEVEL_DEBUG);
}
END_TEST

#define LINES 20000

static bool logged_all;

static void *log_lines(void *unused)
{
	for (int i = 0; i < LINES; i++)
		tgp_info("gc", "line");
	__atomic_store_n(&logged_all, true, __ATOMIC_RELAXED);
	return unused;
}

START_TEST(reloading_loses_no_line)
{
	pthread_t thread;

	register_tag_sets();
	ck_assert_int_eq(apply("file", "-Xlog:gc:a.log:none"), 0);
	pthread_create(&thread, NULL, log_lines, NULL);
	for (int i = 0; !__atomic_load_n(&logged_all, __ATOMIC_RELAXED); i++)
		ck_assert_int_eq(
			apply("file", "-Xlog:disable",
			      i % 2 ? "-Xlog:gc*:a.log:none:buffer=4k" : "-Xlog:all:a.log:none"),
			0);
	pthread_join(thread, NULL);
	tgp_log_configure("disable");
	ck_assert_uint_eq(count_occurrences(read_file("a.log"), "line\n"), LINES);
}
END_TEST

START_TEST(rotation_on_request_counts_the_files)
{
	register_tag_sets();
	ck_assert_int_eq(apply(NULL, "-Xlog:gc:a.log:none", "-Xlog:gc:b.log:none:filecount=0"), 0);
	tgp_info("gc", "old");
	ck_assert_int_eq(tgp_log_rotate(), 1);
	tgp_info("gc", "new");
	ck_assert_str_eq(read_file("a.log.0"), "old\n");
	ck_assert_str_eq(read_file("a.log"), "new\n");
	ck_assert_str_eq(read_file("b.log"), "old\nnew\n");
}
END_TEST

START_TEST(file_option_names_the_missing_library)
{
	capture_streams();
	ck_assert_int_eq(tgp_log_configure("@tagperf.yaml"), -ENOTSUP);
	assert_contains(captured_stderr(), "does not link libtagperf-yaml");
}
END_TEST

static unsigned int seed;

#define pick(...) \
	((const char *[]){ \
		__VA_ARGS__ })[(size_t)rand_r(&seed) % LENGTH(((const char *[]){ __VA_ARGS__ }))]

static char *random_option(void)
{
	char *selections = format_text("%s", "");

	if (rand_r(&seed) % 12 == 0)
		return format_text("%s", pick("disable", "async", "async:stall"));
	for (int count = 1 + rand_r(&seed) % 4; count > 0; count--)
		selections = format_text(
			"%s%s%s%s", selections, *selections ? "," : "",
			pick("all", "gc", "GC*", "heap+gc", "heap*", "exit+gc*", "os*", "os",
			     "load*"),
			pick("", "=off", "=off", "=error", "=Warning", "=debug", "=trace"));

	int is_file = rand_r(&seed) % 2;

	return format_text(
		"%s:%s:%s:%s", selections,
		is_file ? pick("a", "./a", "file=b=c", "\"d:e\"", "\"stdout\"", "f g", "file=#1")
			: pick("", "stdout", "stderr", "#1"),
		pick("", "none", "pid,u", "time,level,tags", "TID"),
		is_file ? pick("", "filecount=0", "filesize=1025,filecount=7",
			       "filesize=3g,append=true", "buffer=8k,format=json")
			: pick("", "foldmultilines=true", "color=never", "format=json"));
}

static void print_state_and_options(void)
{
	capture_streams();
	for (int count = rand_r(&seed) % 9; count > 0; count--)
		ck_assert_int_eq(tgp_log_configure(random_option()), 0);
	write_file("first.txt", state());

	const struct tgp_log_description *description = describe();
	FILE *options = fopen("options.txt", "w");

	for (size_t i = 0; i < description->option_count; i++)
		fprintf(options, "%s\n", description->options[i]);
	fclose(options);
	tgp_log_configure("disable");
}

static bool all_at_once;

static void print_state_from_options(void)
{
	const char *options[64];
	size_t count = 0;

	capture_streams();
	for (char *rest = read_file("options.txt"); *rest;)
		options[count++] = strsep(&rest, "\n");
	for (size_t i = 0; i < count && !all_at_once; i++)
		ck_assert_int_eq(tgp_log_configure(options[i] + strlen("-Xlog:")), 0);
	if (all_at_once)
		ck_assert_int_eq(tgp_options_apply(options, count, "description", 0, NULL), 0);
	write_file("second.txt", state());
	tgp_log_configure("disable");
}

START_TEST(applying_a_description_gives_the_same_state)
{
	register_tag_sets();
	for (unsigned int round = 0; round < 150; round++) {
		seed = round;
		all_at_once = round % 2;
		ck_assert_int_eq(run_function(print_state_and_options).status, 0);
		ck_assert_int_eq(run_function(print_state_from_options).status, 0);
		ck_assert_msg(strcmp(read_file("first.txt"), read_file("second.txt")) == 0,
			      "seed %u:\n%s\nthen\n%s\nfrom\n%s", round, read_file("first.txt"),
			      read_file("second.txt"), read_file("options.txt"));
	}
}
END_TEST

static const struct {
	const char *on, *off;
	unsigned int flags;
} closings[] = { { "gc", "gc=off", 0 }, { "os*", "os=off,os+cpu=off", TGP_STRICT } };

START_TEST(closed_file_is_left_alone_by_later_changes)
{
	register_tag_sets();
	ck_assert_int_eq(tgp_init(NULL, NULL, closings[_i].flags), 0);
	ck_assert_int_eq(apply("file", "-Xlog:os"), 0);
	ck_assert_int_eq(tgp_log_configure(format_text("%s:old.log", closings[_i].on)), 0);
	ck_assert_int_eq(tgp_log_configure(format_text("%s:old.log", closings[_i].off)), 0);
	ck_assert_int_eq(unlink("old.log"), 0);
	ck_assert_int_eq(apply("file", "-Xlog:os"), 0);
	ck_assert_int_eq(access("old.log", F_OK), -1);
}
END_TEST

static const struct {
	const char *first, *second;
	bool stays_on;
} overrulings[] = {
	{ "gc", "GC=off", false },	    { "gc+heap,os", "os=off,heap+gc=off", false },
	{ "gc+heap*", "heap*=off", false }, { "gc,os", "gc=off", true },
	{ "gc*", "gc=off", true },	    { "gc", "gc+heap*=off", true },
	{ "all", "gc*=off", true },	    { "gc", "gc=off,gc", true },
};

START_TEST(file_is_opened_only_if_something_stays_on)
{
	register_tag_sets();
	ck_assert_int_eq(apply(NULL, format_text("-Xlog:%s:a.log", overrulings[_i].first),
			       format_text("-Xlog:%s:a.log", overrulings[_i].second)),
			 0);
	ck_assert_int_eq(access("a.log", F_OK) == 0, overrulings[_i].stays_on);
}
END_TEST

START_TEST(output_option_leaves_the_others_as_they_were)
{
	register_tag_sets();
	ck_assert_int_eq(tgp_log_configure("gc:a.log::format=json,filecount=0"), 0);

	char *before = state();

	ck_assert_int_eq(apply("file", "-Xlog:gc:a.log::buffer=4k"), 0);
	assert_contains(describe()->text, "filecount=0,filesize=20480K,buffer=4096,format=json");
	ck_assert_int_eq(apply("file", "-Xlog:gc:a.log"), 0);
	ck_assert_str_eq(state(), before);
}
END_TEST

static bool moved_enough;

static void *watch_for_off(void *tagset)
{
	while (!__atomic_load_n(&moved_enough, __ATOMIC_RELAXED))
		if (!tgp_tagset_enabled(tagset, TGP_LEVEL_INFO))
			return tagset;
	return NULL;
}

START_TEST(tag_set_that_moves_is_never_off)
{
	struct tgp_tagset *gc;
	pthread_t thread;
	void *found_off;

	register_tag_sets();
	ck_assert_int_eq(tgp_tagset_register("gc", NULL, &gc), 0);
	ck_assert_int_eq(apply("file", "-Xlog:gc:stdout"), 0);
	pthread_create(&thread, NULL, watch_for_off, gc);
	for (int i = 0; i < 2000; i++)
		ck_assert_int_eq(apply("file", i % 2 ? "-Xlog:gc:stdout" : "-Xlog:gc:stderr"), 0);
	__atomic_store_n(&moved_enough, true, __ATOMIC_RELAXED);
	pthread_join(thread, &found_off);
	ck_assert_ptr_null(found_off);
}
END_TEST

static const char *const spellings[][2] = {
	{ "a.log", "./a.log" },
	{ "real/a.log", "link/a.log" },
	{ "real/new/a.log", "link//new/./a.log" },
	{ "old.log", "alias.log" },
};

START_TEST(two_spellings_in_one_change_are_one_output)
{
	register_tag_sets();
	ck_assert_int_eq(mkdir("real", 0700), 0);
	ck_assert_int_eq(symlink("real", "link"), 0);
	write_file("old.log", "");
	ck_assert_int_eq(symlink("old.log", "alias.log"), 0);
	ck_assert_int_eq(
		apply(NULL,
		      format_text("-Xlog:gc:%s:none:mkdirs=true,filecount=0", spellings[_i][0]),
		      format_text("-Xlog:os:%s:none", spellings[_i][1])),
		0);
	tgp_info("gc", "gc");
	tgp_info("os", "os");
	ck_assert_uint_eq(describe()->output_count, 3);
	ck_assert_str_eq(read_file(spellings[_i][0]), "gc\nos\n");
}
END_TEST

START_TEST(moved_file_stays_one_output)
{
	char *absolute = format_text("-Xlog:os:%s/a.log", getcwd(format_text("%999s", ""), 999));

	register_tag_sets();
	ck_assert_int_eq(tgp_log_configure("gc:a.log"), 0);
	ck_assert_int_eq(apply("file", absolute), 0);
	ck_assert_int_eq(rename("a.log", "moved.log"), 0);
	ck_assert_int_eq(apply("file", absolute), 0);
	ck_assert_uint_eq(describe()->output_count, 3);
}
END_TEST

START_TEST(unknown_flags_are_refused)
{
	ck_assert_int_eq(tgp_options_apply((const char *[]){ "-Xlog:gc:a.log" }, 1, NULL,
					   TGP_STRICT, &refusal),
			 -EINVAL);
	ck_assert_uint_eq(refusal.index, 1);
	ck_assert_str_eq(refusal.reason, "Unknown flags 0x1.");
	ck_assert_int_eq(access("a.log", F_OK), -1);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, description_is_text_and_data);
	tcase_add_loop_test(tests, one_bad_option_changes_nothing, 0, LENGTH(refused));
	tcase_add_test(tests, checking_touches_nothing);
	tcase_add_test(tests, reload_replaces_only_its_own_options);
	tcase_add_test(tests, emptied_source_gives_the_defaults_back);
	tcase_add_test(tests, repeated_options_never_fill_the_journal);
	tcase_add_test(tests, reloading_loses_no_line);
	tcase_add_test(tests, rotation_on_request_counts_the_files);
	tcase_add_test(tests, file_option_names_the_missing_library);
	tcase_add_test(tests, applying_a_description_gives_the_same_state);
	tcase_add_loop_test(tests, closed_file_is_left_alone_by_later_changes, 0, LENGTH(closings));
	tcase_add_loop_test(tests, file_is_opened_only_if_something_stays_on, 0,
			    LENGTH(overrulings));
	tcase_add_test(tests, output_option_leaves_the_others_as_they_were);
	tcase_add_test(tests, tag_set_that_moves_is_never_off);
	tcase_add_loop_test(tests, two_spellings_in_one_change_are_one_output, 0,
			    LENGTH(spellings));
	tcase_add_test(tests, moved_file_stays_one_output);
	tcase_add_test(tests, unknown_flags_are_refused);
}
