#include "tools/tagperf/serve/sample.h"

#include "tools/common/usage.h"
#include "tools/tagperf/common/input.h"
#include <stdlib.h>
#include <string.h>

#define ANALYSIS_COUNT ((size_t)2 * ROOTS_COUNT)

static uint64_t version_of(const struct profile *profile)
{
	uint64_t version = 0;

	for (size_t i = 0; i < profile->origin_count; i++)
		version += profile->origins[i]->version;
	return version;
}

static bool load(struct sample *sample, struct origin *origin)
{
	struct tgpi_recording *all = &sample->recording, *owned = &sample->owned;
	size_t first = all->process_count;
	bool is_loaded = origin_load(origin, all);

	sample->origins[sample->origin_count++] = origin_keep(origin);
	owned->processes =
		allocated(reallocarray(owned->processes, all->process_count + 1, sizeof(void *)));
	for (size_t i = first; i < all->process_count; i++) {
		sample->has_running |= all->processes[i]->view.state == TGP_STATE_RUNNING;
		if (all->processes[i] != origin->final)
			owned->processes[owned->process_count++] = all->processes[i];
	}
	return is_loaded;
}

struct sample *sample_take(struct profile *profile, struct tgpi_symbols *symbols,
			   const struct tgpi_analysis_options *options)
{
	struct sample *sample = allocated(calloc(1, sizeof(*sample)));

	sample->profile_id = profile->id;
	sample->version = version_of(profile);
	sample->options = *options;
	sample->origins = allocated(calloc(profile->origin_count, sizeof(void *)));
	for (size_t i = 0; i < profile->origin_count; i++) {
		if (!load(sample, profile->origins[i])) {
			sample_free(sample);
			return NULL;
		}
	}
	input_complete(&sample->recording, symbols);
	return sample;
}

bool sample_is_current(const struct sample *sample, const struct profile *profile)
{
	return !sample->has_running && sample->version == version_of(profile) &&
	       sample->origin_count == profile->origin_count &&
	       memcmp(sample->origins, profile->origins, sample->origin_count * sizeof(void *)) ==
		       0;
}

static int analyse(const struct sample *sample, struct shape shape, struct analysed **out)
{
	struct tgpi_analysis_options options = sample->options;
	struct analysed *analysed = allocated(calloc(1, sizeof(*analysed)));

	options.by_code = shape.by_code;
	options.roots = shape.roots;

	int rc = tgpi_analyse(&sample->recording, &options, &analysed->analysis);

	if (rc < 0) {
		free(analysed);
		return rc;
	}
	analysed->trees[false].analysis = analysed->trees[true].analysis = &analysed->analysis;
	analysed->trees[true].is_bottom_up = true;
	*out = analysed;
	return 0;
}

int sample_tree(struct sample *sample, struct shape shape, struct tgpi_row_tree **out)
{
	struct analysed **analysed = &sample->analysed[shape.by_code][shape.roots];
	int rc = *analysed ? 0 : analyse(sample, shape, analysed);

	if (rc == 0)
		*out = &(*analysed)->trees[shape.is_bottom_up];
	return rc;
}

static struct analysed *analysed_at(const struct sample *sample, size_t index)
{
	return sample->analysed[index / ROOTS_COUNT][index % ROOTS_COUNT];
}

size_t sample_bottom_up_bytes(const struct sample *sample)
{
	size_t count = 0;

	for (size_t i = 0; i < ANALYSIS_COUNT; i++)
		if (analysed_at(sample, i))
			count += analysed_at(sample, i)->trees[true].callers.node_count;
	return count * sizeof(struct tgpi_caller);
}

size_t sample_bytes(const struct sample *sample)
{
	size_t bytes = sample_bottom_up_bytes(sample);

	for (size_t i = 0; i < sample->owned.process_count; i++) {
		const struct tgpi_trace *trace = sample->owned.processes[i]->trace;

		bytes += trace->node_count * sizeof(*trace->nodes) +
			 trace->call_count * sizeof(*trace->calls) +
			 trace->site_count * sizeof(*trace->sites);
	}
	for (size_t i = 0; i < ANALYSIS_COUNT; i++)
		if (analysed_at(sample, i))
			bytes += analysed_at(sample, i)->analysis.node_count *
				 sizeof(struct tgpi_call_node);
	return bytes;
}

void sample_free(struct sample *sample)
{
	for (size_t i = 0; i < ANALYSIS_COUNT; i++) {
		struct analysed *analysed = analysed_at(sample, i);

		if (!analysed)
			continue;
		tgpi_row_tree_free(&analysed->trees[false]);
		tgpi_row_tree_free(&analysed->trees[true]);
		tgpi_analysis_free(&analysed->analysis);
		free(analysed);
	}
	for (size_t i = 0; i < sample->owned.process_count; i++)
		tgpi_snapshot_free(sample->owned.processes[i]);
	for (size_t i = 0; i < sample->origin_count; i++)
		origin_release(sample->origins[i]);
	free(sample->owned.processes);
	free(sample->recording.processes);
	free(sample->origins);
	free(sample);
}
