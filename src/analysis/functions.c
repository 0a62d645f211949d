#include "analysis/functions.h"

#include "analysis/order.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* One mention of a function. */
struct mention {
	enum tgpi_site_kind kind;
	const char *name;
	const char *label;
	const char *module;
	const char *file;
	bool is_holder; /* known from a call that was inlined into it, and so without its line */
	uint32_t line;
	uint64_t address;
	uint32_t *index; /* gets that of the function */
};

static int compare_names(const struct mention *one, const struct mention *other)
{
	return strcmp(one->name, other->name)	    ?: strcmp(one->label, other->label)
	       ?: tgpi_order(one->kind, other->kind) ?: strcmp(one->module, other->module)
	       ?: strcmp(one->file, other->file);
}

static int compare_mentions(const void *left, const void *right)
{
	const struct mention *one = left, *other = right;

	return compare_names(one, other) ?: tgpi_order(one->is_holder, other->is_holder)
	       ?: tgpi_order(one->line, other->line) ?: tgpi_order(one->address, other->address);
}

static struct mention mention_site(const struct tgpi_trace *trace, const struct tgpi_site *site)
{
	return (struct mention){
		.kind = tgpi_is_traced(site->kind) ? TGPI_SITE_FUNCTION : site->kind,
		.name = site->name,
		.label = site->label,
		.module = site->module == TGPI_NO_INDEX ? "" : trace->modules[site->module].path,
		.file = site->file,
		.line = site->line,
		.address = *site->file ? 0 : site->function_address,
	};
}

static struct mention mention_holder(const struct tgpi_trace *trace, const struct tgpi_site *site)
{
	struct mention mention = mention_site(trace, site);

	if (site->kind == TGPI_SITE_INLINED && site->inlined_count) {
		mention.name = site->inlined_at[site->inlined_count - 1].function;
		mention.file = site->inlined_at[site->inlined_count - 1].file;
		mention.is_holder = true;
		mention.line = 0;
		mention.address = 0;
	}
	return mention;
}

static const char *name_root(struct tgpi_analysis *analysis, const struct tgp_snapshot *process,
			     const struct tgpi_trace_thread *thread)
{
	const char *program = *process->program ? process->program : "process";

	if (analysis->options.roots == TGPI_ROOTS_SCOPE)
		return "(no scope)";
	if (thread->is_main || !thread->tid)
		return tgpi_pool_printf(&analysis->pool, "%s %d, %s", program, process->pid,
					thread->is_main ? "main thread" : "other threads");
	return tgpi_pool_printf(&analysis->pool, "%s %d, thread %d%s%s", program, process->pid,
				thread->tid, *thread->name ? " " : "", thread->name);
}

static size_t most_mentions(const struct tgpi_trace *trace)
{
	return 2 * trace->site_count + trace->thread_count;
}

/* Return: the end of what was added at @next, or NULL. */
static struct mention *mention_process(struct tgpi_analysis *analysis, size_t index,
				       struct mention *next)
{
	const struct tgpi_snapshot *process = analysis->processes[index];
	const struct tgpi_trace *trace = process->trace;
	uint32_t *sites = tgpi_pool_alloc(&analysis->pool, most_mentions(trace), sizeof(*sites));

	if (!sites)
		return NULL;

	uint32_t *holders = sites + trace->site_count, *roots = holders + trace->site_count;

	analysis->maps[index] = (struct tgpi_function_map){ sites, holders, roots };
	for (size_t i = 0; i < trace->site_count; i++) {
		*next = mention_site(trace, &trace->sites[i]);
		next++->index = &sites[i];
		if (analysis->options.by_code) {
			*next = mention_holder(trace, &trace->sites[i]);
			next++->index = &holders[i];
		}
	}
	for (size_t i = 0; analysis->options.roots && i < trace->thread_count; i++) {
		const char *name = name_root(analysis, &process->view, &trace->threads[i]);

		if (!name)
			return NULL;
		*next++ = (struct mention){ TGPI_SITE_GROUP, name, "", "", "", .index = &roots[i] };
	}
	return next;
}

static bool is_same_function(const struct mention *earlier, const struct mention *mention)
{
	return (mention->is_holder ? compare_names(earlier, mention)
				   : compare_mentions(earlier, mention)) == 0;
}

static int intern(struct tgpi_analysis *analysis, struct mention *mentions, size_t count)
{
	qsort(mentions, count, sizeof(*mentions), compare_mentions);
	for (size_t i = 0; i < count; i++) {
		analysis->function_count += !i || !is_same_function(&mentions[i - 1], &mentions[i]);
		*mentions[i].index = analysis->function_count - 1;
	}
	analysis->functions = tgpi_pool_alloc(&analysis->pool, analysis->function_count,
					      sizeof(*analysis->functions));
	if (!analysis->functions)
		return -ENOMEM;
	/* Backwards, so that the first mention, which knows most, is what stays. */
	for (size_t i = count; i--;) {
		const struct mention *mention = &mentions[i];

		analysis->functions[*mention->index] = (struct tgpi_function){
			mention->kind,
			mention->name,
			mention->label,
			mention->file,
			mention->module,
			mention->line,
			.address = mention->address,
		};
	}
	return 0;
}

int tgpi_functions_intern(struct tgpi_analysis *analysis)
{
	size_t count = 1;

	for (size_t i = 0; i < analysis->process_count; i++)
		count += most_mentions(analysis->processes[i]->trace);
	analysis->maps =
		tgpi_pool_alloc(&analysis->pool, analysis->process_count, sizeof(*analysis->maps));

	struct mention *mentions = analysis->maps ? calloc(count, sizeof(*mentions)) : NULL;
	struct mention *end = mentions;

	for (size_t i = 0; end && i < analysis->process_count; i++)
		end = mention_process(analysis, i, end);

	int rc = end ? intern(analysis, mentions, (size_t)(end - mentions)) : -ENOMEM;

	free(mentions);
	return rc;
}
