#include "tools/counterstat/arguments/arguments.h"

#include "base/clock.h"
#include "tools/common/usage.h"
#include "tools/counterstat/arguments/combinations.h"
#include "tools/counterstat/arguments/help.h"
#include <ctype.h>
#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_TIMEOUT_NS (2 * TGPI_NS_PER_SECOND)
#define SHORT_OPTIONS "h:n:o:rs:tv"

enum {
	OPTION_NAME = CHAR_MAX + 1,
	OPTION_VIEW,
	OPTION_VIEWS,
	OPTION_SORT,
	OPTION_SUM,
	OPTION_STACKS,
	OPTION_TREE,
	OPTION_LOG,
	OPTION_FOR,
	OPTION_TIMEOUT,
	OPTION_OPTIONS,
	OPTION_GC,
	OPTION_CHECK_CONFIG,
	OPTION_HELP,
	OPTION_VERSION,
	OPTION_FORMAT, /* and one more for each enum format */
};

static const struct option options[] = {
	{ "select", required_argument, NULL, 's' },
	{ "name", required_argument, NULL, OPTION_NAME },
	{ "view", required_argument, NULL, OPTION_VIEW },
	{ "views", required_argument, NULL, OPTION_VIEWS },
	{ "sort", required_argument, NULL, OPTION_SORT },
	{ "limit", required_argument, NULL, 'n' },
	{ "sum", no_argument, NULL, OPTION_SUM },
	{ "table", no_argument, NULL, OPTION_FORMAT + FORMAT_TABLE },
	{ "top", no_argument, NULL, OPTION_FORMAT + FORMAT_TOP },
	{ "stacks", no_argument, NULL, OPTION_STACKS },
	{ "tree", no_argument, NULL, OPTION_TREE },
	{ "list", no_argument, NULL, OPTION_FORMAT + FORMAT_NAMES },
	{ "snap", no_argument, NULL, OPTION_FORMAT + FORMAT_SNAP },
	{ "json", no_argument, NULL, OPTION_FORMAT + FORMAT_JSON },
	{ "csv", no_argument, NULL, OPTION_FORMAT + FORMAT_CSV },
	{ "prometheus", no_argument, NULL, OPTION_FORMAT + FORMAT_PROMETHEUS },
	{ "hsperfdata", no_argument, NULL, OPTION_FORMAT + FORMAT_HSPERFDATA },
	{ "save", required_argument, NULL, OPTION_FORMAT + FORMAT_PROFILE },
	{ "output", required_argument, NULL, 'o' },
	{ "rate", no_argument, NULL, 'r' },
	{ "timestamp", no_argument, NULL, 't' },
	{ "header", required_argument, NULL, 'h' },
	{ "verbose", no_argument, NULL, 'v' },
	{ "log", required_argument, NULL, OPTION_LOG },
	{ "for", required_argument, NULL, OPTION_FOR },
	{ "timeout", required_argument, NULL, OPTION_TIMEOUT },
	{ "options", no_argument, NULL, OPTION_OPTIONS },
	{ "gc", no_argument, NULL, OPTION_GC },
	{ "check-config", required_argument, NULL, OPTION_CHECK_CONFIG },
	{ "help", no_argument, NULL, OPTION_HELP },
	{ "version", no_argument, NULL, OPTION_VERSION },
	{ 0 },
};

static struct arguments given;

static uint64_t parse_count(const char *word, const char *problem)
{
	uint64_t count = number_in(word, "", UINT64_MAX);

	if (!count)
		refuse_usage(problem, word);
	return count;
}

/* As in jstat, a comma means "or". */
static void set_regex(char *text)
{
	static regex_t regex;

	if (given.selection.regex)
		refuse_usage("give -name once; a comma in it means \"or\"", NULL);
	for (char *comma = text; (comma = strchr(comma, ','));)
		*comma = '|';
	if (regcomp(&regex, text, REG_EXTENDED) != 0)
		refuse_usage("-name takes an extended regular expression", text);
	given.selection.regex = &regex;
}

static void set_job(enum job job)
{
	if (given.job != JOB_SHOW)
		refuse_usage(
			"give one of --log, --gc, --check-config, -options and a command, once",
			NULL);
	given.job = job;
}

static void set_format(enum format format)
{
	if (given.has_format && given.format != format)
		refuse_usage("choose one way to show the counters", NULL);
	given.has_format = true;
	given.format = format;
}

static void set_once(const char **place, const char *value, const char *problem)
{
	if (*place)
		refuse_usage(problem, NULL);
	*place = value;
}

