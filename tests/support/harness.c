#include "harness.h"

#include <fcntl.h>
#include <ftw.h>
#include <regex.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define TIMEOUT_SECONDS 120
#define CPU_SECONDS 20

static char scratch[] = "/tmp/tagperf-test-XXXXXX";

/* Reachable from here, so that LeakSanitizer reports only the library's leaks. */
static struct kept {
	struct kept *next;
	char *text;
} *volatile kept_texts;

static char *keep(char *text)
{
	struct kept *kept = malloc(sizeof(*kept));

	ck_assert_ptr_nonnull(kept);
	*kept = (struct kept){ kept_texts, text };
	kept_texts = kept;
	return text;
}

char *format_text(const char *format, ...)
{
	va_list arguments;
	char *text;

	va_start(arguments, format);
	ck_assert_int_ge(vasprintf(&text, format, arguments), 0);
	va_end(arguments);
	return keep(text);
}

char *read_file(const char *path)
{
	FILE *file = fopen(path, "re");
	char *text, block[4096];
	size_t size, length;

	ck_assert_msg(file, "cannot open %s", path);

	FILE *copy = open_memstream(&text, &size);

	while ((length = fread(block, 1, sizeof(block), file)) > 0)
		fwrite(block, 1, length, copy);
	fclose(copy);
	fclose(file);
	return keep(text);
}

void write_file(const char *path, const char *text)
{
	FILE *file = fopen(path, "we");

	ck_assert_msg(file, "cannot create %s", path);
	fputs(text, file);
	ck_assert_int_eq(fclose(file), 0);
}

char *source_path(const char *relative)
{
	return format_text("%s/%s", SOURCE_DIR, relative);
}

char *build_path(const char *relative)
{
	const char *stand_ins = getenv("TAGPERF_TEST_PROGRAMS");

	return format_text("%s/%s", stand_ins ? stand_ins : BUILD_DIR, relative);
}

void add_test_unless_left_out(TCase *tests, const TTest *test, int signal, int status, int start,
			      int end)
{
	const char *left_out = getenv("TAGPERF_TEST_LEFT_OUT");
	char word[256];

	snprintf(word, sizeof(word), " %s ", test->name);
	if (left_out && strstr(left_out, word))
		printf("# skipped %d\n", end - start);
	else
		(_tcase_add_test)(tests, test, signal, status, start, end);
	fflush(stdout);
}

static void redirect(int target, const char *path)
{
	int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND, 0600);

	ck_assert_int_eq(dup2(fd, target), target);
	close(fd);
}

void capture_streams(void)
{
	fflush(NULL);
	redirect(STDOUT_FILENO, "stdout.txt");
	redirect(STDERR_FILENO, "stderr.txt");
}

char *captured_stdout(void)
{
	return read_file("stdout.txt");
}

char *captured_stderr(void)
{
	return read_file("stderr.txt");
}

static pid_t fork_flushed(void)
{
	fflush(NULL);

	pid_t pid = fork();

	ck_assert_int_ge(pid, 0);
	return pid;
}

__attribute__((noreturn)) static void become(const char *const *argv, void (*body)(void))
{
	if (body) {
		body();
		exit(0);
	}
	execvp(argv[0], (char *const *)argv);
	perror(argv[0]);
	_exit(127);
}

