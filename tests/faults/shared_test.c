/* A directory that others can put things in. */
#include "helpers.h"
#include <sys/inotify.h>

#define RANDOM "0123456789abcdef"

/* Each has a name of ours, is old enough to be swept, and is no region. */
static void plant_decoys(void)
{
	kill_and_finish(start(WRITER, "-Xperf:dir=elsewhere"));
	shell("r=%s; mkdir -m 1777 d; cp elsewhere/* original; cd d\n"
	      "for p in '' .tagperf-; do\n"
	      "	ln -s ../missing ${p}1-$r; ln -s /dev/null ${p}2-$r\n"
	      "	ln -s ../elsewhere ${p}3-$r; mkfifo ${p}4-$r; mkdir ${p}5-$r\n"
	      "done\n"
	      "ln -s ../elsewhere/* .tagperf-6-$r; touch -h -d yesterday * .t*",
	      RANDOM);
}

START_TEST(writer_reader_and_gc_pass_over_links_and_fifos)
{
	char event[sizeof(struct inotify_event) + 256];
	int watch = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);

	capture_streams();
	plant_decoys();
	ck_assert_int_ge(inotify_add_watch(watch, "d/4-" RANDOM, IN_OPEN), 0);

	const char *before = shell("ls -A d");
	struct child writer = start(WRITER, "-Xperf:dir=d");

	ck_assert_str_eq(shell("stat -c %%a d/%d-*", (int)writer.pid), "600\n");
	ck_assert_str_eq(hits_of("d"), "hits=7\n");
	kill_and_finish(writer);
	ck_assert_uint_eq(count_occurrences(output_of(counterstat("--gc", "-v", "d")), "\n"), 1);
	ck_assert_str_eq(shell("ls -A d; cmp original elsewhere/*"), before);
	ck_assert_msg(read(watch, event, sizeof(event)) < 0, "the FIFO was opened");
}
END_TEST

START_TEST(link_to_a_dead_region_is_read_but_neither_marked_nor_collected)
{
	capture_streams();
	kill_and_finish(start(WRITER, "-Xperf:dir=elsewhere"));
	shell("mkdir d; cp elsewhere/* original; cd d; ln -s ../elsewhere/* .");
	shell("'%s' -Xperf:dir=d </dev/null; '%s' --gc d; cmp original elsewhere/*", WRITER,
	      COUNTERSTAT);
	ck_assert_str_eq(hits_of("d"), "hits=7\n");
}
END_TEST

START_TEST(link_of_another_user_is_followed_only_to_their_own_file)
{
	if (!has_other_users())
		return;
	shell("'%s' -Xperf:save=private </dev/null; mkdir -m 1777 d; ln -s ../private d/link",
	      WRITER);
	ck_assert_int_eq(lchown("d/link", NOBODY, NOBODY), 0);
	assert_lacks(counterstat("-snap", "d").out, "hits");
	ck_assert_int_eq(chown("private", NOBODY, NOBODY), 0);
	ck_assert_str_eq(hits_of("d"), "hits=7\n");
}
END_TEST

static const struct {
	const char *commands;
	const char *cause;
} refused_directories[] = {
	{ "mkfifo d", "Not a directory" },
	{ "ln -s missing d", "it is a symbolic link" },
	{ "chmod 1777 .; mkdir -m 777 d; chown 65534 d", "it belongs to another user" },
};

START_TEST(untrusted_directory_is_refused_and_the_pid_still_works)
{
	if (!has_other_users())
		return;
	capture_streams();
	shell("%s", refused_directories[_i].commands);

	struct child writer = start(WRITER, "-Xperf:dir=d");

	assert_contains(captured_stderr(), refused_directories[_i].cause);
	ck_assert_uint_eq(count_files("d/*") + count_files("missing"), 0);
	ck_assert_str_eq(hits_of(pid_of(writer)), "hits=7\n");
	ck_assert_int_eq(child_finish(&writer), 0);
}
END_TEST

/* Root without its capabilities is bound by modes like anybody, and can still reach the build. */
#define AS_A_USER "setpriv", "--bounding-set=-all", "--inh-caps=-all"

START_TEST(other_users_files_are_named_and_left_alone)
{
	if (!has_other_users() || !or_skip(run(AS_A_USER, "test", "!", "-w", "trial").status == 0,
					   "capabilities cannot be dropped"))
		return;
	capture_streams();
	shell("mkdir -m 1777 d");
	kill_and_finish(start(WRITER, "-Xperf:dir=d"));

	const char *theirs = first_file("d/*");

	shell("cp %s original; touch -d yesterday d/*; chown %d d/*", theirs, NOBODY);

	struct child writer = start(AS_A_USER, WRITER, "-Xperf:dir=d");
	struct outcome sum = run(AS_A_USER, COUNTERSTAT, "--sum", "--json", "d");

	ck_assert_int_eq(sum.status, 1);
	assert_matches(sum.out, "\"value\": 7}.*unread_targets");
	assert_contains(sum.err, format_text("%s: Permission denied", theirs));
	kill_and_finish(writer);

	struct outcome collected = run(AS_A_USER, COUNTERSTAT, "--gc", "d");

	ck_assert_int_eq(collected.status, 1);
	assert_contains(collected.err, format_text("%s: Permission denied", basename(theirs)));
	ck_assert_uint_eq(count_files("d/*"), 1);
	shell("cmp original %s", theirs);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, writer_reader_and_gc_pass_over_links_and_fifos);
	tcase_add_test(tests, link_to_a_dead_region_is_read_but_neither_marked_nor_collected);
	tcase_add_test(tests, link_of_another_user_is_followed_only_to_their_own_file);
	tcase_add_loop_test(tests, untrusted_directory_is_refused_and_the_pid_still_works, 0,
			    LENGTH(refused_directories));
	tcase_add_test(tests, other_users_files_are_named_and_left_alone);
}