static void take_option(int option, char *value)
{
	switch (option) {
	case 's':
		add_patterns(&given.selection, value);
		break;
	case OPTION_NAME:
		set_regex(value);
		break;
	case OPTION_VIEW:
		set_once(&given.view, value, "choose one view");
		break;
	case OPTION_VIEWS:
		set_once(&given.views_file, value, "give --views once");
		break;
	case OPTION_SORT:
		given.sort_key = value;
		if (!tgpi_key_parse(value, &given.order))
			refuse_usage("--sort takes " TGPI_KEY_NAMES, value);
		break;
	case 'n':
		given.limit = parse_count(value, "the limit must be a positive number");
		break;
	case OPTION_SUM:
		given.sum = true;
		break;
	case OPTION_STACKS:
		given.stacks = true;
		break;
	case OPTION_TREE:
		given.tree = true;
		break;
	case OPTION_FORMAT + FORMAT_PROFILE:
		set_format(FORMAT_PROFILE);
		__attribute__((fallthrough));
	case 'o':
		set_once(&given.output_file, value, "name one file to write");
		break;
	case 'r':
		given.rate = true;
		break;
	case 't':
		given.timestamp = true;
		break;
	case 'h':
		given.header_every = strcmp(value, "0") == 0
					     ? 0
					     : parse_count(value, "-h takes a number of rows");
		break;
	case 'v':
		given.verbose = true;
		break;
	case OPTION_LOG:
		set_job(JOB_LOG);
		given.log = value;
		break;
	case OPTION_FOR:
		given.duration_ns = parse_time_ns(value);
		break;
	case OPTION_TIMEOUT:
		given.timeout_ns = parse_time_ns(value);
		break;
	case OPTION_OPTIONS:
		set_job(JOB_LIST_VIEWS);
		break;
	case OPTION_GC:
		set_job(JOB_COLLECT_GARBAGE);
		break;
	case OPTION_CHECK_CONFIG:
		set_job(JOB_CHECK_CONFIG);
		given.config_file = value;
		break;
	case OPTION_HELP:
		fputs(help_text, stdout);
		exit(EXIT_SUCCESS);
	case OPTION_VERSION:
		puts("counterstat (tagperf) " PACKAGE_VERSION);
		exit(EXIT_SUCCESS);
	default:
		if (option < OPTION_FORMAT)
			refuse_usage(NULL, NULL);
		set_format((enum format)(option - OPTION_FORMAT));
	}
}

/* Whether @word is a view or an option in jstat's style, and not short options such as -tvh5. */
static bool is_jstat_word(const char *word)
{
	if (word[0] != '-' || !isalpha((unsigned char)word[1]))
		return false;
	word += 1 + strspn(word + 1, "rtv");
	return *word && !(strchr("hnos", *word) && !word[1 + strspn(word + 1, "0123456789")]);
}

/* Return: false at the end of the options. */
static bool take_word(int argc, char **argv)
{
	static const char *const jstat_options[] = { "-list", "-snap", "-name", "-options",
						     "-help" };
	static char respelt[16];

	if (optind < argc && is_jstat_word(argv[optind])) {
		size_t i = 0;

		while (i < TGPI_LENGTH(jstat_options) &&
		       strcmp(argv[optind], jstat_options[i]) != 0)
			i++;
		if (i == TGPI_LENGTH(jstat_options)) {
			take_option(OPTION_VIEW, argv[optind++] + 1);
			return true;
		}
		snprintf(respelt, sizeof(respelt), "-%s", jstat_options[i]);
		argv[optind] = respelt;
	}

	/* With the dash, it keeps the order, and gives each operand as option 1. */
	int option = getopt_long(argc, argv, "-" SHORT_OPTIONS, options, NULL);

	if (option == 1)
		given.targets[given.target_count++] = optarg;
	else if (option != -1)
		take_option(option, optarg);
	return option != -1;
}

static bool looks_like_interval(const char *word)
{
	const char *rest = word + strspn(word, "0123456789.");

	return isdigit((unsigned char)*word) && strlen(rest) <= 2 && !rest[strspn(rest, "mshun")];
}

/* The first operand is a target, unless a command is. */
static void split_off_interval(void)
{
	size_t first = given.command ? 0 : 1, total = given.target_count;

	while (first < total && !looks_like_interval(given.targets[first]))
		first++;
	given.count = 1;
	if (first >= total)
		return;
	if (total - first > 2)
		refuse_usage(
			"too many arguments: nothing may follow the count, and several pids take commas",
			NULL);
	given.target_count = first;
	given.interval_ns = parse_interval_ns(given.targets[first]);
	given.count = first + 1 == total ? UINT64_MAX
					 : parse_count(given.targets[first + 1],
						       "the count must be a positive number");
}

static void choose_format(void)
{
	bool is_ranked = given.sort_key || given.limit;

	if (given.limit && !given.sort_key)
		given.order = TGPI_KEY_VALUE;
	if (!given.has_format &&
	    (given.view ||
	     (!is_ranked && (given.interval_ns || given.selection.regex || given.timestamp))))
		given.format = FORMAT_ROWS;
	if (given.format == FORMAT_TOP && !given.interval_ns) {
		given.interval_ns = TGPI_NS_PER_SECOND;
		given.count = UINT64_MAX;
	}
}

const struct arguments *parse_arguments(int argc, char **argv)
{
	given.targets = allocated(calloc((size_t)argc + 1, sizeof(char *)));
	while (take_word(argc, argv))
		continue;
	if (optind < argc) {
		set_job(JOB_RUN);
		given.command = argv + optind;
	}
	if (given.job != JOB_COLLECT_GARBAGE)
		split_off_interval();
	if (given.job == JOB_SHOW && !given.target_count)
		given.job = JOB_LIST_PROCESSES;
	if (shows_scopes(&given) && given.format != FORMAT_JSON)
		set_format(FORMAT_SCOPES);
	check_job(&given);
	choose_format();
	check_format(&given);
	if (!given.timeout_ns)
		given.timeout_ns = DEFAULT_TIMEOUT_NS;
	return &given;
}
