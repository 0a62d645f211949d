#include "viewer/page.h"

#include "documents/document.h"
#include "documents/functions.h"
#include "documents/json.h"
#include "viewer/blocks.h"
#include "viewer/packed_tree.h"
#include <inttypes.h>

/* sources/embedded.js knows these. */
#define FUNCTIONS_PER_BLOCK 4096u
#define PROFILE_ID "profile"
#define BASELINE_ID "baseline"

/* One of the page's profiles, in one shape. */
struct subject {
	const struct tgpi_page *page;
	const char *id;
	const struct tgpi_recording *recording;
	const struct tgpi_recording *other; /* NULL if there is none */
	struct tgpi_analysis_options options;
	struct tgpi_analysis analysis;
	int (*print)(FILE *out, const struct tgpi_analysis *analysis); /* for print_analysis() */
};

static int print_analysis(FILE *out, const void *context)
{
	const struct subject *subject = context;

	return subject->print(out, &subject->analysis);
}

static int add_analysis(struct tgpi_blocks *blocks, struct subject *subject, const char *name,
			int (*print)(FILE *out, const struct tgpi_analysis *analysis))
{
	subject->print = print;
	return tgpi_blocks_add(blocks, subject->id, name, print_analysis, subject);
}

struct functions_part {
	struct tgpi_details details;
	uint32_t first;
};

static int print_functions(FILE *out, const void *context)
{
	const struct functions_part *part = context;

	tgpi_print_details(out, &part->details, part->first, FUNCTIONS_PER_BLOCK, NULL);
	return 0;
}

/* In parts, so that the page need not parse them all to show one. */
static int add_functions(struct tgpi_blocks *blocks, const struct subject *subject, const char *by)
{
	struct functions_part part = { .first = 0 };
	int rc = tgpi_details_find(&subject->analysis, &part.details);

	for (; rc == 0 && part.first < subject->analysis.function_count;
	     part.first += FUNCTIONS_PER_BLOCK) {
		char name[TGPI_BLOCK_NAME_SIZE];

		snprintf(name, sizeof(name), "functions/%s/%" PRIu32, by, part.first);
		rc = tgpi_blocks_add(blocks, subject->id, name, print_functions, &part);
	}
	tgpi_details_free(&part.details);
	return rc;
}

static int print_timeline(FILE *out, const void *context)
{
	const struct subject *subject = context;

	return tgpi_print_timeline(out, &subject->analysis, subject->page->max_calls);
}

static int print_comparison(FILE *out, const void *context)
{
	const struct subject *subject = context;

	return tgpi_print_comparison(out, subject->other, subject->recording);
}

/* Those that have no shape. */
static int add_documents(struct tgpi_blocks *blocks, struct subject *subject)
{
	int rc = add_analysis(blocks, subject, "summary", tgpi_print_summary);

	if (rc == 0)
		rc = tgpi_blocks_add(blocks, subject->id, "timeline", print_timeline, subject);
	if (rc == 0)
		rc = add_analysis(blocks, subject, "counters", tgpi_print_all_counters);
	if (rc == 0)
		rc = add_analysis(blocks, subject, "phases", tgpi_print_phases);
	if (rc == 0)
		rc = add_analysis(blocks, subject, "inlining", tgpi_print_inlining);
	if (rc == 0 && subject->other)
		rc = tgpi_blocks_add(blocks, subject->id, "comparison", print_comparison, subject);
	return rc;
}

static int add_shape(struct tgpi_blocks *blocks, struct subject *subject, bool by_code,
		     enum tgpi_roots roots)
{
	static const char *const root_names[] = { "none", "thread", "scope" };
	const char *by = by_code ? "code" : "function";
	char name[TGPI_BLOCK_NAME_SIZE];
	struct tgpi_analysis_options options = subject->options;

	options.by_code = by_code;
	options.roots = roots;
	options.omits_tree = false;

	int rc = tgpi_analyse(subject->recording, &options, &subject->analysis);

	if (rc < 0)
		return rc;
	snprintf(name, sizeof(name), "tree/%s/%s", by, root_names[roots]);
	rc = add_analysis(blocks, subject, name, tgpi_pack_tree);
	if (rc == 0 && roots == TGPI_ROOTS_NONE)
		rc = add_functions(blocks, subject, by);
	if (rc == 0 && roots == TGPI_ROOTS_NONE && by_code == subject->options.by_code)
		rc = add_documents(blocks, subject);
	tgpi_analysis_free(&subject->analysis);
	return rc;
}

static int add_profile(struct tgpi_blocks *blocks, struct subject *subject)
{
	int rc = 0;

	for (enum tgpi_roots roots = TGPI_ROOTS_NONE; rc == 0 && roots <= TGPI_ROOTS_SCOPE; roots++)
		rc = add_shape(blocks, subject, false, roots)
			     ?: add_shape(blocks, subject, true, roots);
	return rc;
}

static void print_profile(FILE *out, size_t index, const char *id, const char *name)
{
	tgpi_print_item(out, index, "id", id);
	tgpi_print_text(out, "name", name);
	fputs(", \"is_live\": false}", out);
}

static int print_profiles(FILE *out, const void *context)
{
	const struct tgpi_page *page = context;

	fputs("{\"profiles\": [", out);
	print_profile(out, 0, PROFILE_ID, page->name);
	if (page->baseline)
		print_profile(out, 1, BASELINE_ID, page->baseline_name);
	fputs("\n]}\n", out);
	return 0;
}

int tgpi_page_write(FILE *out, const struct tgpi_page *page)
{
	struct subject profile = { page, PROFILE_ID, page->recording, page->baseline,
				   .options = page->options };
	struct subject baseline = { page, BASELINE_ID, page->baseline, page->recording,
				    .options = page->options };
	struct tgpi_span template = tgpi_page_template();
	struct tgpi_blocks blocks = { .out = out };

	/* The run was chosen among those of the profile. */
	baseline.options.run = 0;
	fwrite(template.text, 1, template.length, out);

	int rc = tgpi_blocks_add(&blocks, "page", "profiles", print_profiles, page)
			 ?: add_profile(&blocks, &profile);

	if (rc == 0 && page->baseline)
		rc = add_profile(&blocks, &baseline);
	tgpi_blocks_free(&blocks);
	return rc;
}
