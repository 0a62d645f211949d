#include "tools/common/targets.h"

#include "base/clock.h"
#include "reader/traced.h"
#include "tools/common/usage.h"
#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <tagperf/reader.h>
#include <unistd.h>

struct target {
	char *name; /* the pid or the path */
	bool is_from_directory;
	struct tgp_reader *reader;
	const struct tgp_snapshot *latest;
};

struct targets {
	struct target *list;
	struct tgpi_sample *samples;
	size_t count;
	size_t capacity;
	char **directories;
	size_t directory_count;
	void *known_names; /* a tsearch() tree, so that nothing is counted twice */
	size_t failures;
	uint64_t sampled_ns;
	bool forget_ended;
	bool wants_traces;
};

struct targets *targets_new(bool forget_ended)
{
	struct targets *targets = allocated(calloc(1, sizeof(*targets)));

	targets->forget_ended = forget_ended;
	return targets;
}

void targets_want_traces(struct targets *targets)
{
	targets->wants_traces = true;
}

static void release(struct target *target)
{
	tgp_reader_close(target->reader);
	free(target->name);
}

void targets_free(struct targets *targets)
{
	for (size_t i = 0; i < targets->count; i++)
		release(&targets->list[i]);
	for (size_t i = 0; i < targets->directory_count; i++)
		free(targets->directories[i]);
	tdestroy(targets->known_names, free);
	free(targets->directories);
	free(targets->samples);
	free(targets->list);
	free(targets);
}

static int compare_names(const void *one, const void *other)
{
	return strcmp(one, other);
}

/* Return: whether @name is new. */
static bool remember(struct targets *targets, const char *name)
{
	if (tfind(name, &targets->known_names, compare_names))
		return false;
	allocated(tsearch(allocated(strdup(name)), &targets->known_names, compare_names));
	return true;
}

static void forget(struct targets *targets, const char *name)
{
	char **found = tfind(name, &targets->known_names, compare_names);
	char *copy = found ? *found : NULL;

	tdelete(name, &targets->known_names, compare_names);
	free(copy);
}

static void fail(struct targets *targets, const char *name, const char *cause)
{
	complain(name, "%s", cause);
	targets->failures++;
}

static void append(struct targets *targets, const char *name, struct tgp_reader *reader,
		   bool is_from_directory)
{
	if (targets->count == targets->capacity) {
		targets->capacity = 2 * targets->capacity + 1;
		targets->list = allocated(
			reallocarray(targets->list, targets->capacity, sizeof(*targets->list)));
		targets->samples = allocated(reallocarray(targets->samples, targets->capacity,
							  sizeof(*targets->samples)));
	}
	targets->list[targets->count++] =
		(struct target){ allocated(strdup(name)), is_from_directory, reader, NULL };
}

static void add_pids(struct targets *targets, const char *list)
{
	char *copy = allocated(strdup(list)), *rest = copy;

	for (const char *word; (word = strsep(&rest, ","));) {
		struct tgp_reader *reader;

		if (!remember(targets, word + strspn(word, "0")))
			continue;
		if (tgpi_reader_attach(parse_pid(word), targets->wants_traces, &reader) == 0)
			append(targets, word, reader, false);
		else
			fail(targets, word, tgp_reader_error());
	}
	free(copy);
}

static void add_file(struct targets *targets, const char *path, bool is_from_directory)
{
	struct tgp_reader *reader;
	size_t index = 0;
	int rc;

	if (!remember(targets, path))
		return;
	for (; (rc = tgpi_reader_open(path, index, targets->wants_traces, &reader)) == 0; index++)
		append(targets, path, reader, is_from_directory);
	if (index && (rc == -ERANGE || rc == -ENOENT))
		return;
	/* It has just gone, is none of ours, or is a JVM's that is still being set up. */
	if (is_from_directory && (rc == -ENOENT || rc == -ENODATA || rc == -EAGAIN))
		forget(targets, path);
	else
		fail(targets, path, tgp_reader_error());
}

static int is_visible(const struct dirent *entry)
{
	return entry->d_name[0] != '.';
}

/* Return: false if it cannot be listed. */
static bool scan_directory(struct targets *targets, const char *directory)
{
	struct dirent **entries;
	int count = scandir(directory, &entries, is_visible, versionsort);

	for (int i = 0; i < count; i++) {
		char *path;

		path = allocated(
			asprintf(&path, "%s/%s", directory, entries[i]->d_name) < 0 ? NULL : path);
		add_file(targets, path, true);
		free(path);
		free(entries[i]);
	}
	if (count >= 0)
		free(entries);
	return count >= 0;
}

