/* SIGKILL at random moments. The sleeps choose the moment, and no outcome depends on them. */
#include "helpers.h"
#include <sys/inotify.h>

#define TAGPERF build_path("tagperf")
#define GROWN_NAMES 3001

static unsigned int seed = 1;

/* Short delays are as likely as long ones. */
static void sleep_below(unsigned int bits_of_us)
{
	unsigned int bits = (unsigned int)rand_r(&seed) % (bits_of_us + 1);

	if (bits)
		usleep((unsigned int)rand_r(&seed) % (1U << bits));
}

static void grow_for_ever(void)
{
	static const char *const option = "-Xperf:dir=d";

	tgp_options_apply(&option, 1, NULL, 0, NULL);
	for (unsigned int i = 0; i < 20000; i++) {
		struct tgp_counter *counter = NULL;
		struct tgp_timer *timer = NULL;
		char name[16];

		snprintf(name, sizeof(name), "n%06u.a", i);
		tgp_counter_register(name, TGP_UNIT_NONE, NULL, &counter);
		tgp_counter_add(counter, i + 1);
		snprintf(name, sizeof(name), "n%06u.b", i);
		tgp_timer_register(name, NULL, &timer);
		tgp_scope_end(tgp_scope_begin(timer, name));
	}
	pause();
}

/* It is a prefix of what the writer does, and only the last name may still lack its value. */
static void assert_whole_prefix(const char *path)
{
	struct tgp_reader *reader;
	char name[32];

	ck_assert_msg(tgp_reader_open(path, 0, &reader) == 0, "%s", tgp_reader_error());

	const struct tgp_snapshot *snapshot = sample(reader);

	ck_assert_int_eq(snapshot->state, TGP_STATE_KILLED);
	ck_assert_uint_eq(snapshot->loss_count, 0);
	for (size_t i = 0; i < snapshot->entry_count; i++) {
		const struct tgp_entry *entry = snapshot->entries[i];
		uint64_t value = i % 2 ? entry->times.count : entry->counter;

		snprintf(name, sizeof(name), "n%06zu.%c", i / 2, i % 2 ? 'b' : 'a');
		if (strcmp(entry->name, name) != 0 || entry->times.total_ns > snapshot->uptime_ns ||
		    (value != (i % 2 ? 1 : i / 2 + 1) && (value || i + 1 < snapshot->entry_count)))
			ck_abort_msg("%s of %zu is wrong", entry->name, snapshot->entry_count);
	}
	tgp_reader_close(reader);
}

static void await_new_file(int watch)
{
	char event[sizeof(struct inotify_event) + 256];

	ck_assert_int_gt(read(watch, event, sizeof(event)), 0);
}

static int watch_new_files(const char *directory)
{
	int watch = inotify_init1(IN_CLOEXEC);

	ck_assert_int_ge(inotify_add_watch(watch, directory, IN_CREATE), 0);
	return watch;
}

START_TEST(killed_while_growing_leaves_right_values_and_is_swept)
{
	capture_streams();
	shell("mkdir d");

	int watch = watch_new_files("d");

	for (int round = 0; round < 40; round++) {
		struct child writer = spawn_function(grow_for_ever);

		await_new_file(watch);
		sleep_below(15);
		ck_assert_int_eq(kill_and_finish(writer), 128 + SIGKILL);

		const char *path = first_file(format_text("d/%d-*", (int)writer.pid));

		if (path)
			assert_whole_prefix(path);
	}
	ck_assert_uint_eq(count_files("d/*") + count_files("d/.t*"), 40);
	/* One start notes the deaths, and each later one removes 16. */
	shell("for i in 1 2 3 4; do find d -type f -exec touch -d yesterday {} +; '%s' -Xperf:dir=d </dev/null; done",
	      WRITER);
	ck_assert_str_eq(shell("ls -A d"), "");
}
END_TEST

/* Return: how many processes the profile has. Each is a writer that grew and then exited. */
static size_t count_whole_processes(const char *path)
{
	struct tgp_reader *reader;
	size_t count = 0;
	int rc;

	for (; (rc = tgp_reader_open(path, count, &reader)) == 0; count++) {
		ck_assert_uint_eq(sample(reader)->entry_count, GROWN_NAMES);
		ck_assert_int_eq(sample(reader)->state, TGP_STATE_EXITED);
		ck_assert_uint_eq(tgp_reader_find(reader, "n2999")->counter, 2999);
		tgp_reader_close(reader);
	}
	ck_assert_msg(rc == -ERANGE, "%s", tgp_reader_error());
	return count;
}

enum saver {
	AT_EXIT,
	RECORD,
	APPEND
};

static struct child start_saver(enum saver saver)
{
	if (saver == AT_EXIT)
		return start(WRITER, "-Xperf:save=d/profile", "grow");
	return start(TAGPERF, "record", saver == APPEND ? "--append" : "-q", "--no-timeline", "-o",
		     "d/profile", WRITER, "grow");
}

