#include "tools/tagperf/serve/origin.h"

#include "reader/traced.h"
#include "tools/common/usage.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Return: whether @rc, which the reader has just given, is a success. */
static bool note(struct origin *origin, int rc)
{
	free(origin->failure);
	origin->failure = rc < 0 ? text_of("%s: %s", origin->name, tgp_reader_error()) : NULL;
	origin->error = rc;
	return rc == 0;
}

static int open_reader(const struct origin *origin, size_t index, bool wants_trace,
		       struct tgp_reader **out)
{
	if (!origin->pid)
		return tgpi_reader_open(origin->name, index, wants_trace, out);
	return index ? -ERANGE : tgpi_reader_attach(origin->pid, wants_trace, out);
}

/* Return: false on failure; otherwise *@out is the reader, or NULL after the last process. */
static bool open_next(struct origin *origin, size_t index, bool wants_trace,
		      struct tgp_reader **out)
{
	*out = NULL;

	int rc = open_reader(origin, index, wants_trace, out);

	return note(origin, index && rc == -ERANGE ? 0 : rc);
}

static void close_keeper(struct origin *origin)
{
	tgp_reader_close(origin->keeper);
	origin->keeper = NULL;
}

static void close_readers(struct origin *origin)
{
	while (origin->count)
		tgp_reader_close(origin->watchers[--origin->count]);
	close_keeper(origin);
}

static bool sample_counters(struct origin *origin)
{
	for (size_t i = 0; i < origin->count; i++) {
		const struct tgp_snapshot *view;

		if (!note(origin, tgp_reader_sample(origin->watchers[i], &view)))
			return false;
		origin->counters[i] = view;
		origin->is_running = view->state == TGP_STATE_RUNNING;
	}
	return true;
}

static void open_readers(struct origin *origin)
{
	struct tgp_reader *reader;

	close_readers(origin);
	origin->version++;
	if (!origin->pid)
		stat(origin->name, &origin->file);
	while (open_next(origin, origin->count, false, &reader) && reader) {
		size_t count = ++origin->count;

		origin->watchers = allocated(reallocarray(origin->watchers, count, sizeof(void *)));
		origin->counters = allocated(reallocarray(origin->counters, count, sizeof(void *)));
		origin->watchers[count - 1] = reader;
	}
	if (origin->failure || !sample_counters(origin) ||
	    (origin->is_running && !open_next(origin, 0, true, &origin->keeper))) {
		close_readers(origin);
		origin->is_running = false;
	}
}

static struct origin *origin_new(char *name, pid_t pid)
{
	struct origin *origin = allocated(malloc(sizeof(*origin)));

	*origin = (struct origin){ .references = 1, .pid = pid };
	origin->name = name;
	return origin;
}

struct origin *origin_of_pid(pid_t pid)
{
	struct origin *origin = origin_new(text_of("%d", (int)pid), pid);

	open_readers(origin);
	return origin;
}

struct origin *origin_of_file(const char *path)
{
	struct origin *origin = origin_new(text_of("%s", path), 0);

	open_readers(origin);
	return origin;
}

struct origin *origin_of_import(const char *path, struct tgpi_snapshot *process)
{
	struct origin *origin = origin_new(text_of("%s", path), 0);

	origin->final = process;
	return origin;
}

struct origin *origin_keep(struct origin *origin)
{
	origin->references++;
	return origin;
}

void origin_release(struct origin *origin)
{
	if (--origin->references)
		return;
	close_readers(origin);
	tgpi_snapshot_free(origin->final);
	free(origin->watchers);
	free(origin->counters);
	free(origin->failure);
	free(origin->name);
	free(origin);
}

static bool is_unchanged(const struct stat *old, const struct stat *now)
{
	return old->st_ino == now->st_ino && old->st_size == now->st_size &&
	       memcmp(&old->st_mtim, &now->st_mtim, sizeof(old->st_mtim)) == 0;
}

/* A pid is never attached again: by now it may be that of another process. */
void origin_look(struct origin *origin)
{
	struct stat now;

	if (origin->is_running)
		sample_counters(origin);
	if (origin->is_running || origin->pid || origin->final || stat(origin->name, &now) < 0)
		return;
	/* What has left its file can be read from that, and need not hold a descriptor. */
	if (origin->keeper || origin->failure || !is_unchanged(&origin->file, &now))
		open_readers(origin);
}

/* Return: NULL on failure. */
static struct tgpi_snapshot *take_sample(struct origin *origin, struct tgp_reader *reader)
{
	const struct tgp_snapshot *view;

	if (!note(origin, tgp_reader_sample(reader, &view)))
		return NULL;
	if (tgp_reader_name_threads(reader) < 0)
		allocated(NULL);
	return tgpi_reader_take_latest(reader);
}

static void append(struct tgpi_recording *recording, struct tgpi_snapshot *process)
{
	recording->processes = allocated(
		reallocarray(recording->processes, recording->process_count + 1, sizeof(void *)));
	recording->processes[recording->process_count++] = process;
}

static bool load_file(struct origin *origin, struct tgpi_recording *recording)
{
	struct tgp_reader *reader;

	for (size_t i = 0; open_next(origin, i, true, &reader) && reader; i++) {
		struct tgpi_snapshot *process = take_sample(origin, reader);

		tgp_reader_close(reader);
		if (!process)
			break;
		append(recording, process);
	}
	return !origin->failure;
}

/* It is never opened anew: its file may be gone, and its pid another's. Return: NULL on failure. */
static struct tgpi_snapshot *sample_keeper(struct origin *origin)
{
	struct tgpi_snapshot *process = take_sample(origin, origin->keeper);

	if (process && process->view.state != TGP_STATE_RUNNING) {
		close_keeper(origin);
		origin->final = process;
	}
	return process;
}

bool origin_load(struct origin *origin, struct tgpi_recording *recording)
{
	struct tgpi_snapshot *process = origin->keeper ? sample_keeper(origin) : origin->final;

	if (process) {
		append(recording, process);
		return true;
	}
	return !origin->keeper && !origin->pid && load_file(origin, recording);
}
