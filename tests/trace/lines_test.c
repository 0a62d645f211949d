/* Log lines in the timeline. */
#include "../support/harness.h"
#include "../support/shorthands.h"

#include "base/journal_format.h"
#include "reader/traced.h"
#include "snapshot/trace.h"
#include <errno.h>
#include <glob.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <tagperf.h>
#include <unistd.h>

#define THREADS 4
#define LINES 5000

static const struct tgp_snapshot *sample;

static void start_recording(void)
{
	apply("-Xperf:dir=regions,keep,timeline=1m");
	apply("-Xlog:gc*:file=gc.log");
}

static const struct tgpi_trace *trace_of(pid_t pid)
{
	static struct tgp_reader *reader;
	glob_t found;

	tgp_reader_close(reader);
	ck_assert_int_eq(glob(format_text("regions/%d-*", (int)pid), 0, NULL, &found), 0);
	ck_assert_int_eq(tgpi_reader_open(found.gl_pathv[0], 0, true, &reader), 0);
	ck_assert_int_eq(tgp_reader_sample(reader, &sample), 0);
	globfree(&found);
	return ((const struct tgpi_snapshot *)sample)->trace;
}

static const char *texts_of(pid_t pid)
{
	const struct tgpi_trace *trace = trace_of(pid);
	const char *all = "";

	for (size_t i = 0; i < trace->line_count; i++)
		all = format_text("%s%s;", all, trace->lines[i].text);
	return all;
}

static uint64_t lost_lines(void)
{
	for (size_t i = 0; i < sample->loss_count; i++)
		if (strcmp(sample->losses[i]->name, "unrecorded_log_lines") == 0)
			return sample->losses[i]->count;
	return 0;
}

START_TEST(line_keeps_its_time_thread_level_and_tags)
{
	start_recording();
	tgp_milestone("before");
	tgp_warning("gc+heap", "%d left", 3);
	tgp_debug("gc", "muted");
	tgp_milestone("after");

	const struct tgpi_trace *trace = trace_of(getpid());

	ck_assert_uint_eq(trace->line_count, 1);
	ck_assert_str_eq(trace->lines->text, "3 left");
	ck_assert_str_eq(trace->lines->tags, "gc,heap");
	ck_assert_int_eq(trace->lines->level, TGP_LEVEL_WARNING);
	ck_assert_int_eq(trace->lines->tid, gettid());
	ck_assert_uint_ge(trace->lines->time_ns, sample->milestones[0]->uptime_ns);
	ck_assert_uint_le(trace->lines->time_ns, sample->milestones[1]->uptime_ns);
}
END_TEST

/* Saved as they are, these would make a whole profile unreadable. */
START_TEST(impossible_level_thread_or_pid_is_refused)
{
	struct tgp_reader *reader = NULL;
	struct stat status;
	glob_t found;

	start_recording();
	tgp_warning("gc", "spoiled");
	ck_assert_int_eq(glob("regions/*", 0, NULL, &found), 0);

	FILE *file = fopen(found.gl_pathv[0], "r+");

	ck_assert_int_eq(fstat(fileno(file), &status), 0);

	size_t size = (size_t)status.st_size;
	char *region = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fileno(file), 0);
	char *text = memmem(region, size, "gcspoiled", strlen("gcspoiled"));
	struct tgpi_journal_line *line = (void *)(text - offsetof(struct tgpi_journal_line, bytes));

	if (_i == 0)
		line->level = 0;
	else if (_i == 1)
		line->tid = -1;
	else
		((struct tgpi_region_header *)(void *)region)->pid = -1;
	ck_assert_int_eq(tgpi_reader_open(found.gl_pathv[0], 0, true, &reader)
				 ?: tgp_reader_sample(reader, &sample),
			 -EBADMSG);
	assert_contains(tgp_reader_error(), _i < 2 ? "journal record" : "pid");
	tgp_reader_close(reader);
	globfree(&found);
	fclose(file);
}
END_TEST

START_TEST(nothing_is_kept_without_a_timeline)
{
	start_recording();
	apply("-Xperf:timeline=0");
	tgp_info("gc", "taken");
	ck_assert_str_eq(texts_of(getpid()), "");
	assert_contains(read_file("gc.log"), "taken");
}
END_TEST

