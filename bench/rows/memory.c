#include "contender.h"
#include "peers/quill.h"
#include "peers/spdlog.h"
#include "process.h"
#include "rows/rows.h"
#include "table.h"
#include <dirent.h>
#include <err.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#define ROUNDS 25
#define LOGGER_ROUNDS 3
#define PATH_SIZE 64

static double kib_field(pid_t pid, const char *file, const char *key)
{
	char path[PATH_SIZE];

	snprintf(path, sizeof(path), "/proc/%d/%s", pid, file);

	const char *value = proc_field(path, key);

	if (!value)
		errx(EXIT_FAILURE, "%s has no %s", path, key);
	return strtod(value, NULL);
}

/* A memory file has no name. Its pages are allocated whether or not the process touched them. */
static double kib_in_memory_files(pid_t pid)
{
	char path[PATH_SIZE];
	const struct dirent *entry;
	struct stat file;
	double kib = 0;

	snprintf(path, sizeof(path), "/proc/%d/fd", pid);

	DIR *descriptors = opendir(path);

	if (!descriptors)
		err(EXIT_FAILURE, "%s", path);
	while ((entry = readdir(descriptors)))
		if (strtol(entry->d_name, NULL, 10) > STDERR_FILENO &&
		    fstatat(dirfd(descriptors), entry->d_name, &file, 0) == 0 &&
		    S_ISREG(file.st_mode) && file.st_nlink == 0)
			kib += (double)file.st_blocks / 2;
	closedir(descriptors);
	return kib;
}

static double footprint(pid_t pid)
{
	double resident = kib_field(pid, "smaps_rollup", "Rss");
	double shared_resident = kib_field(pid, "smaps_rollup", "Pss_Shmem");
	double shared_allocated = kib_in_memory_files(pid);
	double page_tables = kib_field(pid, "status", "VmPTE");

	return resident + MAX(0, shared_allocated - shared_resident) + page_tables;
}

static double sample_footprint(struct variant *variant)
{
	struct process process = process_start(variant->context, NULL);

	process_expect(&process, "ready");

	double kib = footprint(process.pid);

	process_wait(&process);
	fclose(process.output);
	return kib;
}

/* Warming up is the work here: it takes every producer round its ring or queue. */
static double sample_logger(struct variant *variant)
{
	struct workload workload = { .delivery = ASYNCHRONOUS, .producers = MAX_PRODUCERS };
	struct contender *contender = contender_start(*(enum logger *)variant->context, workload);
	double kib = footprint(contender->process.pid);

	contender_end(contender);
	return kib;
}

void log_memory_rows(void)
{
	static enum logger loggers[] = { TAGPERF, QUILL, SPDLOG };
	struct variant ours = { .sample = sample_logger, .context = &loggers[0] };
	struct variant quill = { .sample = IF_QUILL(sample_logger), .context = &loggers[1] };
	struct variant spdlog = { .sample = IF_SPDLOG(sample_logger), .context = &loggers[2] };
	const char *name = "Async memory, 8 producers";

	measure(LOGGER_ROUNDS, &ours, &quill, &spdlog);
	table_row((struct row){ name, "KiB", &ours, "quill", &quill, TIMES_CHEAPER, 0 });
	table_row((struct row){ name, "KiB", &ours, "spdlog", &spdlog, TIMES_CHEAPER, 0 });
}

void memory_rows(void)
{
	static char enabled_path[] = PROGRAMS_DIR "/memory";
	static char disabled_path[] = PROGRAMS_DIR "/memory-disabled";
	struct variant ours = { .sample = sample_footprint, .context = enabled_path };
	struct variant disabled = { .sample = sample_footprint, .context = disabled_path };

	measure(ROUNDS, &ours, &disabled);
	table_row((struct row){ "Memory", "KiB", &ours, "built with TGP_DISABLE", &disabled,
				AMOUNT_MORE, 1024 });
}
