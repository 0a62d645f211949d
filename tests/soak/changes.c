#include "changes.h"

#include <err.h>
#include <stdio.h>
#include <tagperf/yaml.h>

#define PATH "soak.yaml"
#define ROTATION "filesize: 32k, filecount: 1000"

static void write_configuration(bool is_noisy)
{
	const char *decorators = is_noisy ? "[uptime, tid]" : "[level, tags]";
	FILE *file = fopen(PATH, "w");

	if (!file)
		err(1, PATH);
	fprintf(file,
		"outputs:\n"
		"- {file: sync.log, selections: sync, decorators: %s, " ROTATION "}\n"
		"- {file: stall.log, selections: stall, decorators: %s, async: stall, " ROTATION
		"}\n"
		"- {file: drop.log, selections: drop, async: drop, " ROTATION "}\n",
		decorators, decorators);
	if (is_noisy)
		fputs("- {file: reloaded.log, selections: noise=debug, filecount: 0, buffer: 4k}\n",
		      file);
	if (fclose(file) != 0)
		err(1, PATH);
}

void load_configuration(void)
{
	struct tgp_tagset *idle;

	write_configuration(false);
	if (tgp_tagset_register("idle", "Nothing is logged to it", &idle) < 0 ||
	    tgp_yaml_load(PATH) < 0)
		errx(1, "cannot load " PATH);
}

void change_configuration(unsigned int turn)
{
	/* Noise stays off asynchronous outputs, where turning it off would count lines as dropped.
	 */
	static const char *const options[] = {
		"noise=debug:sync.log:uptime", "noise=debug:passing.log::filecount=0,format=json",
		"idle=trace:stall.log:pid",    "noise=off:sync.log:tags",
		"idle=trace:drop.log",	       "noise=off:passing.log",
		"idle=off:stall.log",	       "idle=off:drop.log",
	};
	const char *option = options[turn % (sizeof(options) / sizeof(*options))];

	if (tgp_log_configure(option) < 0)
		errx(1, "cannot apply %s", option);
	if (turn % 3 == 0) {
		write_configuration(turn % 2);
		if (tgp_yaml_reload() < 0)
			errx(1, "cannot reload " PATH);
	}
}
