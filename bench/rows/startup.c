#include "base/clock.h"
#include "peers/mmv.h"
#include "peers/spdlog.h"
#include "process.h"
#include "rows/rows.h"
#include "table.h"

#define ROUNDS 500

struct command {
	const char *path;
	const char *argument;
	const char *line; /* what it must print, or NULL */
};

static double sample_lifetime(struct variant *variant)
{
	const struct command *command = variant->context;
	uint64_t start = tgpi_clock_ns(CLOCK_MONOTONIC);
	struct process process = process_start(command->path, command->argument);

	process_wait(&process);

	uint64_t end = tgpi_clock_ns(CLOCK_MONOTONIC);

	if (command->line)
		process_expect(&process, command->line);
	fclose(process.output);
	return (double)(end - start) / 1000;
}

static struct variant lifetime_of(struct command *command)
{
	return (struct variant){ .sample = command->path ? sample_lifetime : NULL,
				 .context = command };
}

void startup_rows(void)
{
	struct variant empty =
		lifetime_of(&(struct command){ .path = PROGRAMS_DIR "/start-empty" });
	struct variant searching =
		lifetime_of(&(struct command){ .path = PROGRAMS_DIR "/start-searching" });
	struct variant ours = lifetime_of(&(struct command){
		PROGRAMS_DIR "/start-tagperf", "-Xlog:app", "started with 1 argument" });
	struct variant spdlog = lifetime_of(&(struct command){
		IF_SPDLOG(PROGRAMS_DIR "/start-spdlog"), NULL, "started with 1 argument" });
	struct variant mmv =
		lifetime_of(&(struct command){ .path = IF_MMV(PROGRAMS_DIR "/start-mmv") });

	measure(ROUNDS, &empty, &searching, &ours, &spdlog, &mmv);
	ours.median -= searching.median;
	spdlog.median -= empty.median;
	mmv.median -= empty.median;
	table_row(
		(struct row){ "Start-up added", "us", &ours, "spdlog", &spdlog, TIMES_CHEAPER, 4 });
	table_row((struct row){ "Start-up added", "us", &ours, "MMV", &mmv, TIMES_CHEAPER, 8 });
	table_note("Start-up is added to the %.0f us of an empty dynamic program.", empty.median);
	table_note(
		"Searching the build folder for libraries takes %.0f us, which is left out of ours.",
		searching.median - empty.median);
}
