/* The processes and files that a tool was asked to read. Failures are reported on stderr. */
#ifndef TOOLS_COMMON_TARGETS_H
#define TOOLS_COMMON_TARGETS_H

#include "query/sample.h"
#include "query/select.h"

struct targets;

/*
 * A process that has ended leaves a directory's samples along with its file. With @keeps_counts,
 * what it counted stays in the sum.
 */
struct targets *targets_new(bool keeps_counts);
void targets_free(struct targets *targets);

/* Have the targets that are added from now on give their traces too. */
void targets_want_traces(struct targets *targets);

/* @word is a pid, pids joined by commas, a file, a "file:" URL or a directory. */
void targets_add(struct targets *targets, const char *word);

/* The same. Return: the path that @word leads to, if it is no list of pids. */
const char *targets_add_and_locate(struct targets *targets, const char *word);

/* Whether the file @path, which was found in a directory, is to be read as one of its members. */
bool targets_accept_member(const char *path);

/* Look for new files in the directories, then sample all. The result lasts until the next call. */
struct tgpi_samples targets_sample(struct targets *targets);

/*
 * Add up the latest samples; call it once after each. A target that has become unreadable gives its
 * last counts and a loss. The result lasts until the next call.
 */
const struct tgpi_sample *targets_sum(struct targets *targets,
				      const struct tgpi_name_selection *selection);

/* Add the names of the threads to the latest samples. */
void targets_name_threads(struct targets *targets);

/* Whether there are, or may come to be, several processes. */
bool targets_are_several(const struct targets *targets);

/* Move the latest samples to @out, which has room for them, and let go of their targets. */
void targets_take_samples(struct targets *targets, struct tgpi_snapshot **out);

/* Whether a later sample could differ. */
bool targets_may_change(const struct targets *targets);

/* Return: how many failures have been reported. */
size_t targets_failures(const struct targets *targets);

#endif
