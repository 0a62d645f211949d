#include "tools/common/targets.h"

#include "base/clock.h"
#include "reader/traced.h"
#include "tools/common/target_list.h"
#include "tools/common/twins.h"
#include "tools/common/usage.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <tagperf/reader.h>
#include <unistd.h>

/* Each target holds a descriptor, and a directory may have more than the usual 1024. */
static void allow_many_descriptors(void)
{
	struct rlimit limit;

	if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
		limit.rlim_cur = limit.rlim_max;
		setrlimit(RLIMIT_NOFILE, &limit);
	}
}

struct targets *targets_new(bool keeps_counts)
{
	struct targets *targets = allocated(calloc(1, sizeof(*targets)));

	allow_many_descriptors();
	targets->keeps_counts = keeps_counts;
	return targets;
}

void targets_want_traces(struct targets *targets)
{
	targets->wants_traces = true;
}

void targets_free(struct targets *targets)
{
	for (size_t i = 0; i < targets->count; i++)
		targets_release(targets, &targets->list[i]);
	for (size_t i = 0; i < targets->directory_count; i++)
		free(targets->directories[i]);
	tgpi_tally_free(&targets->tally);
	tgpi_pool_free(&targets->pool);
	free(targets->directories);
	free(targets->list);
	free(targets);
}

static bool has_ended(const struct target *target)
{
	return target->sample.now && target->sample.now->state != TGP_STATE_RUNNING;
}

static bool is_shown(const struct target *target)
{
	return target->sample.now && !target->is_unread;
}

static bool has_lost_its_file(const struct target *target)
{
	return target->is_from_directory && access(target->name, F_OK) < 0 && errno == ENOENT;
}

/* After a failure, the reader still holds the sample before. */
static void take_sample(struct targets *targets, struct target *target)
{
	struct tgpi_sample *sample = &target->sample;

	/* Nobody knows how long ago a stale sample was taken, so it gives no rate. */
	*sample = (struct tgpi_sample){ .now = sample->now,
					.before = sample->now,
					.is_repeated = has_ended(target),
					.elapsed_ns = sample->is_stale ? 0 : targets->elapsed_ns };
	sample->is_stale = tgp_reader_sample(target->reader, &sample->now) < 0;
	if (sample->is_stale) {
		targets_fail(targets, target);
		return;
	}
	target->is_unread = false;
	sample->trace = ((const struct tgpi_snapshot *)sample->now)->trace;
}

/* Its name stays on the list, or a directory would bring it back. */
static void make_duplicate(struct target *target)
{
	tgp_reader_close(target->reader);
	*target = (struct target){ .name = target->name,
				   .is_from_directory = target->is_from_directory,
				   .is_duplicate = true };
}

/* A saved copy is another moment of the process, and may be wanted beside it. */
static bool is_file_of(const struct target *file, const struct target *process)
{
	const struct tgp_snapshot *one = file->sample.now, *other = process->sample.now;

	return one && !file->inner_pid && one->state != TGP_STATE_SAVED &&
	       one->start_unix_ns == other->start_unix_ns &&
	       (one->pid == other->pid || one->pid == process->inner_pid);
}

/* A daemon that keeps its values, or a profile saved at exit, takes over from a region's file. */
static bool has_heir(const struct targets *targets, size_t place)
{
	const struct tgp_snapshot *old = targets->list[place].sample.now;

	for (size_t i = place + 1; i < targets->count; i++) {
		const struct tgp_snapshot *other = targets->list[i].sample.now;

		if (other && other->start_unix_ns == old->start_unix_ns &&
		    strcmp(other->command, old->command) == 0)
			return true;
	}
	return false;
}

static void find_twin_files(struct targets *targets)
{
	struct filed_process *files =
		allocated(tgpi_pool_alloc(&targets->pool, targets->count, sizeof(*files)));

	for (size_t i = 0; i < targets->count; i++) {
		const struct target *target = &targets->list[i];

		files[i] =
			(struct filed_process){ .process = target->inner_pid ? NULL
									     : target->sample.now,
						.path = target->name };
	}
	twins_find(files, targets->count);
	for (size_t i = 0; i < targets->count; i++)
		if (files[i].is_spare)
			make_duplicate(&targets->list[i]);
}

