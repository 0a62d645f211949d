#include "tools/counterstat/arguments.h"

#include "base/text.h"
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define NS_PER_MS UINT64_C(1000000)
#define DEFAULT_TIMEOUT_NS (2000 * NS_PER_MS)
#define MAX_INTERVAL_MS (UINT64_C(24) * 3600 * 1000)

static const char help[] =
	"Usage: counterstat [OPTION...] PID [INTERVAL [COUNT]]\n"
	"   or: counterstat --log TEXT [--for TIME] [--timeout TIME] PID\n"
	"   or: counterstat --check-config FILE\n"
	"Show the counters of a running process that uses tagperf, or change its logging.\n"
	"\n"
	"  INTERVAL            the time between samples, such as 250ms or 2s; a bare number is ms\n"
	"  COUNT               how many samples to take; by default, until the process ends\n"
	"\n"
	"      --json          one JSON object per sample and line\n"
	"  -v, --verbose       add each counter's description to the table\n"
	"      --log TEXT      apply TEXT as if it followed -Xlog:; or list, rotate, disable\n"
	"      --for TIME      take that change back after TIME, such as 30s, 5m or 1h\n"
	"      --timeout TIME  how long to wait for the reply; 2s by default\n"
	"      --check-config FILE\n"
	"                      check a YAML configuration, and print the options that it means\n"
	"      --help          show this text\n"
	"      --version       show the version\n"
	"\n"
	"See counterstat(1).\n";

__attribute__((noreturn)) static void refuse(const char *problem, const char *word)
{
	if (problem)
		fprintf(stderr, "counterstat: %s", problem);
	if (word) {
		fputs(", not '", stderr);
		tgpi_text_print(stderr, word);
		fputc('\'', stderr);
	}
	fprintf(stderr, "%sTry 'counterstat --help'.\n", problem ? "\n" : "");
	exit(EXIT_USAGE);
}

/* Return: the decimal number from 1 to @max that @word is, followed by @suffix; otherwise 0. */
static uint64_t parse_number(const char *word, const char *suffix, uint64_t max)
{
	char *end;

	errno = 0;

	uint64_t number = strtoumax(word, &end, 10);

	return *word >= '0' && *word <= '9' && !errno && number <= max && strcmp(end, suffix) == 0
		       ? number
		       : 0;
}

static uint64_t parse_interval_ms(const char *word)
{
	return parse_number(word, "", MAX_INTERVAL_MS) + parse_number(word, "ms", MAX_INTERVAL_MS) +
	       parse_number(word, "s", MAX_INTERVAL_MS / 1000) * 1000;
}

/* A bare number is refused: "--for 30" could be meant as seconds or as minutes. */
static uint64_t parse_time_ns(const char *word)
{
	static const struct {
		const char *suffix;
		uint64_t ms;
	} units[] = { { "ms", 1 }, { "s", 1000 }, { "m", 60000 }, { "h", 3600000 } };
	uint64_t ms = 0;

	for (size_t i = 0; i < sizeof(units) / sizeof(units[0]); i++)
		ms += parse_number(word, units[i].suffix, MAX_INTERVAL_MS / units[i].ms) *
		      units[i].ms;
	if (!ms)
		refuse("a time must be a whole number of ms, s, m or h, from 1ms to a day", word);
	return ms * NS_PER_MS;
}

static void check_combination(int operands, struct arguments *arguments)
{
	bool samples = arguments->json || arguments->verbose || operands > 1;

	if (!arguments->log && (arguments->duration_ns || arguments->timeout_ns))
		refuse("--for and --timeout go with --log", NULL);
	if (arguments->log && samples)
		refuse("--log takes a pid, and no interval or format", NULL);
	if (arguments->config_file && (samples || operands || arguments->log))
		refuse("--check-config takes a file, and nothing else", NULL);
	if (!arguments->timeout_ns)
		arguments->timeout_ns = DEFAULT_TIMEOUT_NS;
}

static void parse_operands(int count, char **words, struct arguments *arguments)
{
	if (count < 1)
		refuse("name the process by its pid", NULL);
	if (count > 3)
		refuse("too many arguments: nothing may follow the count", NULL);
	arguments->pid = (pid_t)parse_number(words[0], "", INT_MAX);
	if (!arguments->pid)
		refuse("the pid must be a positive number", words[0]);
	arguments->count = 1;
	if (count < 2)
		return;
	arguments->interval_ns = parse_interval_ms(words[1]) * NS_PER_MS;
	if (!arguments->interval_ns)
		refuse("the interval must be a whole number of ms or s, from 1ms to a day",
		       words[1]);
	arguments->count = count < 3 ? UINT64_MAX : parse_number(words[2], "", UINT64_MAX);
	if (!arguments->count)
		refuse("the count must be a positive number", words[2]);
}

struct arguments parse_arguments(int argc, char **argv)
{
	enum {
		OPTION_JSON = CHAR_MAX + 1,
		OPTION_LOG,
		OPTION_FOR,
		OPTION_TIMEOUT,
		OPTION_CHECK_CONFIG,
		OPTION_HELP,
		OPTION_VERSION,
	};
	static const struct option options[] = {
		{ "json", no_argument, NULL, OPTION_JSON },
		{ "verbose", no_argument, NULL, 'v' },
		{ "log", required_argument, NULL, OPTION_LOG },
		{ "for", required_argument, NULL, OPTION_FOR },
		{ "timeout", required_argument, NULL, OPTION_TIMEOUT },
		{ "check-config", required_argument, NULL, OPTION_CHECK_CONFIG },
		{ "help", no_argument, NULL, OPTION_HELP },
		{ "version", no_argument, NULL, OPTION_VERSION },
		{ 0 },
	};
	struct arguments arguments = { 0 };
	int log_count = 0;

	for (int option; (option = getopt_long(argc, argv, "v", options, NULL)) != -1;) {
		switch (option) {
		case OPTION_JSON:
			arguments.json = true;
			break;
		case 'v':
			arguments.verbose = true;
			break;
		case OPTION_LOG:
			if (++log_count > 1)
				refuse("give --log once, and run counterstat again for more", NULL);
			arguments.log = optarg;
			break;
		case OPTION_FOR:
			arguments.duration_ns = parse_time_ns(optarg);
			break;
		case OPTION_TIMEOUT:
			arguments.timeout_ns = parse_time_ns(optarg);
			break;
		case OPTION_CHECK_CONFIG:
			arguments.config_file = optarg;
			break;
		case OPTION_HELP:
			fputs(help, stdout);
			exit(EXIT_SUCCESS);
		case OPTION_VERSION:
			puts("counterstat (tagperf) " PACKAGE_VERSION);
			exit(EXIT_SUCCESS);
		default:
			refuse(NULL, NULL);
		}
	}
	check_combination(argc - optind, &arguments);
	if (!arguments.config_file)
		parse_operands(argc - optind, argv + optind, &arguments);
	return arguments;
}