static void add_resolved_path(struct targets *targets, const char *path)
{
	struct stat status;

	if (stat(path, &status) < 0 || !S_ISDIR(status.st_mode)) {
		add_file(targets, path, false);
	} else if (scan_directory(targets, path)) {
		targets->directories = allocated(reallocarray(
			targets->directories, targets->directory_count + 1, sizeof(char *)));
		targets->directories[targets->directory_count++] = allocated(strdup(path));
	} else {
		fail(targets, path, strerror(errno));
	}
}

/* Two spellings of a path must not count twice in a sum. */
static void add_path(struct targets *targets, const char *path)
{
	char *resolved = realpath(path, NULL);

	/* A link in /proc to a deleted file can be opened, but not resolved. */
	add_resolved_path(targets, resolved ? resolved : path);
	free(resolved);
}

/* "file:///a%20b", "file:/a%20b" or "file:a%20b" */
static void add_url(struct targets *targets, const char *url)
{
	char *path = allocated(strdup(url)), *end = path;

	for (url += strlen(strncmp(url, "file:///", strlen("file:///")) == 0 ? "file://" : "file:");
	     *url; url++) {
		if (*url == '%' && isxdigit((unsigned char)url[1]) &&
		    isxdigit((unsigned char)url[2])) {
			*end++ = (char)strtol((char[]){ url[1], url[2], '\0' }, NULL, 16);
			url += 2;
		} else {
			*end++ = *url;
		}
	}
	*end = '\0';
	add_path(targets, path);
	free(path);
}

void targets_add(struct targets *targets, const char *word)
{
	if (*word && !word[strspn(word, "0123456789,")])
		add_pids(targets, word);
	else if (strncmp(word, "file:", strlen("file:")) == 0)
		add_url(targets, word);
	else
		add_path(targets, word);
}

static bool has_ended(const struct target *target)
{
	return target->latest && target->latest->state != TGP_STATE_RUNNING;
}

/* Return: false if @target is to go. */
static bool take_sample(struct targets *targets, struct target *target, struct tgpi_sample *out)
{
	*out = (struct tgpi_sample){ .before = target->latest, .is_repeated = has_ended(target) };
	if (out->is_repeated && targets->forget_ended && target->is_from_directory &&
	    access(target->name, F_OK) < 0) {
		forget(targets, target->name);
		return false;
	}
	if (tgp_reader_sample(target->reader, &target->latest) < 0) {
		fail(targets, target->name, tgp_reader_error());
		return false;
	}
	out->now = target->latest;
	out->trace = ((const struct tgpi_snapshot *)target->latest)->trace;
	return true;
}

struct tgpi_samples targets_sample(struct targets *targets)
{
	size_t kept = 0;

	/* One that is missing now may come back, as a service's runtime directory does. */
	for (size_t i = 0; i < targets->directory_count; i++)
		scan_directory(targets, targets->directories[i]);

	uint64_t before_ns = targets->sampled_ns;

	targets->sampled_ns = tgpi_clock_ns(CLOCK_MONOTONIC);
	for (size_t i = 0; i < targets->count; i++) {
		if (take_sample(targets, &targets->list[i], &targets->samples[kept]))
			targets->list[kept++] = targets->list[i];
		else
			release(&targets->list[i]);
	}
	targets->count = kept;
	for (size_t i = 0; before_ns && i < kept; i++)
		targets->samples[i].elapsed_ns = targets->sampled_ns - before_ns;
	return (struct tgpi_samples){ targets->samples, kept };
}

void targets_name_threads(struct targets *targets)
{
	for (size_t i = 0; i < targets->count; i++)
		if (tgp_reader_name_threads(targets->list[i].reader) < 0)
			fail(targets, targets->list[i].name, tgp_reader_error());
}

bool targets_are_several(const struct targets *targets)
{
	return targets->directory_count || targets->count + targets->failures > 1;
}

void targets_take_samples(struct targets *targets, struct tgpi_snapshot **out)
{
	for (size_t i = 0; i < targets->count; i++) {
		out[i] = tgpi_reader_close_keeping_latest(targets->list[i].reader);
		free(targets->list[i].name);
	}
	targets->count = 0;
}

bool targets_may_change(const struct targets *targets)
{
	for (size_t i = 0; i < targets->count; i++)
		if (!has_ended(&targets->list[i]))
			return true;
	return targets->directory_count > 0;
}

size_t targets_failures(const struct targets *targets)
{
	return targets->failures;
}
