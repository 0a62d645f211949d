#include "tools/tagperf/serve/api.h"

#include "analysis/timeline.h"
#include "documents/document.h"
#include "documents/json.h"
#include "tools/common/usage.h"
#include "tools/tagperf/serve/store.h"
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_ROWS 1000
#define MAX_ROWS 100000
#define MAX_CALLS 1000000

#define choice(request, name, ...) \
	request_choice(request, name, (const char *const[]){ __VA_ARGS__, NULL })

void api_profiles(struct request *request, void *context)
{
	struct catalogue *catalogue = &((struct store *)context)->catalogue;
	size_t count = 0;

	if (!request_is_sound(request))
		return;
	fputs("{\"profiles\": [", request->body);
	for (struct profile *profile = catalogue->first; profile; profile = profile->next) {
		char id[24];

		if (!profile->container)
			catalogue_look(catalogue, profile);
		snprintf(id, sizeof(id), "%" PRIu64, profile->id);
		tgpi_print_item(request->body, count++, "id", id);
		tgpi_print_text(request->body, "name", profile->name);
		tgpi_print_boolean(request->body, "is_live", profile_is_live(profile));
		fputc('}', request->body);
	}
	fputs("]}\n", request->body);
}

/* The document's own parameters must have been read. Return: NULL after a refusal, as below. */
static struct sample *sample_of(struct request *request, struct store *store)
{
	const char *id = request_text(request, "profile");
	uint64_t number = request_number(request, "sample", UINT64_MAX, 0);

	if (!id == !request_text(request, "sample"))
		request_refuse(request, STATUS_BAD_REQUEST, "Name either a profile or a sample.");
	if (!request_is_sound(request))
		return NULL;
	store_trim(store);

	struct profile *profile = id ? store_profile(store, request, id) : NULL;
	struct sample *sample = profile ? store_latest(store, request, profile)
				: id	? NULL
					: store_sample(store, request, number);

	if (sample)
		request->sample = sample->number;
	return sample;
}

/* @sample may be NULL. */
static struct tgpi_row_tree *tree_of(struct request *request, struct sample *sample,
				     struct shape shape)
{
	struct tgpi_row_tree *tree = NULL;
	int rc = sample ? sample_tree(sample, shape, &tree) : 0;

	if (rc == -ENOENT)
		request_refuse(request, STATUS_NOT_FOUND,
			       "There is no run %" PRIu32 ": the profile has %" PRIu32 ".",
			       sample->options.run + 1, sample->recording.run_count);
	request_require(request, rc);
	return tree;
}

static const struct tgpi_analysis *analysis_of(struct request *request, struct store *store,
					       bool by_code)
{
	struct tgpi_row_tree *tree =
		tree_of(request, sample_of(request, store), (struct shape){ .by_code = by_code });

	return tree ? tree->analysis : NULL;
}

static bool read_by_code(struct request *request)
{
	return choice(request, "by", "function", "code");
}

static struct tgpi_row_tree *rows_of(struct request *request, struct store *store)
{
	struct shape shape = { 0 };

	shape.is_bottom_up = choice(request, "direction", "top-down", "bottom-up");
	shape.by_code = read_by_code(request);
	shape.roots = choice(request, "root", "none", "thread", "scope");

	struct sample *sample = sample_of(request, store);

	if (sample && request_text(request, "sample"))
		sample->is_browsed = true;
	return tree_of(request, sample, shape);
}

static uint32_t read_parent(struct request *request)
{
	const char *text = request_text(request, "parent");

	if (!text || strcmp(text, "-1") == 0)
		return TGPI_NO_INDEX;
	if (!request_text(request, "sample"))
		request_refuse(request, STATUS_BAD_REQUEST,
			       "A parent needs the sample that its id came from.");
	return (uint32_t)request_number(request, "parent", TGPI_NO_INDEX - 1, 0);
}

static uint32_t read_limit(struct request *request)
{
	return (uint32_t)request_number(request, "limit", MAX_ROWS, DEFAULT_ROWS);
}

static void require_row(struct request *request, uint32_t parent, int rc)
{
	if (rc == -ENOENT)
		request_refuse(request, STATUS_NOT_FOUND, "This tree has no row %" PRIu32 ".",
			       parent);
	request_require(request, rc);
}

