#include "tools/tagperf/serve/catalogue.h"

#include "tools/common/targets.h"
#include "tools/common/twins.h"
#include "tools/common/usage.h"
#include "tools/tagperf/common/imported.h"
#include <dirent.h>
#include <errno.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Of each directory. They hold memory that the kernel would otherwise have freed. */
#define MAX_DEPARTED 16

static void add_origin(struct profile *profile, struct origin *origin)
{
	profile->origins = allocated(
		reallocarray(profile->origins, profile->origin_count + 1, sizeof(void *)));
	profile->origins[profile->origin_count++] = origin;
}

static void release_origins(struct profile *profile)
{
	while (profile->origin_count)
		origin_release(profile->origins[--profile->origin_count]);
}

static struct profile *insert(struct catalogue *catalogue, struct profile **link, const char *name)
{
	struct profile *profile = allocated(malloc(sizeof(*profile)));

	*profile = (struct profile){ .next = *link,
				     .id = ++catalogue->last_id,
				     .name = text_of("%s", name) };
	return *link = profile;
}

static struct profile *append(struct catalogue *catalogue, const char *name)
{
	struct profile **link = &catalogue->first;

	while (*link)
		link = &(*link)->next;
	return insert(catalogue, link, name);
}

static void remove_at(struct profile **link)
{
	struct profile *profile = *link;

	*link = profile->next;
	release_origins(profile);
	free(profile->origins);
	free(profile->directory);
	free(profile->name);
	free(profile);
}

/* A saved file keeps its name beside the program's, since someone chose it. */
static void name_after_program(struct profile *profile)
{
	const struct origin *origin = profile->origins[0];
	const struct tgp_snapshot *process = origin->count ? origin->counters[0] : NULL;
	char *place = profile->name;

	if (!process || !*process->program)
		return;
	profile->name = origin->is_running
				? text_of("%s (pid %d)", process->program, (int)process->pid)
				: text_of("%s (%s)", process->program, place);
	free(place);
}

static void add_pids(struct catalogue *catalogue, const char *list)
{
	char *name = text_of("pid %s", list), *rest = name + strlen("pid ");
	struct profile *profile = append(catalogue, name);

	for (const char *word; (word = strsep(&rest, ","));) {
		pid_t pid = parse_pid(word);
		bool is_new = true;

		for (size_t i = 0; i < profile->origin_count; i++)
			is_new &= profile->origins[i]->pid != pid;
		if (is_new)
			add_origin(profile, origin_of_pid(pid));
	}
	if (profile->origin_count == 1)
		name_after_program(profile);
	free(name);
}

void catalogue_add(struct catalogue *catalogue, const char *word, const char *path)
{
	struct stat status;

	if (is_pid_list(word))
		add_pids(catalogue, word);
	else if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
		append(catalogue, word)->directory = text_of("%s", path);
	else
		add_origin(append(catalogue, word), origin_of_file(path));
}

bool catalogue_import(struct catalogue *catalogue, const char *word, bool *has_failed)
{
	struct tgpi_recording recording = { 0 };
	enum imported imported = imported_load(word, &recording);

	if (imported == IMPORTED)
		add_origin(append(catalogue, word), origin_of_import(word, recording.processes[0]));
	free(recording.processes);
	*has_failed |= imported == IMPORT_FAILED;
	return imported != NOT_AN_IMPORT;
}

static bool is_in(const struct profile *profile, const struct profile *directory)
{
	return profile && profile->container == directory;
}

/* A file that takes the name of one that has departed is another profile. */
static void look_at_origins(struct profile *profile)
{
	for (size_t i = 0; i < profile->origin_count; i++)
		if (!profile->departure || profile->origins[i]->is_running)
			origin_look(profile->origins[i]);
}

/* Return: whether it stays on the list. A process that removes its file at exit does. */
static bool look_at_member(struct catalogue *catalogue, struct profile *member)
{
	struct origin *origin = member->origins[0];

	look_at_origins(member);
	if (member->departure || access(origin->name, F_OK) == 0 || errno != ENOENT)
		return true;
	member->departure = ++catalogue->departures;
	return origin->keeper || origin->final;
}

