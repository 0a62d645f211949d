#include "reader/error.h"
#include "reader/source.h"
#include "reader/traced.h"
#include "snapshot/threads.h"
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <tagperf/reader.h>
#include <unistd.h>

struct tgp_reader {
	struct tgpi_source
		*source; /* NULL after the final sample, so the dead hold no descriptor */
	struct tgpi_snapshot *latest;
	struct tgpi_snapshot *earlier;
	pid_t pid; /* 0 for a file, whose pid may be of another namespace */
};

static int (*const attachers[])(pid_t, struct tgpi_source **) = {
	tgpi_region_source_attach,
	tgpi_jvm_source_attach,
};

static int (*const openers[])(const struct tgpi_source_file *, struct tgpi_source **) = {
	tgpi_region_source_open,
	tgpi_profile_source_open,
	tgpi_jvm_source_open,
};

static int wrap(struct tgpi_source *source, pid_t pid, bool wants_trace, struct tgp_reader **out)
{
	struct tgp_reader *reader = calloc(1, sizeof(*reader));

	if (!reader) {
		source->close(source);
		return -ENOMEM;
	}
	source->wants_trace = wants_trace;
	reader->source = source;
	reader->pid = pid;
	*out = reader;
	return 0;
}

int tgpi_reader_attach(pid_t pid, bool wants_trace, struct tgp_reader **out)
{
	struct tgpi_source *source = NULL;
	int rc = -ENODATA;

	tgpi_reader_begin();
	for (size_t i = 0; rc == -ENODATA && i < TGPI_LENGTH(attachers); i++)
		rc = attachers[i](pid, &source);
	return tgpi_reader_finish(source ? wrap(source, pid, wants_trace, out) : rc);
}

int tgp_reader_attach(pid_t pid, struct tgp_reader **out)
{
	return tgpi_reader_attach(pid, false, out);
}

static int refuse_irregular_file(void)
{
	return tgpi_reader_fail(-ENODATA, "not a regular file");
}

static int open_source(const struct tgpi_source_file *file, struct tgpi_source **out)
{
	struct stat status;

	if (fstat(file->fd, &status) < 0)
		return -errno;
	if (!S_ISREG(status.st_mode))
		return refuse_irregular_file();
	if (!status.st_size)
		return tgpi_reader_fail(-ENODATA, "the file is empty");
	for (size_t i = 0; i != TGPI_LENGTH(openers); i++) {
		int rc = openers[i](file, out);

		if (rc != -ENODATA)
			return rc;
	}
	return tgpi_reader_fail(-ENODATA, "neither a profile, a region nor hsperfdata");
}

int tgpi_reader_open(const char *path, size_t index, bool wants_trace, struct tgp_reader **out)
{
	struct stat status;

	/* Merely opening a device can have effects, and a FIFO's waiting writer would get SIGPIPE.
	 */
	if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
		return refuse_irregular_file();

	/* It may have become a FIFO since, which must not make us wait. */
	struct tgpi_source_file file = { open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY),
					 path, index, wants_trace };
	struct tgpi_source *source = NULL;

	if (file.fd < 0)
		return tgpi_reader_fail(-errno, "%m");
	tgpi_reader_begin();

	int rc = open_source(&file, &source);

	if (!source)
		close(file.fd);
	return tgpi_reader_finish(source ? wrap(source, 0, wants_trace, out) : rc);
}

int tgp_reader_open(const char *path, size_t index, struct tgp_reader **out)
{
	return tgpi_reader_open(path, index, false, out);
}

static int advance(struct tgp_reader *reader)
{
	struct tgpi_snapshot *snapshot;
	int rc = reader->source->sample(reader->source, &snapshot);

	if (rc != 0)
		return rc;
	if (reader->latest)
		tgpi_snapshot_keep_rising(snapshot, &reader->latest->view);
	tgpi_snapshot_free(reader->earlier);
	reader->earlier = reader->latest;
	reader->latest = snapshot;
	if (snapshot->view.state != TGP_STATE_RUNNING) {
		reader->source->close(reader->source);
		reader->source = NULL;
	}
	return 0;
}

int tgp_reader_sample(struct tgp_reader *reader, const struct tgp_snapshot **out)
{
	tgpi_reader_begin();

	int rc = reader->source ? advance(reader) : 0;

	if (rc == 0)
		*out = &reader->latest->view;
	return tgpi_reader_finish(rc);
}

int tgp_reader_name_threads(struct tgp_reader *reader)
{
	char tasks[32];

	if (!reader->pid || !reader->latest || reader->latest->view.state != TGP_STATE_RUNNING)
		return 0;
	snprintf(tasks, sizeof(tasks), "/proc/%d/task", (int)reader->pid);
	tgpi_reader_begin();
	return tgpi_reader_finish(tgpi_name_threads(reader->latest, tasks));
}

const struct tgp_entry *tgp_reader_find(const struct tgp_reader *reader, const char *name)
{
	return reader->latest ? tgpi_snapshot_find(&reader->latest->view, name) : NULL;
}

void tgpi_reader_trust_file(struct tgp_reader *reader)
{
	if (reader->source)
		reader->source->is_private = true;
}

struct tgpi_snapshot *tgpi_reader_take_latest(struct tgp_reader *reader)
{
	struct tgpi_snapshot *latest = reader->latest;

	reader->latest = NULL;
	return latest;
}

struct tgpi_snapshot *tgpi_reader_close_keeping_latest(struct tgp_reader *reader)
{
	struct tgpi_snapshot *latest = tgpi_reader_take_latest(reader);

	tgp_reader_close(reader);
	return latest;
}

void tgp_reader_close(struct tgp_reader *reader)
{
	if (!reader)
		return;
	if (reader->source)
		reader->source->close(reader->source);
	tgpi_snapshot_free(reader->latest);
	tgpi_snapshot_free(reader->earlier);
	free(reader);
}
