#include "lines.h"

#include <err.h>
#include <glob.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tagperf.h>
#include <unistd.h>

struct tally {
	unsigned int round;
	bool is_seen[ROUND_STEPS];
	uint64_t lines;
	uint64_t announced; /* as dropped, in the file itself */
	uint64_t archives;
};

void log_step(unsigned int round, unsigned int step)
{
	tgp_info("sync", "step %u of round %u", step, round);
	tgp_info("stall", "step %u of %s %u", step, "round", round);
	tgp_info("drop", "step %u of %s %u", step, "round", round);
}

/* Return: whether the line is whole, and new. */
static bool take_line(struct tally *tally, const char *line)
{
	const char *decorated = strstr(line, "] "), *text = decorated ? decorated + 2 : line;
	char *rest, expected[64];
	unsigned long number = strtoul(text + strspn(text, "step"), &rest, 10);

	if (strcmp(rest, " messages dropped due to async logging\n") == 0) {
		tally->announced += number;
		return true;
	}
	if (strcmp(text, "noise\n") == 0)
		return true;
	snprintf(expected, sizeof(expected), "step %lu of round %u\n", number, tally->round);
	if (strcmp(text, expected) != 0 || number >= ROUND_STEPS || tally->is_seen[number])
		return false;
	tally->is_seen[number] = true;
	tally->lines++;
	return true;
}

static void take_archive(struct tally *tally, const char *path)
{
	FILE *file = fopen(path, "r");
	char line[256];

	if (!file)
		err(1, "%s", path);
	while (fgets(line, sizeof(line), file))
		if (!take_line(tally, line))
			errx(1, "%s: this line is torn, late or there twice: %s", path, line);
	fclose(file);
	tally->archives++;
}

static uint64_t check_output(const char *pattern, unsigned int round, uint64_t dropped)
{
	struct tally tally = { .round = round };
	glob_t archives;

	if (glob(pattern, 0, NULL, &archives) != 0)
		errx(1, "there is no %s", pattern);
	for (size_t i = 0; i < archives.gl_pathc; i++)
		take_archive(&tally, archives.gl_pathv[i]);
	if (tally.lines + dropped != ROUND_STEPS || tally.announced != dropped)
		errx(1,
		     "%s of round %u: %" PRIu64 " of %u lines are there; %" PRIu64
		     " are counted as dropped, and the files speak of %" PRIu64,
		     pattern, round, tally.lines, ROUND_STEPS, dropped, tally.announced);
	for (size_t i = 0; i < archives.gl_pathc; i++)
		unlink(archives.gl_pathv[i]);
	globfree(&archives);
	return tally.archives;
}

uint64_t check_lines(unsigned int round, uint64_t dropped)
{
	if (tgp_log_flush() < 0 || tgp_log_rotate() < 0)
		errx(1, "cannot flush and rotate");
	return check_output("sync.log.[0-9]*", round, 0) +
	       check_output("stall.log.[0-9]*", round, 0) +
	       check_output("drop.log.[0-9]*", round, dropped);
}
