/* One pid or file, read again and again: for its counters alone, or with its traces. */
#ifndef TAGPERF_SERVE_ORIGIN_H
#define TAGPERF_SERVE_ORIGIN_H

#include "analysis/recording.h"
#include <sys/stat.h>
#include <tagperf/reader.h>

struct origin {
	size_t references;
	char *name;
	pid_t pid; /* 0 for a file */
	struct stat file;
	uint64_t version; /* it rises when the file turns out to be another */
	int error;	  /* of the latest look, as -errno */
	char *failure;	  /* the same in words, or NULL */
	bool is_running;

	/* For each process, a reader without traces and its latest sample. */
	size_t count;
	struct tgp_reader **watchers;
	const struct tgp_snapshot **counters;

	/* A reader with traces. It holds the region of a process that ends. */
	struct tgp_reader *keeper;
	/* What cannot be read again: the last sample of a process, or what was imported. */
	struct tgpi_snapshot *final;
};

/* Each starts with one reference, and has been looked at. @process is taken. */
struct origin *origin_of_pid(pid_t pid);
struct origin *origin_of_file(const char *path);
struct origin *origin_of_import(const char *path, struct tgpi_snapshot *process);

struct origin *origin_keep(struct origin *origin);
void origin_release(struct origin *origin);

/* Read the counters anew, and set or clear the failure. */
void origin_look(struct origin *origin);

/*
 * Add its processes to @recording. They are the caller's, but for the final one.
 * Return: false, with the failure set.
 */
bool origin_load(struct origin *origin, struct tgpi_recording *recording);

#endif
