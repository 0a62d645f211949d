#include "tools/common/usage.h"
#include "tools/tagperf/common/command.h"
#include "tools/tagperf/serve/routes.h"
#include <getopt.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_ADDRESS "127.0.0.1:9747"

static const char help_text[] =
	"Usage: tagperf serve [OPTION...] TARGET...\n"
	"Serve the viewer at /, and counters to Prometheus at /metrics, until SIGTERM or SIGINT.\n"
	"\n"
	"  TARGET  a pid, pids joined by commas, a file, or a directory of files\n"
	"\n"
	"  -l, --listen ADDRESS:PORT  " DEFAULT_ADDRESS " by default; port 0 picks a free one\n"
	"      --allow-host NAME      answer to this host name too\n"
	"      --metrics-only         leave out the viewer and its API\n"
	"      --help\n"
	"\n"
	"For the viewer:\n"
	"      --no-fold              keep a node for each level of a recursion\n"
	"      --keep-overhead        leave the hooks' own cost in the times\n"
	"      --run N                which of several runs; the first by default\n"
	"\n"
	"For /metrics:\n"
	"  -s, --select PATTERN       a prefix such as gc.heap, or a glob; several with commas\n"
	"      --sum                  add the targets up\n"
	"\n"
	"See tagperf-serve(1).\n";

struct service {
	const char *place;
	struct hosts hosts;
	bool omits_viewer;
	struct metrics metrics;
	struct store store;
};

static void allow_host(struct hosts *hosts, const char *name)
{
	if (!*name || strpbrk(name, ":/"))
		refuse_usage("--allow-host takes a host name without a port", name);
	hosts->names = allocated(reallocarray(hosts->names, hosts->name_count + 1, sizeof(char *)));
	hosts->names[hosts->name_count++] = name;
}

static void take_option(struct service *service, int option)
{
	struct tgpi_analysis_options *analysis = &service->store.options;

	switch (option) {
	case 'l':
		service->place = optarg;
		break;
	case 'A':
		allow_host(&service->hosts, optarg);
		break;
	case 'M':
		service->omits_viewer = true;
		break;
	case 'F':
		analysis->folds_recursion = false;
		break;
	case 'O':
		analysis->keeps_overhead = true;
		break;
	case 'R':
		analysis->run = (uint32_t)number_in(optarg, "", INT32_MAX);
		if (!analysis->run--)
			refuse_usage("--run takes a number from 1", optarg);
		break;
	case 's':
		add_patterns(&service->metrics.selection, optarg);
		break;
	case 'S':
		service->metrics.is_summed = true;
		break;
	default:
		refuse_usage(NULL, NULL);
	}
}

/* Return: false if help was asked for. */
static bool parse_options(int argc, char **argv, struct service *service, union address *address)
{
	static const struct option options[] = {
		{ "listen", required_argument, NULL, 'l' },
		{ "allow-host", required_argument, NULL, 'A' },
		{ "metrics-only", no_argument, NULL, 'M' },
		{ "no-fold", no_argument, NULL, 'F' },
		{ "keep-overhead", no_argument, NULL, 'O' },
		{ "run", required_argument, NULL, 'R' },
		{ "select", required_argument, NULL, 's' },
		{ "sum", no_argument, NULL, 'S' },
		{ "help", no_argument, NULL, 'H' },
		{ 0 },
	};

	for (int option; (option = getopt_long(argc, argv, "l:s:", options, NULL)) != -1;) {
		if (option == 'H')
			return false;
		take_option(service, option);
	}
	if (!address_parse(service->place, true, address))
		refuse_usage("--listen takes an IP address and a port, as in " DEFAULT_ADDRESS
			     " or [::1]:0",
			     service->place);
	if (optind == argc)
		refuse_usage("name a target: a pid, a file or a directory", NULL);
	service->hosts.is_loopback = address_is_loopback(address);
	return true;
}

/* @words end with NULL. Return: false if failures, which have been reported, leave nothing live. */
static bool open_targets(struct service *service, char *const *words)
{
	struct catalogue *catalogue = service->omits_viewer ? NULL : &service->store.catalogue;
	bool import_has_failed = false;

	metrics_open(&service->metrics);
	for (; *words; words++) {
		if (catalogue && catalogue_import(catalogue, *words, &import_has_failed))
			continue;

		const char *path = metrics_add(&service->metrics, *words);

		if (catalogue)
			catalogue_add(catalogue, *words, path);
	}
	return !import_has_failed && metrics_are_worth_serving(&service->metrics);
}

static int serve(int argc, char **argv)
{
	static struct service service = { .place = DEFAULT_ADDRESS,
					  .store.options.folds_recursion = true };
	union address address;

	if (!parse_options(argc, argv, &service, &address)) {
		fputs(help_text, stdout);
		return EXIT_SUCCESS;
	}
	/* Threads take turns at the same work, and each would keep an arena of freed samples. */
	mallopt(M_ARENA_MAX, 1);

	bool succeeded = open_targets(&service, argv + optind) &&
			 routes_serve(address, service.hosts, &service.metrics,
				      service.omits_viewer ? NULL : &service.store);

	store_free(&service.store);
	metrics_close(&service.metrics);
	free(service.hosts.names);
	return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command serve_command = { "serve", "serve the viewer, and counters to Prometheus",
				       serve };