static void find_duplicates(struct targets *targets)
{
	find_twin_files(targets);
	for (size_t i = 0; i < targets->count; i++) {
		struct target *target = &targets->list[i];

		if (!target->sample.now)
			continue;
		for (size_t j = 0; target->inner_pid && j < targets->count; j++)
			if (is_file_of(&targets->list[j], target))
				make_duplicate(&targets->list[j]);
		if (has_lost_its_file(target) && has_heir(targets, i))
			make_duplicate(target);
	}
}

static struct tgpi_sample *room_for_samples(struct targets *targets)
{
	return allocated(
		tgpi_pool_alloc(&targets->pool, targets->count, sizeof(struct tgpi_sample)));
}

/* One that has ended is shown once more before it goes. */
static void drop_departed(struct targets *targets)
{
	bool *leaves = allocated(tgpi_pool_alloc(&targets->pool, targets->count, sizeof(bool)));
	struct tgpi_sample *last = room_for_samples(targets);
	size_t last_count = 0, kept = 0;

	for (size_t i = 0; i < targets->count; i++) {
		const struct target *target = &targets->list[i];

		leaves[i] = (target->sample.is_repeated || !is_shown(target)) &&
			    has_lost_its_file(target);
		if (leaves[i] && target->sample.now && targets->keeps_counts)
			last[last_count++] = target->sample;
	}
	if (tgpi_tally_retire(&targets->tally, (struct tgpi_samples){ last, last_count }) < 0)
		allocated(NULL);
	for (size_t i = 0; i < targets->count; i++) {
		if (leaves[i])
			targets_release(targets, &targets->list[i]);
		else
			targets->list[kept++] = targets->list[i];
	}
	targets->count = kept;
}

static struct tgpi_samples gather(struct targets *targets, bool with_stale)
{
	struct tgpi_sample *items = room_for_samples(targets);
	size_t count = 0;

	for (size_t i = 0; i < targets->count; i++)
		if (targets->list[i].sample.now && (with_stale || is_shown(&targets->list[i])))
			items[count++] = targets->list[i].sample;
	return (struct tgpi_samples){ items, count };
}

struct tgpi_samples targets_sample(struct targets *targets)
{
	tgpi_pool_free(&targets->pool);
	targets_rescan(targets);

	uint64_t now_ns = tgpi_clock_ns(CLOCK_MONOTONIC);

	targets->elapsed_ns = targets->sampled_ns ? now_ns - targets->sampled_ns : 0;
	targets->sampled_ns = now_ns;
	for (size_t i = 0; i < targets->count; i++)
		if (targets->list[i].reader)
			take_sample(targets, &targets->list[i]);
	find_duplicates(targets);
	drop_departed(targets);
	return gather(targets, false);
}

const struct tgpi_sample *targets_sum(struct targets *targets,
				      const struct tgpi_name_selection *selection)
{
	size_t unread = 0;

	for (size_t i = 0; i < targets->count; i++)
		unread += targets->list[i].is_unread;
	if (tgpi_tally_update(&targets->tally, gather(targets, true), selection, unread) < 0)
		allocated(NULL);
	targets->tally.total.sample.elapsed_ns = targets->elapsed_ns;
	return &targets->tally.total.sample;
}

void targets_name_threads(struct targets *targets)
{
	for (size_t i = 0; i < targets->count; i++)
		if (is_shown(&targets->list[i]) &&
		    tgp_reader_name_threads(targets->list[i].reader) < 0)
			allocated(NULL);
}

bool targets_are_several(const struct targets *targets)
{
	size_t count = 0;

	for (size_t i = 0; i < targets->count; i++)
		count += !targets->list[i].is_duplicate;
	return targets->directory_count || count > 1;
}

void targets_take_samples(struct targets *targets, struct tgpi_snapshot **out)
{
	for (size_t i = 0; i < targets->count; i++) {
		struct target *target = &targets->list[i];

		if (is_shown(target)) {
			*out++ = tgpi_reader_close_keeping_latest(target->reader);
			target->reader = NULL;
		}
		targets_release(targets, target);
	}
	targets->count = 0;
}

bool targets_may_change(const struct targets *targets)
{
	for (size_t i = 0; i < targets->count; i++) {
		const struct target *target = &targets->list[i];

		if (target->reader && !target->is_unread && !has_ended(target))
			return true;
	}
	return targets->directory_count > 0;
}

size_t targets_failures(const struct targets *targets)
{
	return targets->failures;
}
