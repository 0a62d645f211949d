#include "tools/common/usage.h"
#include "tools/tagperf/command.h"
#include "tools/tagperf/routes.h"
#include <getopt.h>
#include <stdlib.h>

#define DEFAULT_ADDRESS "127.0.0.1:9747"

static const char help_text[] =
	"Usage: tagperf serve [OPTION...] TARGET...\n"
	"Serve counters to Prometheus at /metrics, until SIGTERM or SIGINT.\n"
	"\n"
	"  TARGET  a pid, pids joined by commas, a file, or a directory of files\n"
	"\n"
	"  -l, --listen ADDRESS:PORT  " DEFAULT_ADDRESS " by default; port 0 picks a free one\n"
	"  -s, --select PATTERN       a prefix such as gc.heap, or a glob; several with commas\n"
	"      --sum                  add the targets up\n"
	"      --help\n"
	"\n"
	"See tagperf(1).\n";

/* Return: false if help was asked for. */
static bool parse_options(int argc, char **argv, struct served *served, union address *address)
{
	static const struct option options[] = {
		{ "listen", required_argument, NULL, 'l' },
		{ "select", required_argument, NULL, 's' },
		{ "sum", no_argument, NULL, 'S' },
		{ "help", no_argument, NULL, 'H' },
		{ 0 },
	};
	const char *place = DEFAULT_ADDRESS;

	for (int option; (option = getopt_long(argc, argv, "l:s:", options, NULL)) != -1;) {
		if (option == 'l')
			place = optarg;
		else if (option == 's')
			add_patterns(&served->selection, optarg);
		else if (option == 'S')
			served->is_summed = true;
		else if (option == 'H')
			return false;
		else
			refuse_usage(NULL, NULL);
	}
	if (!address_parse(place, true, address))
		refuse_usage("--listen takes an IP address and a port, as in " DEFAULT_ADDRESS
			     " or [::1]:0",
			     place);
	if (optind == argc)
		refuse_usage("name a target: a pid, a file or a directory", NULL);
	return true;
}

static int serve(int argc, char **argv)
{
	static struct served served;
	union address address;

	if (!parse_options(argc, argv, &served, &address)) {
		fputs(help_text, stdout);
		return EXIT_SUCCESS;
	}

	struct http_site site = routes_for(&served);
	bool succeeded = served_open(&served, argv + optind) && http_serve(address, &site);

	served_close(&served);
	return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command serve_command = { "serve", "serve counters to Prometheus over HTTP", serve };
