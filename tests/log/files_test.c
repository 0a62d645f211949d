/* File names, archives and rotation. */
#include "helpers.h"
#include <fcntl.h>
#include <glob.h>
#include <sys/stat.h>

/* Each line is four bytes. */
static void log_numbers(int first, int last)
{
	for (int number = first; number <= last; number++)
		tgp_info("gc", "%03d", number);
}

static void write_dated_file(const char *path, time_t modified)
{
	const struct timespec times[2] = { { .tv_sec = modified }, { .tv_sec = modified } };

	write_file(path, path);
	ck_assert_int_eq(utimensat(AT_FDCWD, path, times, 0), 0);
}

START_TEST(first_of_each_placeholder_is_expanded)
{
	char host[256];
	glob_t files;

	ck_assert_int_eq(gethostname(host, sizeof(host)), 0);
	configure("gc:%hn_%p_%t_%p%%%h");
	ck_assert_int_eq(glob("*", 0, NULL, &files), 0);
	assert_matches(files.gl_pathv[0],
		       format_text("^%s_%d_[0-9]{4}(-[0-9]{2}){2}_[0-9]{2}(-[0-9]{2}){2}_%s$", host,
				   getpid(), "%p%%%h"));
	globfree(&files);
}
END_TEST

START_TEST(rotation_goes_round_the_archives_with_whole_lines)
{
	configure("gc:f:none:filecount=2,filesize=6");
	log_numbers(1, 7);
	assert_file("f.1", "003\n004\n");
	assert_file("f.0", "005\n006\n");
	assert_file("f", "007\n");
	assert_no_file("f.2");
}
END_TEST

START_TEST(archive_numbers_are_padded)
{
	configure("gc:a:none:filecount=10,filesize=1");
	configure("gc:b:none:filecount=11,filesize=1");
	configure("gc:c:none:filecount=101,filesize=1");
	log_numbers(1, 1);
	assert_file("a.0", "001\n");
	assert_file("b.00", "001\n");
	assert_file("c.000", "001\n");
}
END_TEST

START_TEST(existing_file_goes_to_the_lowest_unused_archive)
{
	write_file("f", "previous");
	write_file("f.0", "older");
	configure("gc:f:none:filesize=0");
	log_numbers(1, 2);
	assert_file("f.0", "older");
	assert_file("f.1", "previous");
	assert_file("f", "001\n002\n");
}
END_TEST

START_TEST(existing_file_replaces_the_oldest_archive)
{
	write_file("f", "previous");
	write_dated_file("f.0", 3000);
	write_dated_file("f.1", 1000);
	write_dated_file("f.2", 2000);
	configure("gc:f:none:filecount=3,filesize=4");
	log_numbers(1, 1);
	assert_file("f.0", "f.0");
	assert_file("f.1", "previous");
	assert_file("f.2", "001\n");
}
END_TEST

START_TEST(first_rotation_spares_the_newest_archive)
{
	write_dated_file("f.0", 2000);
	write_dated_file("f.1", 1000);
	configure("gc:f:none:filecount=2,filesize=4");
	log_numbers(1, 1);
	assert_file("f.0", "f.0");
	assert_file("f.1", "001\n");
}
END_TEST

START_TEST(no_archives_means_truncating_and_no_rotation)
{
	write_file("f", "previous");
	configure("gc:f:none:filecount=0,filesize=1");
	log_numbers(1, 2);
	assert_file("f", "001\n002\n");
	assert_no_file("f.0");
}
END_TEST

START_TEST(two_spellings_of_a_path_are_one_output)
{
	configure("gc:f:none");
	log_numbers(1, 1);
	configure("os:./f:none");
	tgp_info("os", "os");
	log_numbers(2, 2);
	assert_file("f", "001\nos\n002\n");
	assert_no_file("f.0");
}
END_TEST

START_TEST(redirected_stream_is_neither_archived_nor_truncated)
{
	capture_streams();
	ck_assert_int_eq(write(STDOUT_FILENO, "host\n", 5), 5);
	configure("gc:stdout.txt:none:filesize=1");
	log_numbers(1, 1);
	ck_assert_str_eq(captured_stdout(), "host\n001\n");
}
END_TEST

START_TEST(rotation_survives_a_change_of_directory)
{
	configure("gc:f:none:filesize=4");
	ck_assert_int_eq(mkdir("elsewhere", 0700), 0);
	ck_assert_int_eq(chdir("elsewhere"), 0);
	log_numbers(1, 2);
	assert_file("../f.1", "002\n");
	assert_no_file("f");
}
END_TEST

START_TEST(file_that_replaces_ours_keeps_its_text)
{
	configure("gc:f:none:filesize=1k");
	ck_assert_int_eq(rename("f", "moved"), 0);
	write_file("f", "stranger\n");
	log_numbers(1, 1);
	assert_file("moved", "");
	assert_file("f", "stranger\n001\n");
}
END_TEST

START_TEST(failed_rotation_is_reported_once_and_loses_nothing)
{
	capture_streams();
	configure("gc:f:none:filecount=1,filesize=4");
	ck_assert_int_eq(mkdir("f.0", 0700), 0);
	log_numbers(1, 3);
	assert_file("f", "001\n002\n003\n");
	ck_assert_str_eq(captured_stderr(), "Could not rotate log: file=f (Is a directory (21))\n");
}
END_TEST

