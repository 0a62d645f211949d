/* The profiles that a server offers. Only the command line says which pids and paths are read. */
#ifndef TAGPERF_SERVE_CATALOGUE_H
#define TAGPERF_SERVE_CATALOGUE_H

#include "tools/tagperf/serve/origin.h"

struct profile {
	struct profile *next;
	uint64_t id;
	char *name;
	char *directory;		 /* NULL unless it is one */
	const struct profile *container; /* the directory that it was found in, or NULL */
	uint64_t departure;		 /* its place among those that have lost their file, or 0 */
	size_t origin_count;
	struct origin **origins;
};

/* A zeroed one is empty. A directory comes before its processes. */
struct catalogue {
	struct profile *first;
	uint64_t last_id;
	uint64_t departures;
};

/* @word is a target as the user gave it, and @path is where it leads unless it is pids. */
void catalogue_add(struct catalogue *catalogue, const char *word, const char *path);

/* Return: whether @word was another compiler's output, and so has been added or reported. */
bool catalogue_import(struct catalogue *catalogue, const char *word, bool *has_failed);

/* Look at the origins of @profile, and list it again if it is a directory: others may then go. */
void catalogue_look(struct catalogue *catalogue, struct profile *profile);

/* Return: NULL if there is none. */
struct profile *catalogue_find(const struct catalogue *catalogue, uint64_t id);

void catalogue_free(struct catalogue *catalogue);

bool profile_is_live(const struct profile *profile);

/* Return: why the latest look failed, or NULL. */
const char *profile_failure(const struct profile *profile);

#endif
