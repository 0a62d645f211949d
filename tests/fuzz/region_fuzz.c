/*
 * A libFuzzer target for kept regions, with their traces. What decodes must go through the views'
 * analyses, and must load again once it has been saved.
 */
#include "analysis/timeline.h"
#include "profile/profile.h"
#include "reader/traced.h"
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool condition)
{
	if (!condition)
		abort();
}

/* Return: NULL if it is refused. */
static struct tgpi_snapshot *read_bytes(const void *bytes, size_t size)
{
	int fd = memfd_create("region", MFD_CLOEXEC);
	struct tgp_reader *reader = NULL;
	const struct tgp_snapshot *sample;
	char path[32];

	require(write(fd, bytes, size) == (ssize_t)size);
	snprintf(path, sizeof(path), "/proc/self/fd/%d", fd);
	if (tgpi_reader_open(path, 0, true, &reader) == 0)
		tgp_reader_sample(reader, &sample);
	close(fd);
	return reader ? tgpi_reader_close_keeping_latest(reader) : NULL;
}

static void analyse(struct tgpi_snapshot *process, struct tgpi_analysis_options options)
{
	struct tgpi_recording recording = { .process_count = 1,
					    .processes = &process,
					    .run_count = 1 };
	struct tgpi_analysis analysis;
	struct tgpi_timeline timeline;

	options.run = process->trace->run;
	require(tgpi_analyse(&recording, &options, &analysis) == 0);
	require(tgpi_timeline_build(&analysis, &timeline) == 0);
	tgpi_timeline_free(&timeline);
	tgpi_analysis_free(&analysis);
}

static void save_and_load(const struct tgpi_snapshot *process)
{
	TGPI_BUFFER(saved, 4096);
	const struct tgp_snapshot *view = &process->view;
	const struct tgpi_trace *trace = process->trace;

	require(tgpi_profile_encode(&saved, &view, &trace, 1) == 0);

	struct tgpi_snapshot *again = read_bytes(saved.bytes, saved.length);

	if (!again)
		fprintf(stderr, "%s\n", tgp_reader_error());
	require(again);
	tgpi_snapshot_free(again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct tgpi_snapshot *process = read_bytes(data, size);

	if (process && process->trace) {
		analyse(process, (struct tgpi_analysis_options){ .roots = TGPI_ROOTS_THREAD });
		analyse(process, (struct tgpi_analysis_options){ .roots = TGPI_ROOTS_SCOPE,
								 .by_code = true,
								 .folds_recursion = true });
		save_and_load(process);
	}
	tgpi_snapshot_free(process);
	return 0;
}