START_TEST(irregular_files_cannot_be_rotated)
{
	capture_streams();
	ck_assert_int_eq(mkfifo("fifo", 0600), 0);
	ck_assert_int_eq(mkdir("f.0", 0700), 0);
	write_file("f", "kept");
	ck_assert_int_eq(tgp_log_configure("gc:fifo::filecount=2"), -EINVAL);
	ck_assert_int_eq(tgp_log_configure("gc:f"), -EINVAL);
	ck_assert_int_eq(tgp_log_configure("gc:missing/f"), -ENOENT);
	assert_contains(captured_stderr(), "rotation: fifo is not a regular file");
	assert_contains(captured_stderr(), "Possible rotation target file 'f.0' already exists");
	assert_contains(captured_stderr(), "output 'file=fifo' using options 'filecount=2' failed");
	assert_file("f", "kept");
	configure("gc:/dev/null::filecount=0");
}
END_TEST

START_TEST(fifo_needs_no_options)
{
	ck_assert_int_eq(mkfifo("fifo", 0600), 0);

	struct child reader = spawn("cat", "fifo");

	configure("gc:fifo:none");
	log_numbers(1, 1);
	ck_assert_str_eq(child_read_line(&reader), "001");
	configure("disable");
	ck_assert_int_eq(child_finish(&reader), 0);
}
END_TEST

static void log_in_child(void)
{
	log_numbers(2, 5);
}

START_TEST(forked_child_rotates_in_step_with_its_parent)
{
	configure("gc:f:none:filesize=8");
	log_numbers(1, 1);
	ck_assert_int_eq(run_function(log_in_child).status, 0);
	log_numbers(6, 7);
	assert_file("f.0", "001\n002\n");
	assert_file("f.1", "003\n004\n");
	assert_file("f.2", "005\n006\n");
	assert_file("f", "007\n");
}
END_TEST

START_TEST(append_continues_a_file_and_counts_its_size)
{
	write_file("f", "old\n");
	configure("gc:f:none:append=true,filesize=12");
	log_numbers(1, 3);
	assert_file("f.0", "old\n001\n002\n");
	assert_file("f", "003\n");
	write_file("g", "old\n");
	configure("gc:g:none:append=true,filecount=0");
	assert_file("g", "old\n");
}
END_TEST

START_TEST(mkdirs_creates_the_way_to_a_file)
{
	configure("gc:a/b/f:none:mkdirs=true");
	log_numbers(1, 1);
	assert_file("a/b/f", "001\n");
}
END_TEST

START_TEST(moved_or_deleted_file_is_soon_made_again)
{
	configure("gc:f:none:filesize=0");
	for (int round = 0; round < 2; round++) {
		log_numbers(1, 1);
		ck_assert_int_eq(round ? unlink("f") : rename("f", "moved"), 0);
		while (access("f", F_OK) < 0)
			log_numbers(2, 2);
		assert_file("f", "002\n");
	}
	assert_contains(read_file("moved"), "001\n");
}
END_TEST

START_TEST(truncation_resets_the_size)
{
	configure("gc:f:none:filesize=12");
	log_numbers(1, 2);
	ck_assert_int_eq(truncate("f", 0), 0);
	log_numbers(3, 6);
	assert_file("f.0", "003\n004\n005\n");
	assert_file("f", "006\n");
}
END_TEST

static void log_own_pid(void)
{
	tgp_info("gc", "%d", getpid());
	printf("%d", getpid());
}

static void print_own_pid(void)
{
	printf("%d", getpid());
}

START_TEST(pid_in_a_name_follows_a_child_that_logs)
{
	configure("gc:%p/f:none:mkdirs=true");

	const char *child = run_function(log_own_pid).out;

	assert_file(format_text("%s/f", child), format_text("%s\n", child));
	assert_no_file(run_function(print_own_pid).out);
	log_numbers(1, 1);
	assert_file(format_text("%d/f", getpid()), "001\n");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, append_continues_a_file_and_counts_its_size);
	tcase_add_test(tests, mkdirs_creates_the_way_to_a_file);
	tcase_add_test(tests, moved_or_deleted_file_is_soon_made_again);
	tcase_add_test(tests, truncation_resets_the_size);
	tcase_add_test(tests, pid_in_a_name_follows_a_child_that_logs);
	tcase_add_test(tests, first_of_each_placeholder_is_expanded);
	tcase_add_test(tests, rotation_goes_round_the_archives_with_whole_lines);
	tcase_add_test(tests, archive_numbers_are_padded);
	tcase_add_test(tests, existing_file_goes_to_the_lowest_unused_archive);
	tcase_add_test(tests, existing_file_replaces_the_oldest_archive);
	tcase_add_test(tests, first_rotation_spares_the_newest_archive);
	tcase_add_test(tests, no_archives_means_truncating_and_no_rotation);
	tcase_add_test(tests, two_spellings_of_a_path_are_one_output);
	tcase_add_test(tests, redirected_stream_is_neither_archived_nor_truncated);
	tcase_add_test(tests, rotation_survives_a_change_of_directory);
	tcase_add_test(tests, file_that_replaces_ours_keeps_its_text);
	tcase_add_test(tests, failed_rotation_is_reported_once_and_loses_nothing);
	tcase_add_test(tests, irregular_files_cannot_be_rotated);
	tcase_add_test(tests, fifo_needs_no_options);
	tcase_add_test(tests, forked_child_rotates_in_step_with_its_parent);
}