static int wait_for(pid_t pid)
{
	int status;

	ck_assert_int_eq(waitpid(pid, &status, 0), pid);
	return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static struct outcome run_to_end(const char *const *argv, void (*body)(void))
{
	pid_t pid = fork_flushed();

	if (pid == 0) {
		redirect(STDOUT_FILENO, "child-stdout.txt");
		redirect(STDERR_FILENO, "child-stderr.txt");
		become(argv, body);
	}

	int status = wait_for(pid);

	return (struct outcome){ status, read_file("child-stdout.txt"),
				 read_file("child-stderr.txt") };
}

struct outcome run_argv(const char *const *argv)
{
	return run_to_end(argv, NULL);
}

struct outcome run_function(void (*body)(void))
{
	return run_to_end((const char *[]){ "", NULL }, body);
}

static struct child spawn_with_pipes(const char *const *argv, void (*body)(void))
{
	int in[2], out[2];

	ck_assert_int_eq(pipe2(in, O_CLOEXEC), 0);
	ck_assert_int_eq(pipe2(out, O_CLOEXEC), 0);

	pid_t pid = fork_flushed();

	if (pid == 0) {
		dup2(in[0], STDIN_FILENO);
		dup2(out[1], STDOUT_FILENO);
	}
	close(in[0]);
	close(out[1]);
	if (pid == 0) {
		close(in[1]);
		close(out[0]);
		become(argv, body);
	}
	return (struct child){ pid, fdopen(in[1], "w"), fdopen(out[0], "r") };
}

struct child spawn_argv(const char *const *argv)
{
	return spawn_with_pipes(argv, NULL);
}

struct child spawn_function(void (*body)(void))
{
	return spawn_with_pipes((const char *[]){ "", NULL }, body);
}

char *child_read_line(struct child *child)
{
	char *line = NULL;
	size_t size = 0;
	ssize_t length = getline(&line, &size, child->out);

	keep(line);
	if (length < 0)
		return NULL;
	line[strcspn(line, "\n")] = '\0';
	return line;
}

int child_finish(struct child *child)
{
	fclose(child->in);

	int status = wait_for(child->pid);

	fclose(child->out);
	return status;
}

/* Not RLIMIT_AS, which would also make the region smaller. */
void cap_resources(unsigned int mebibytes)
{
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
	(void)mebibytes;
#else
	const rlim_t bytes = (rlim_t)mebibytes << 20;

	ck_assert_int_eq(setrlimit(RLIMIT_DATA, &(struct rlimit){ bytes, bytes }), 0);
	ck_assert_int_eq(setrlimit(RLIMIT_CPU, &(struct rlimit){ CPU_SECONDS, CPU_SECONDS }), 0);
#endif
}

size_t count_occurrences(const char *text, const char *part)
{
	const char *end = text + strlen(text);
	size_t count = 0, length = strlen(part);

	/* Not memmem(), for which the sanitizers check all of the rest at every call. */
	while ((text = memchr(text, *part, (size_t)(end - text)))) {
		bool found = (size_t)(end - text) >= length && memcmp(text, part, length) == 0;

		count += found;
		text += found ? length : 1;
	}
	return count;
}

int text_matches(const char *text, const char *pattern)
{
	regex_t regex;

	ck_assert_int_eq(regcomp(&regex, pattern, REG_EXTENDED | REG_NEWLINE | REG_NOSUB), 0);

	int found = regexec(&regex, text, 0, NULL, 0) == 0;

	regfree(&regex);
	return found;
}

static void enter_empty_directory(void)
{
	ck_assert_int_eq(chdir(mkdtemp(format_text("%s/XXXXXX", scratch))), 0);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
	(void)status, (void)type, (void)walk;
	return remove(path);
}

int main(int argc, char **argv)
{
	(void)argc;
	if (!mkdtemp(scratch)) {
		perror(scratch);
		return 1;
	}

	Suite *suite = suite_create(basename(argv[0]));
	TCase *tests = tcase_create("tests");

	tcase_set_timeout(tests, TIMEOUT_SECONDS);
	tcase_add_checked_fixture(tests, enter_empty_directory, NULL);
	add_tests(tests);
	suite_add_tcase(suite, tests);

	SRunner *runner = srunner_create(suite);

	srunner_set_fork_status(runner, CK_FORK);
	srunner_run_all(runner, CK_ENV);

	int failed = srunner_ntests_failed(runner);

	srunner_free(runner);
	nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
	return failed != 0;
}
