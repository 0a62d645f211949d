/* What every Check program shares. Each test runs in a process and an empty directory of its own.
 */
#ifndef TESTS_HARNESS_H
#define TESTS_HARNESS_H

#include <check.h>
#include <stdio.h>
#include <sys/types.h>
#include <unistd.h>

/* Each test program defines this, and the harness has main(). */
void add_tests(TCase *tests);

/* Check's macros all end here, so scripts/ports can leave a test out by its name. */
#define _tcase_add_test(...) add_test_unless_left_out(__VA_ARGS__)
void add_test_unless_left_out(TCase *tests, const TTest *test, int signal, int status, int start,
			      int end);

/* The results of these last until the test ends. Any failure fails the test. */
char *format_text(const char *format, ...) __attribute__((format(printf, 1, 2)));
char *read_file(const char *path);
void write_file(const char *path, const char *text);
char *source_path(const char *relative);
char *build_path(const char *relative);

/* Send this process's own stdout and stderr to the files "stdout.txt" and "stderr.txt". */
void capture_streams(void);
char *captured_stdout(void);
char *captured_stderr(void);

/* As a daemon does. musl has no closefrom(). */
static inline void close_all_but_streams(void)
{
	for (int fd = STDERR_FILENO + 1; fd < 1024; fd++)
		close(fd);
}

struct outcome {
	int status; /* the exit status, or 128 plus the signal */
	char *out;
	char *err;
};

/* Run a program, searched in PATH, to its end. */
#define run(...) run_argv((const char *[]){ __VA_ARGS__, NULL })
struct outcome run_argv(const char *const *argv);

/* Run @body in a forked child, which then calls exit(0). */
struct outcome run_function(void (*body)(void));

/* A program that runs beside the test, with pipes to its stdin and from its stdout. */
struct child {
	pid_t pid;
	FILE *in;
	FILE *out;
};

#define spawn(...) spawn_argv((const char *[]){ __VA_ARGS__, NULL })
struct child spawn_argv(const char *const *argv);
struct child spawn_function(void (*body)(void));

/* Return: the child's next line without its newline, or NULL at the end. */
char *child_read_line(struct child *child);

/* Close the child's stdin and wait for it. Return: as outcome.status. */
int child_finish(struct child *child);

/*
 * From here on, this process and each that it starts may have @mebibytes of private memory, and
 * CPU time that is ample unless the work is quadratic. It does nothing under a sanitizer.
 */
void cap_resources(unsigned int mebibytes);

size_t count_occurrences(const char *text, const char *part);

/* @pattern is a POSIX extended regular expression, in which ^ and $ match at each line. */
int text_matches(const char *text, const char *pattern);

#define assert_text_(condition, text, verb, part) \
	do { \
		const char *text_ = (text), *part_ = (part); \
		ck_assert_msg(condition, "expected text that %s \"%s\", got:\n%.3000s", verb, \
			      part_, text_); \
	} while (0)
#define assert_contains(text, part) \
	assert_text_(count_occurrences(text_, part_) > 0, text, "contains", part)
#define assert_lacks(text, part) \
	assert_text_(count_occurrences(text_, part_) == 0, text, "lacks", part)
#define assert_matches(text, pattern) \
	assert_text_(text_matches(text_, part_), text, "matches", pattern)

#endif
