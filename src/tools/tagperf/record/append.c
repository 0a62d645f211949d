#include "tools/tagperf/record/append.h"

#include "base/text.h"
#include "profile/profile.h"
#include "tools/common/usage.h"
#include "tools/tagperf/common/input.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static struct stat status_or_zeroes(const char *path)
{
	struct stat status;

	return stat(path, &status) == 0 ? status : (struct stat){ 0 };
}

/* A name of digits alone would be taken for a pid. */
static struct tgpi_recording *load_file(const char *path)
{
	char *file = text_of("%s%s", strchr(path, '/') ? "" : "./", path);
	struct tgpi_recording *recording = input_load(file);

	free(file);
	return recording;
}

/* Only the recorder learns how a command ended. */
static bool was_recorded(const struct tgpi_recording *recording)
{
	for (size_t i = 0; i < recording->process_count; i++)
		if (recording->processes[i]->trace->wait_status != -1)
			return true;
	return false;
}

/* -t thins out only the first run's timeline, so it may differ. Return: a text to free. */
static char *without_time_filter(const char *filters)
{
	char *spaced = text_of("%s%s", *filters ? " " : "", filters);
	char *option = strstr(spaced, " -t ");

	if (option) {
		const char *rest = strchrnul(option + strlen(" -t "), ' ');

		memmove(option, rest, strlen(rest) + 1);
	}
	return spaced;
}

static bool has_same_filters(const struct tgpi_recording *recording, const struct record_plan *plan)
{
	char *noted = recorder_noted_filters(&plan->filter);
	char *theirs = without_time_filter(recording->processes[0]->trace->filters);
	char *ours = without_time_filter(noted);
	bool is_same = strcmp(theirs, ours) == 0;

	free(noted);
	free(theirs);
	free(ours);
	return is_same;
}

/* The reader skips the sections and fields of later releases, so the file would shrink by them. */
static bool would_lose_data(const struct append_base *base)
{
	TGPI_BUFFER(again, 64);
	TGPI_BUFFER(ends, 64);

	for (size_t i = 0; i < base->recording->process_count; i++)
		tgpi_profile_add(&again, &ends, &base->recording->processes[i]->view,
				 base->recording->processes[i]->trace);
	if (tgpi_profile_finish(&again, &ends) < 0)
		allocated(NULL);
	return again.length < (size_t)base->status.st_size;
}

static bool can_take(const char *path, const struct append_base *base,
		     const struct record_plan *plan)
{
	const struct tgpi_recording *recording = base->recording;
	const char *filters = recording->processes[0]->trace->filters;

	if (!was_recorded(recording)) {
		complain(path, "cannot append: it has no finished run of tagperf record");
	} else if (!has_same_filters(recording, plan)) {
		complain(path, "cannot append: the filters differ");
		fputs("  It was recorded with ", stderr);
		tgpi_text_print(stderr, *filters ? filters : "none");
		fputs(".\n", stderr);
	} else if (recording->run_count > MAX_RUNS - plan->runs) {
		complain(path, "cannot append: it has %" PRIu32 " of at most %d runs",
			 recording->run_count, MAX_RUNS);
	} else if (would_lose_data(base)) {
		complain(path,
			 "cannot append: it has data of a later release, which would be lost");
	} else {
		return true;
	}
	return false;
}

bool append_load(const char *path, const struct record_plan *plan, struct append_base *base)
{
	base->status = status_or_zeroes(path);
	if (base->status.st_mode && !S_ISREG(base->status.st_mode)) {
		complain(path, "cannot append: it is not a regular file");
		return false;
	}
	if (!base->status.st_size)
		return true;
	base->recording = load_file(path);
	if (!base->recording)
		complain(path, "cannot append: it is not a recording that can be read");
	return base->recording && can_take(path, base, plan);
}

bool append_is_current(const char *path, const struct append_base *base)
{
	struct stat now = status_or_zeroes(path);

	/* A replacement may get the number of an inode that was freed. */
	if (now.st_ino == base->status.st_ino && now.st_size == base->status.st_size)
		return true;
	complain(path, "cannot append: it changed while the command ran");
	return false;
}
