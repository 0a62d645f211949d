#ifndef TESTS_JVM_HELPERS_H
#define TESTS_JVM_HELPERS_H

#include "../support/harness.h"
#include "../support/shorthands.h"
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <tagperf.h>
#include <tagperf/reader.h>
#include <unistd.h>

#define LENGTH(array) ((int)(sizeof(array) / sizeof(*(array))))
#define counterstat(...) run(build_path("counterstat"), __VA_ARGS__)

static inline struct tgp_reader *open_file(const char *path)
{
	struct tgp_reader *reader;

	ck_assert_msg(tgp_reader_open(path, 0, &reader) == 0, "%s", tgp_reader_error());
	return reader;
}

static inline struct tgp_reader *attach(pid_t pid)
{
	struct tgp_reader *reader;

	ck_assert_msg(tgp_reader_attach(pid, &reader) == 0, "%s", tgp_reader_error());
	return reader;
}

static inline const struct tgp_snapshot *sample(struct tgp_reader *reader)
{
	const struct tgp_snapshot *snapshot;

	ck_assert_msg(tgp_reader_sample(reader, &snapshot) == 0, "%s", tgp_reader_error());
	return snapshot;
}

static inline const struct tgp_entry *find(const struct tgp_reader *reader, const char *name)
{
	const struct tgp_entry *entry = tgp_reader_find(reader, name);

	ck_assert_msg(entry, "there is no %s", name);
	return entry;
}

static inline enum tgp_state state_of_file(const char *path)
{
	struct tgp_reader *reader = open_file(path);
	enum tgp_state state = sample(reader)->state;

	tgp_reader_close(reader);
	return state;
}

#endif
