#include "tools/tagperf/one_step.h"

#include "base/trace_format.h"
#include "base/write.h"
#include "tools/common/launch.h"
#include "tools/common/usage.h"
#include "tools/tagperf/common/filter_options.h"
#include "tools/tagperf/common/input.h"
#include "tools/tagperf/record/recorder.h"
#include "tools/tagperf/views/replay.h"
#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static void parse_options(int argc, char **argv, struct record_plan *plan,
			  struct view_options *view)
{
	static const struct option options[] = {
		FILTER_LONG_OPTIONS,
		{ "srcline", no_argument, NULL, 'S' },
		{ "timeline", required_argument, NULL, 'L' },
		{ 0 },
	};
	struct tgpi_filter *filter = &view->analysis.filter;

	for (int option;
	     (option = getopt_long(argc, argv, "+" FILTER_LETTERS, options, NULL)) != -1;) {
		if (option == 'S')
			view->srcline = true;
		else if (option == 'L')
			plan->timeline = recorder_check_timeline(optarg);
		else if (!filter_take_option(filter, option, optarg))
			refuse_usage(NULL, NULL);
	}
	if (optind == argc)
		refuse_usage("name a command or a program", NULL);
	plan->command = argv + optind;
	/* What is too short to be shown need not be kept. The other filters act at reading. */
	plan->filter.shortest_ns = filter->shortest_ns < TGPI_MAX_SHORTEST_NS
					   ? filter->shortest_ns
					   : TGPI_MAX_SHORTEST_NS;
}

/* The file has no name, so nothing is left of it however we end. */
static struct tgpi_recording *load(struct tgpi_span profile)
{
	int fd = memfd_create("profile", MFD_CLOEXEC);
	int rc = fd < 0 ? -errno : tgpi_write_all(fd, &profile, true);
	char *path = text_of("/proc/self/fd/%d", fd);
	struct tgpi_recording *recording = rc == 0 ? input_load(path) : NULL;

	if (rc < 0)
		complain(NULL, "cannot keep the profile in memory: %s", strerror(-rc));
	if (fd >= 0)
		close(fd);
	free(path);
	return recording;
}

int record_and_replay(int argc, char **argv)
{
	TGPI_BUFFER(profile, 4096);
	struct record_plan plan = { .runs = 1, .timeline = DEFAULT_TIMELINE };
	struct view_options view = { 0 };

	parse_options(argc, argv, &plan, &view);

	int status = recorder_run(&plan, &profile, &(struct record_summary){ 0 });

	launch_release_signals();

	struct tgpi_recording *recording =
		profile.length ? load((struct tgpi_span){ profile.bytes, profile.length }) : NULL;
	int replayed = recording ? replay_recording(recording, view) : EXIT_CANNOT_PREPARE;

	input_free(recording);
	filter_free(&view.analysis.filter);
	return status ? status : replayed;
}
