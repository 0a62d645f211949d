#include "tools/counterstat/arguments/combinations.h"

#include "base/compiler.h"
#include "tools/common/usage.h"

#define BIT(format) (1u << FORMAT_##format)

/* An option that would have no effect is refused. */
void check_format(const struct arguments *given)
{
	const struct {
		bool is_given;
		unsigned int formats;
		const char *problem;
	} rules[] = {
		{ given->view, BIT(ROWS) | BIT(CSV) | BIT(JSON),
		  "a view goes with rows, --csv or --json" },
		{ given->view && shows_scopes(given), 0,
		  "a view does not go with --stacks or --tree" },
		{ given->sort_key || given->limit, BIT(TABLE) | BIT(TOP),
		  "--sort and --limit go with the table or --top" },
		{ given->rate, BIT(ROWS) | BIT(TABLE) | BIT(TOP) | (given->view ? ~0u : 0),
		  "--rate goes with rows, the table, a view or --top" },
		{ given->timestamp || given->header_every, BIT(ROWS), "-t and -h go with rows" },
		{ given->sum, shows_scopes(given) ? 0 : ~BIT(PROFILE),
		  "--sum does not go with --stacks, --tree or --save" },
		{ !tgpi_selection_is_all(&given->selection),
		  given->view || shows_scopes(given) ? 0 : ~BIT(PROFILE),
		  "a selection does not go with a view, --stacks, --tree or --save" },
		{ given->output_file || given->command, ~BIT(TOP),
		  "--top takes no command and no file to write" },
	};

	for (size_t i = 0; i < TGPI_LENGTH(rules); i++)
		if (rules[i].is_given && !(rules[i].formats >> given->format & 1))
			refuse_usage(rules[i].problem, NULL);
}

static bool shapes_samples(const struct arguments *given)
{
	return given->interval_ns || !tgpi_selection_is_all(&given->selection) || given->view ||
	       given->sort_key || given->limit || given->sum || given->output_file || given->rate ||
	       given->timestamp || given->header_every;
}

void check_job(const struct arguments *given)
{
	bool is_plain = !shapes_samples(given) && !given->has_format && !given->verbose;

	if (given->job != JOB_LOG && (given->duration_ns || given->timeout_ns))
		refuse_usage("--for and --timeout go with --log", NULL);
	if (given->views_file && !given->view && given->job != JOB_LIST_VIEWS)
		refuse_usage("--views goes with a view or -options", NULL);
	if (given->job == JOB_LOG && (!is_plain || given->target_count != 1))
		refuse_usage("--log takes a pid, and no interval or format", NULL);
	if (given->job == JOB_CHECK_CONFIG && (!is_plain || given->target_count))
		refuse_usage("--check-config takes a file, and nothing else", NULL);
	if (given->job == JOB_LIST_VIEWS &&
	    (shapes_samples(given) || given->has_format || given->target_count))
		refuse_usage("-options takes only --views and -v", NULL);
	if (given->job == JOB_COLLECT_GARBAGE &&
	    (shapes_samples(given) || given->has_format || !given->target_count))
		refuse_usage("--gc takes directories; the JVM's view is -gc, with one dash", NULL);
	if (given->job == JOB_RUN && given->target_count)
		refuse_usage("name either targets or a command", NULL);
	if (given->job == JOB_LIST_PROCESSES &&
	    (shapes_samples(given) || shows_scopes(given) ||
	     (given->has_format && given->format != FORMAT_JSON)))
		refuse_usage("name a target: a pid, a file or a directory", NULL);
}