static void drop_earliest_departed(struct profile *directory)
{
	for (;;) {
		struct profile **earliest = NULL;
		size_t count = 0;

		for (struct profile **link = &directory->next; is_in(*link, directory);
		     link = &(*link)->next) {
			if (!(*link)->departure)
				continue;
			count++;
			if (!earliest || (*link)->departure < (*earliest)->departure)
				earliest = link;
		}
		if (count <= MAX_DEPARTED)
			return;
		remove_at(earliest);
	}
}

/* Return: where the next one goes. */
static struct profile **add_member(struct catalogue *catalogue, struct profile *directory,
				   struct profile **link, const char *path)
{
	struct origin *origin = origin_of_file(path);

	/* It has just gone, is none of ours, or is a JVM's that is still being set up. */
	if (origin->error == -ENOENT || origin->error == -ENODATA || origin->error == -EAGAIN) {
		origin_release(origin);
		return link;
	}

	struct profile *member = insert(catalogue, link, strrchr(path, '/') + 1);

	member->container = directory;
	add_origin(member, origin);
	name_after_program(member);
	add_origin(directory, origin_keep(origin));
	return &member->next;
}

static int compare_paths(const void *one, const void *other)
{
	return strcmp(one, other);
}

static void leave_alone(void *path)
{
	(void)path;
}

/* A directory that is missing now may come back. */
static void add_new_members(struct catalogue *catalogue, struct profile *directory,
			    struct profile **link)
{
	struct dirent **entries = NULL;
	int count = scandir(directory->directory, &entries, NULL, versionsort);
	void *known = NULL;

	for (size_t i = 0; i < directory->origin_count; i++)
		allocated(tsearch(directory->origins[i]->name, &known, compare_paths));
	for (int i = 0; i < count; i++) {
		char *path = text_of("%s/%s", directory->directory, entries[i]->d_name);

		if (!tfind(path, &known, compare_paths) && targets_accept_member(path))
			link = add_member(catalogue, directory, link, path);
		free(path);
		free(entries[i]);
	}
	free(entries);
	tdestroy(known, leave_alone);
}

/* They stay members, and only leave the directory's own profile. */
static void drop_twins(struct profile *directory)
{
	size_t count = directory->origin_count;
	struct filed_process *files = allocated(calloc(count + 1, sizeof(*files)));

	for (size_t i = 0; i < count; i++) {
		const struct origin *origin = directory->origins[i];

		files[i].path = origin->name;
		if (origin->count == 1 && !origin->failure)
			files[i].process = origin->counters[0];
	}
	twins_find(files, count);
	directory->origin_count = 0;
	for (size_t i = 0; i < count; i++) {
		if (files[i].is_spare)
			origin_release(directory->origins[i]);
		else
			directory->origins[directory->origin_count++] = directory->origins[i];
	}
	free(files);
}

/* The directory's own profile is of the files that are in it now. */
static void list_again(struct catalogue *catalogue, struct profile *directory)
{
	struct profile **link = &directory->next;

	release_origins(directory);
	while (is_in(*link, directory)) {
		if (!look_at_member(catalogue, *link)) {
			remove_at(link);
			continue;
		}
		if (!(*link)->departure)
			add_origin(directory, origin_keep((*link)->origins[0]));
		link = &(*link)->next;
	}
	add_new_members(catalogue, directory, link);
	drop_twins(directory);
	drop_earliest_departed(directory);
}

void catalogue_look(struct catalogue *catalogue, struct profile *profile)
{
	if (profile->directory)
		list_again(catalogue, profile);
	else
		look_at_origins(profile);
}

struct profile *catalogue_find(const struct catalogue *catalogue, uint64_t id)
{
	struct profile *profile = catalogue->first;

	while (profile && profile->id != id)
		profile = profile->next;
	return profile;
}

void catalogue_free(struct catalogue *catalogue)
{
	while (catalogue->first)
		remove_at(&catalogue->first);
}

bool profile_is_live(const struct profile *profile)
{
	for (size_t i = 0; i < profile->origin_count; i++)
		if (profile->origins[i]->is_running)
			return true;
	return profile->directory;
}

const char *profile_failure(const struct profile *profile)
{
	for (size_t i = 0; i < profile->origin_count; i++)
		if (profile->origins[i]->failure)
			return profile->origins[i]->failure;
	return NULL;
}