START_TEST(asynchronous_lines_are_kept_and_still_written)
{
	start_recording();
	apply("-Xlog:async:stall");
	for (int i = 0; i < 200; i++) {
		tgp_info("gc", "queued %d", i);
		tgp_log_flush();
	}
	ck_assert_uint_eq(trace_of(getpid())->line_count, 200);
	ck_assert_uint_eq(count_occurrences(read_file("gc.log"), "queued"), 200);
}
END_TEST

START_TEST(batch_for_two_outputs_is_kept_once)
{
	start_recording();
	apply("-Xlog:gc=debug:file=more.log");
	{
		TGP_LOG_BATCH(batch, "gc");
		tgp_batch_log(batch, TGP_LEVEL_INFO, "a");
		tgp_batch_log(batch, TGP_LEVEL_DEBUG, "b");
		tgp_batch_log(batch, TGP_LEVEL_TRACE, "c");
	}
	ck_assert_str_eq(texts_of(getpid()), "a;b;");
	ck_assert_int_eq(trace_of(getpid())->lines[1].level, TGP_LEVEL_DEBUG);
}
END_TEST

START_TEST(long_text_is_cut_between_characters)
{
	start_recording();
	tgp_info("gc", "%1023s\xc3\xa9", "x");
	ck_assert_str_eq(texts_of(getpid()), format_text("%1023s...;", "x"));
}
END_TEST

static void *log_numbers(void *unused)
{
	for (int i = 0; i < LINES; i++)
		tgp_info("gc", "%d", i);
	return unused;
}

START_TEST(threads_lose_no_line)
{
	pthread_t threads[THREADS];
	static int seen[LINES];

	start_recording();
	for (int i = 0; i < THREADS; i++)
		ck_assert_int_eq(pthread_create(&threads[i], NULL, log_numbers, NULL), 0);
	for (int i = 0; i < THREADS; i++)
		pthread_join(threads[i], NULL);

	const struct tgpi_trace *trace = trace_of(getpid());
	int whole = 0;

	for (size_t i = 0; i < trace->line_count; i++)
		whole += ++seen[strtoul(trace->lines[i].text, NULL, 10) % LINES] == THREADS;
	ck_assert_uint_eq(trace->line_count, (size_t)THREADS * LINES);
	ck_assert_int_eq(whole, LINES);
}
END_TEST

START_TEST(full_journal_counts_what_it_lacks)
{
	start_recording();
	ck_assert_int_lt(
		tgp_options_apply((const char *[]){ "-Xperf:journal=63k" }, 1, NULL, 0, NULL), 0);
	apply("-Xperf:journal=64k");
	log_numbers(NULL);

	size_t kept = trace_of(getpid())->line_count;

	ck_assert_uint_gt(kept, 1500);
	ck_assert_uint_le(kept, 2048);
	ck_assert_uint_eq(kept + lost_lines(), LINES);
}
END_TEST

START_TEST(child_starts_empty_and_keeps_its_lines_after_a_kill)
{
	start_recording();
	tgp_info("gc", "before");
	tgp_fork_keep_values(_i);

	pid_t child = fork();

	if (child == 0) {
		tgp_info("gc", "child");
		raise(SIGKILL);
	}
	waitpid(child, NULL, 0);
	tgp_info("gc", "after");
	ck_assert_str_eq(texts_of(child), "child;");
	if (!_i) /* a child that keeps the values takes its parent's file away */
		ck_assert_str_eq(texts_of(getpid()), "before;after;");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, line_keeps_its_time_thread_level_and_tags);
	tcase_add_loop_test(tests, impossible_level_thread_or_pid_is_refused, 0, 3);
	tcase_add_test(tests, nothing_is_kept_without_a_timeline);
	tcase_add_test(tests, asynchronous_lines_are_kept_and_still_written);
	tcase_add_test(tests, batch_for_two_outputs_is_kept_once);
	tcase_add_test(tests, long_text_is_cut_between_characters);
	tcase_add_test(tests, threads_lose_no_line);
	tcase_add_test(tests, full_journal_counts_what_it_lacks);
	tcase_add_loop_test(tests, child_starts_empty_and_keeps_its_lines_after_a_kill, 0, 2);
}