/* Half of the kills are aimed at the short time for which there is a draft. */
static void kill_while_it_saves(enum saver saver, bool is_aimed)
{
	struct child child = start_saver(saver);
	int watch = watch_new_files("d");

	child.in = freopen("/dev/null", "w", child.in);
	if (is_aimed)
		await_new_file(watch);
	sleep_below(is_aimed ? 5 : 15);
	kill_and_finish(child);
	close(watch);
}

START_TEST(killed_while_saving_leaves_the_old_profile_or_the_new)
{
	enum saver saver = (enum saver)_i;

	capture_streams();
	shell("mkdir d");

	struct child first = start_saver(saver);

	ck_assert_int_eq(child_finish(&first), 0);
	for (size_t round = 0, count = 1; round < 12; round++) {
		shell("cp d/profile old");
		kill_while_it_saves(saver, round % 2);
		if (saver == APPEND && run("cmp", "d/profile", "old").status != 0)
			count++;
		ck_assert_uint_eq(count_whole_processes("d/profile"), count);
		ck_assert_uint_le(count_files("d/.t*"), 1);
		ck_assert_str_eq(hits_of("d"), format_text("hits=%zu\n", 7 * count));
	}

	struct child last = start_saver(saver);

	ck_assert_int_eq(child_finish(&last), 0);
	ck_assert_str_eq(shell("ls -A d"), "profile\n");
}
END_TEST

START_TEST(savers_in_one_folder_spare_each_others_drafts)
{
	struct child savers[4];

	shell("mkdir d; '%s' -Xperf:dir=source,keep </dev/null", WRITER);
	for (size_t i = 0; i < LENGTH(savers); i++)
		savers[i] = spawn(COUNTERSTAT, "--prometheus", "-o", format_text("d/%zu", i % 2),
				  "source", "1ms", "100");
	for (size_t i = 0; i < LENGTH(savers); i++)
		ck_assert_int_eq(child_finish(&savers[i]), 0);
	ck_assert_str_eq(shell("ls -A d"), "0\n1\n");
}
END_TEST

START_TEST(drafts_names_that_are_taken_are_left_alone)
{
	shell("echo kept >victim; d=.tagperf-$(head -c8 /proc/sys/kernel/random/boot_id);"
	      "for i in 0 1 2 3 4 5 6 7 8 9 a b c d; do ln -s victim $d-$i.tmp; done;"
	      "mkfifo $d-e.tmp; mkdir $d-f.tmp; '%s' -Xperf:save=profile </dev/null",
	      WRITER);
	ck_assert_str_eq(hits_of("profile"), "hits=7\n");
	ck_assert_str_eq(read_file("victim"), "kept\n");
	ck_assert_uint_eq(count_files(".t*"), 16);
}
END_TEST

/* Its writer may be alive, with a lock that this machine does not see. */
START_TEST(draft_of_another_machine_is_left_alone)
{
	shell("touch .tagperf-0.tmp .tagperf-00000000-0.tmp"
	      " .tagperf-$(head -c8 /proc/sys/kernel/random/boot_id)-0.tmp;"
	      "'%s' -Xperf:save=profile </dev/null",
	      WRITER);
	ck_assert_str_eq(hits_of("profile"), "hits=7\n");
	ck_assert_uint_eq(count_files(".t*"), 2);
	ck_assert_uint_eq(count_files(".tagperf-0.tmp") + count_files(".tagperf-00000000-0.tmp"),
			  2);
}
END_TEST

static char *folder_of(const char *path)
{
	return format_text("%.*s", (int)(strrchr(path, '/') - path), path);
}

static void record_briefly(void)
{
	shell("'%s' record -F line -o other '%s' </dev/null", TAGPERF, WRITER);
}

START_TEST(folders_of_a_recorder_last_as_long_as_it_lives)
{
	struct child recorder = spawn(TAGPERF, "record", "-F", "line", WRITER, "tell");
	const char *regions = folder_of(child_read_line(&recorder));
	const char *socket = folder_of(child_read_line(&recorder));

	paused(recorder);
	record_briefly();
	ck_assert(count_files(regions) && count_files(socket));
	kill_and_finish(recorder);
	/* Another test's recorder may be in the middle of removing them. */
	for (int i = 0; i < 10 && count_files(regions) + count_files(socket); i++)
		record_briefly();
	ck_assert_uint_eq(count_files(regions) + count_files(socket), 0);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, killed_while_growing_leaves_right_values_and_is_swept);
	tcase_add_loop_test(tests, killed_while_saving_leaves_the_old_profile_or_the_new, AT_EXIT,
			    APPEND + 1);
	tcase_add_test(tests, savers_in_one_folder_spare_each_others_drafts);
	tcase_add_test(tests, drafts_names_that_are_taken_are_left_alone);
	tcase_add_test(tests, draft_of_another_machine_is_left_alone);
	tcase_add_test(tests, folders_of_a_recorder_last_as_long_as_it_lives);
}
