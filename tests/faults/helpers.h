#ifndef TESTS_FAULTS_HELPERS_H
#define TESTS_FAULTS_HELPERS_H

#include "../support/own_counters.h"
#include "../support/shorthands.h"
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <tagperf/reader.h>
#include <unistd.h>

#define WRITER build_path("tests/faults/programs/writer")
#define COUNTERSTAT build_path("counterstat")
#define NOBODY 65534
#define counterstat(...) run(COUNTERSTAT, __VA_ARGS__)
#define shell(...) output_of(run("sh", "-ec", format_text(__VA_ARGS__)))
#define start(...) paused(spawn(__VA_ARGS__))

static inline struct child paused(struct child child)
{
	ck_assert_pstr_eq(child_read_line(&child), "paused");
	return child;
}

/* Its folder d is a private tmpfs, which others reach through /proc/PID/cwd. */
#define start_with_tmpfs(size, ...) \
	start("unshare", "-Urm", "sh", "-ec", \
	      "mkdir d; mount -t tmpfs -o size=$0,mode=700 none d; exec \"$@\"", size, WRITER, \
	      __VA_ARGS__)

/* Have the writer log @line and count a hit. */
static inline void tell(struct child writer, const char *line)
{
	fprintf(writer.in, "%s\n", line);
	fflush(writer.in);
	paused(writer);
}

static inline int kill_and_finish(struct child child)
{
	kill(child.pid, SIGKILL);
	return child_finish(&child);
}

static inline size_t count_files(const char *pattern)
{
	glob_t files;
	size_t count = glob(pattern, 0, NULL, &files) == 0 ? files.gl_pathc : 0;

	globfree(&files);
	return count;
}

/* Return: NULL if there is none. */
static inline char *first_file(const char *pattern)
{
	glob_t files;
	char *path =
		glob(pattern, 0, NULL, &files) == 0 ? format_text("%s", *files.gl_pathv) : NULL;

	globfree(&files);
	return path;
}

static inline const struct tgp_snapshot *sample(struct tgp_reader *reader)
{
	const struct tgp_snapshot *snapshot = NULL;

	if (tgp_reader_sample(reader, &snapshot) != 0)
		ck_abort_msg("%s", tgp_reader_error());
	return snapshot;
}

static inline char *hits_of(const char *target)
{
	return output_of(counterstat("--sum", "-snap", "-s", "hits", target));
}

/* Return: @condition. */
static inline bool or_skip(bool condition, const char *reason)
{
	if (!condition)
		printf("Skipped: %s.\n", reason);
	fflush(stdout);
	return condition;
}

static inline bool has_namespaces(void)
{
	return or_skip(run("unshare", "-Urpfm", "--mount-proc", "mount", "-t", "tmpfs", "none", ".")
				       .status == 0,
		       "namespaces are not allowed here");
}

static inline bool has_other_users(void)
{
	write_file("trial", "");
	return or_skip(geteuid() == 0 && chown("trial", NOBODY, NOBODY) == 0,
		       "only root can give a file to another user");
}

#endif
