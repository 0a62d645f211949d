#include "tools/common/twins.h"

#include "base/leftover.h"
#include "snapshot/hsperfdata_format.h"
#include "snapshot/model.h"
#include "tools/common/usage.h"
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* An import has no start to be known by, and a saved copy may be wanted beside its original. */
static bool may_have_a_twin(const struct tgp_snapshot *process)
{
	return process && process->start_unix_ns && process->state != TGP_STATE_SAVED;
}

/* JVMs in containers can have one pid and start in one millisecond, but each has only one file. */
static struct stat status_if_jvm(const struct filed_process *file)
{
	struct stat status;

	if (!tgpi_snapshot_find(file->process, TGPI_HSPERF_START_MS) ||
	    stat(file->path, &status) < 0)
		return (struct stat){ 0 };
	return status;
}

static int compare_processes(const struct filed_process *one, const struct filed_process *other)
{
	if (one->process->start_unix_ns != other->process->start_unix_ns)
		return one->process->start_unix_ns < other->process->start_unix_ns ? -1 : 1;
	if (one->process->pid != other->process->pid)
		return one->process->pid < other->process->pid ? -1 : 1;

	struct stat left = status_if_jvm(one), right = status_if_jvm(other);

	if (left.st_dev != right.st_dev)
		return left.st_dev < right.st_dev ? -1 : 1;
	return (left.st_ino > right.st_ino) - (left.st_ino < right.st_ino);
}

/* A profile has what a region could not share; a running region outlasts the links to it. */
static int preference(const struct filed_process *file)
{
	bool is_region = tgpi_after_region_name(basename(file->path));

	return file->process->state == TGP_STATE_RUNNING ? is_region : 2 + !is_region;
}

static int by_process_and_preference(const void *one, const void *other)
{
	const struct filed_process *left = *(struct filed_process *const *)one;
	const struct filed_process *right = *(struct filed_process *const *)other;
	int order = compare_processes(left, right);

	if (order == 0)
		order = preference(right) - preference(left);
	return order ? order : (left > right) - (left < right);
}

void twins_find(struct filed_process *files, size_t count)
{
	struct filed_process **sorted = allocated(calloc(count + 1, sizeof(void *)));
	size_t sorted_count = 0;

	for (size_t i = 0; i < count; i++)
		if (may_have_a_twin(files[i].process))
			sorted[sorted_count++] = &files[i];
	qsort(sorted, sorted_count, sizeof(void *), by_process_and_preference);
	for (size_t best = 0, i = 1; i < sorted_count; i++) {
		if (compare_processes(sorted[best], sorted[i]) != 0)
			best = i;
		else
			sorted[i]->is_spare = strcmp(sorted[best]->path, sorted[i]->path) != 0;
	}
	free(sorted);
}