void api_tree(struct request *request, void *context)
{
	static const char *const keys[] = {
		[TGPI_BY_NATURE] = "natural", [TGPI_BY_TITLE] = "title",
		[TGPI_BY_CALLS] = "calls",    [TGPI_BY_TOTAL] = "total_ns",
		[TGPI_BY_SELF] = "self_ns",   [TGPI_BY_AVERAGE] = "average_ns",
		[TGPI_BY_MAX] = "max_ns",     NULL,
	};
	uint32_t parent = read_parent(request);
	struct tgpi_row_range range = { .limit = read_limit(request) };

	range.key = request_choice(request, "sort", keys);
	range.is_reversed = choice(request, "reverse", "false", "true");
	range.offset = (uint32_t)request_number(request, "offset", INT32_MAX, 0);

	struct tgpi_row_tree *tree = rows_of(request, context);

	if (tree)
		require_row(request, parent, tgpi_print_level(request->body, tree, parent, range));
}

void api_subtree(struct request *request, void *context)
{
	uint32_t parent = read_parent(request), limit = read_limit(request);
	uint64_t min_ns = request_number(request, "min_ns", UINT64_MAX, 0);
	struct tgpi_row_tree *tree = rows_of(request, context);

	if (tree)
		require_row(request, parent,
			    tgpi_print_subtree(request->body, tree, parent, min_ns, limit));
}

void api_search(struct request *request, void *context)
{
	const char *text = request_text(request, "text");
	uint32_t limit = read_limit(request);

	if (!text)
		request_refuse(request, STATUS_BAD_REQUEST, "The parameter 'text' is missing.");

	struct tgpi_row_tree *tree = rows_of(request, context);

	if (tree)
		request_require(request, tgpi_print_search(request->body, tree, text, limit));
}

static void print_plainly(struct request *request, struct store *store,
			  int (*print)(FILE *, const struct tgpi_analysis *))
{
	const struct tgpi_analysis *analysis = analysis_of(request, store, false);

	if (analysis)
		request_require(request, print(request->body, analysis));
}

void api_summary(struct request *request, void *context)
{
	print_plainly(request, context, tgpi_print_summary);
}

void api_phases(struct request *request, void *context)
{
	print_plainly(request, context, tgpi_print_phases);
}

void api_inlining(struct request *request, void *context)
{
	print_plainly(request, context, tgpi_print_inlining);
}

void api_functions(struct request *request, void *context)
{
	const char *title = request_text(request, "title");
	const struct tgpi_analysis *analysis = analysis_of(request, context, read_by_code(request));

	if (analysis)
		request_require(request, tgpi_print_functions(request->body, analysis, title));
}

void api_timeline(struct request *request, void *context)
{
	uint32_t max_calls =
		(uint32_t)request_number(request, "max_calls", MAX_CALLS, TGPI_DEFAULT_MAX_CALLS);
	const struct tgpi_analysis *analysis = analysis_of(request, context, false);

	if (analysis)
		request_require(request, tgpi_print_timeline(request->body, analysis, max_calls));
}

/* With neither traces nor symbols, since a page asks for these every second. */
static void print_fresh_counters(struct request *request, const struct profile *profile)
{
	size_t count = 0;

	for (size_t i = 0; i < profile->origin_count; i++)
		count += profile->origins[i]->count;

	struct tgpi_snapshot *copies = allocated(calloc(count + 1, sizeof(*copies)));
	struct tgpi_snapshot **processes = allocated(calloc(count + 1, sizeof(void *)));
	struct tgpi_analysis analysis = { .processes = processes };

	for (size_t i = 0; i < profile->origin_count; i++) {
		for (size_t j = 0; j < profile->origins[i]->count; j++) {
			struct tgpi_snapshot *copy = &copies[analysis.process_count];

			copy->view = *profile->origins[i]->counters[j];
			processes[analysis.process_count++] = copy;
		}
	}
	request_require(request, tgpi_print_all_counters(request->body, &analysis));
	free(processes);
	free(copies);
}

void api_counters(struct request *request, void *context)
{
	const char *id = request_text(request, "profile");
	bool wants_latest = id && !request_text(request, "sample") && request_is_sound(request);
	struct profile *profile = wants_latest ? store_profile(context, request, id) : NULL;

	if (!profile || !profile_is_live(profile))
		print_plainly(request, context, tgpi_print_all_counters);
	else if (store_look(context, request, profile))
		print_fresh_counters(request, profile);
}

void api_comparison(struct request *request, void *context)
{
	uint64_t number = request_number(request, "baseline", UINT64_MAX, 0);

	if (!request_text(request, "baseline"))
		request_refuse(request, STATUS_BAD_REQUEST, "The parameter 'baseline' is missing.");

	struct sample *after = sample_of(request, context);
	struct sample *before = after ? store_sample(context, request, number) : NULL;

	if (before)
		request_require(request, tgpi_print_comparison(request->body, &before->recording,
							       &after->recording));
}
