#include "snapshot/threads.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int tgpi_compare_threads(const void *one, const void *other)
{
	const struct tgp_thread *left = *(const struct tgp_thread *const *)one;
	const struct tgp_thread *right = *(const struct tgp_thread *const *)other;

	if (left->is_main != right->is_main)
		return left->is_main ? -1 : 1;
	return (left->tid > right->tid) - (left->tid < right->tid);
}

static FILE *open_task_file(const char *tasks, int32_t task, const char *name)
{
	char path[64];

	snprintf(path, sizeof(path), "%s/%d/%s", tasks, (int)task, name);
	return fopen(path, "re");
}

/* NSpid has an id for each nested pid namespace, and the thread's own comes last. */
static int32_t own_id_of(const char *tasks, int32_t task)
{
	FILE *status = open_task_file(tasks, task, "status");
	char line[512];

	if (!status)
		return 0;
	while (fgets(line, sizeof(line), status))
		if (strncmp(line, "NSpid:\t", strlen("NSpid:\t")) == 0)
			task = (int32_t)strtol(strrchr(line, '\t'), NULL, 10);
	fclose(status);
	return task;
}

static struct tgp_thread *find_thread(const struct tgp_snapshot *snapshot, int32_t tid)
{
	const struct tgp_thread *first = snapshot->threads[0];
	const struct tgp_thread *key =
		&(struct tgp_thread){ .tid = tid, .is_main = first->is_main && first->tid == tid };
	struct tgp_thread **found = bsearch(&key, snapshot->threads, snapshot->thread_count,
					    sizeof(void *), tgpi_compare_threads);

	return found ? *found : NULL;
}

static int name_task(struct tgpi_snapshot *snapshot, const char *tasks, int32_t task)
{
	struct tgp_thread *thread = find_thread(&snapshot->view, own_id_of(tasks, task));
	FILE *comm = thread ? open_task_file(tasks, task, "comm") : NULL;
	char text[NAME_MAX];

	if (!comm)
		return 0;

	/* A newline ends it, but may be in the name too. */
	size_t length = fread(text, 1, sizeof(text), comm);
	const char *name = tgpi_pool_copy(&snapshot->pool, text, length ? length - 1 : 0);

	fclose(comm);
	if (!name)
		return -ENOMEM;
	thread->name = name;
	return 0;
}

int tgpi_name_threads(struct tgpi_snapshot *snapshot, const char *tasks)
{
	DIR *directory = snapshot->view.thread_count ? opendir(tasks) : NULL;
	int rc = 0;

	if (!directory)
		return 0;
	for (const struct dirent *entry; rc == 0 && (entry = readdir(directory));)
		if (entry->d_name[0] != '.')
			rc = name_task(snapshot, tasks, (int32_t)strtol(entry->d_name, NULL, 10));
	closedir(directory);
	return rc;
}
