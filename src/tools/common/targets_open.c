/* From the words of a command line, and the files of directories, to readers. */
#include "reader/locate.h"
#include "reader/traced.h"
#include "tools/common/target_list.h"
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

void targets_release(struct targets *targets, struct target *target)
{
	forget(targets, target->name);
	tgp_reader_close(target->reader);
	free(target->name);
}

void targets_fail(struct targets *targets, struct target *target)
{
	if (target->is_unread)
		return;
	complain(target->name, "%s", tgp_reader_error());
	target->is_unread = true;
	targets->failures++;
}

/* The name is copied. */
static struct target *append(struct targets *targets, struct target target, const char *name)
{
	if (targets->count == targets->capacity) {
		targets->capacity = 2 * targets->capacity + 1;
		targets->list = allocated(
			reallocarray(targets->list, targets->capacity, sizeof(*targets->list)));
	}
	target.name = allocated(strdup(name));
	targets->list[targets->count] = target;
	return &targets->list[targets->count++];
}

static void add_pids(struct targets *targets, const char *list)
{
	char *copy = allocated(strdup(list)), *rest = copy;

	for (const char *word; (word = strsep(&rest, ","));) {
		pid_t pid = parse_pid(word);

		word += strspn(word, "0");
		if (!remember(targets, word))
			continue;

		struct target *target = append(targets, (struct target){ 0 }, word);

		if (tgpi_reader_attach(pid, targets->wants_traces, &target->reader) == 0)
			target->inner_pid = tgpi_innermost_pid(pid);
		else
			targets_fail(targets, target);
	}
	free(copy);
}

/* Add each process of the file, starting with @next. */
static void open_file(struct targets *targets, const char *path, struct target next)
{
	int rc;

	while ((rc = tgpi_reader_open(path, next.index, targets->wants_traces, &next.reader)) ==
	       0) {
		next.is_unread = false;
		append(targets, next, path);
		next.index++;
		next.reader = NULL;
	}
	if (next.index && (rc == -ERANGE || rc == -ENOENT))
		return;
	/* It has just gone, is none of ours, or is a JVM's that is still being set up. */
	if (!next.index && next.is_from_directory &&
	    (rc == -ENOENT || rc == -ENODATA || rc == -EAGAIN))
		forget(targets, path);
	else
		targets_fail(targets, append(targets, next, path));
}

static void add_file(struct targets *targets, const char *path, bool is_from_directory)
{
	if (remember(targets, path))
		open_file(targets, path, (struct target){ .is_from_directory = is_from_directory });
}

/* Another user's link could make us show, or serve, what only we may read. */
bool targets_accept_member(const char *path)
{
	struct stat link, file;

	if (*basename(path) == '.')
		return false;
	return lstat(path, &link) < 0 || !S_ISLNK(link.st_mode) || link.st_uid == geteuid() ||
	       link.st_uid == 0 || (stat(path, &file) == 0 && file.st_uid == link.st_uid);
}

/* Return: false if it cannot be listed. */
static bool scan_directory(struct targets *targets, const char *directory)
{
	struct dirent **entries;
	int count = scandir(directory, &entries, NULL, versionsort);

	for (int i = 0; i < count; i++) {
		char *path;

		path = allocated(
			asprintf(&path, "%s/%s", directory, entries[i]->d_name) < 0 ? NULL : path);
		if (targets_accept_member(path))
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
		complain(path, "%m");
		append(targets, (struct target){ .is_unread = true }, path);
		targets->failures++;
	}
}

/* Two spellings of a path must not count twice in a sum. */
static void add_path(struct targets *targets, const char *path)
{
	char *resolved = realpath(path, NULL);

	if (!resolved && errno == ENOMEM)
		allocated(NULL);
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
	if (is_pid_list(word))
		add_pids(targets, word);
	else if (strncmp(word, "file:", strlen("file:")) == 0)
		add_url(targets, word);
	else
		add_path(targets, word);
}

const char *targets_add_and_locate(struct targets *targets, const char *word)
{
	size_t count = targets->count, directory_count = targets->directory_count;

	targets_add(targets, word);
	if (targets->directory_count > directory_count)
		return targets->directories[directory_count];
	return targets->count > count ? targets->list[count].name : word;
}

static void retry_files(struct targets *targets)
{
	size_t old_count = targets->count, kept = 0;

	for (size_t i = 0; i < targets->count; i++) {
		struct target target = targets->list[i];

		if (i < old_count && target.is_from_directory && target.is_unread &&
		    !target.reader) {
			open_file(targets, target.name, target);
			free(target.name);
		} else {
			targets->list[kept++] = target;
		}
	}
	targets->count = kept;
}

void targets_rescan(struct targets *targets)
{
	retry_files(targets);
	/* One that is missing now may come back, as a service's runtime directory does. */
	for (size_t i = 0; i < targets->directory_count; i++)
		scan_directory(targets, targets->directories[i]);
}
