/* Following a JVM's hsperfdata. */
#include "base/clock.h"
#include "reader/error.h"
#include "reader/hsperfdata.h"
#include "reader/jvm.h"
#include "reader/source.h"
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#define START_POLLS 100
#define START_POLL_NS 10000000

struct jvm_source {
	struct tgpi_source source;
	int fd;
	struct tgpi_jvm jvm;
	int64_t start_unix_ns; /* these two are the last sample's */
	uint64_t uptime_ns;
};

/* Only a JVM that is seen to run gets an uptime from our own clock. */
static void settle_times(struct jvm_source *self, struct tgp_snapshot *view)
{
	int64_t start = view->start_unix_ns, end;

	if (view->state == TGP_STATE_RUNNING && start && view->unix_ns > start &&
	    !tgpi_snapshot_find(view, TGPI_HSPERF_UPTIME))
		view->uptime_ns = (uint64_t)(view->unix_ns - start);
	if (view->uptime_ns < self->uptime_ns)
		view->uptime_ns = self->uptime_ns;
	if (view->state == TGP_STATE_SAVED && start &&
	    !__builtin_add_overflow(start, (int64_t)view->uptime_ns, &end))
		view->unix_ns = end;
	self->start_unix_ns = start;
	self->uptime_ns = view->uptime_ns;
}

static int sample(struct tgpi_source *source, struct tgpi_snapshot **out)
{
	struct jvm_source *self = (struct jvm_source *)source;
	struct tgpi_snapshot *snapshot = NULL;
	/* The state comes first, so that the values of one that has ended are its last. */
	int rc = tgpi_jvm_update_state(&self->jvm, self->fd);

	if (rc == 0)
		rc = tgpi_hsperf_read(self->fd, &snapshot);
	if (rc != 0)
		return rc;
	if (self->start_unix_ns && self->start_unix_ns != snapshot->view.start_unix_ns) {
		tgpi_snapshot_free(snapshot);
		return tgpi_reader_fail(-EBADMSG, "another JVM has rewritten the hsperfdata file");
	}
	snapshot->view.pid = self->jvm.pid;
	snapshot->view.state = self->jvm.state;
	settle_times(self, &snapshot->view);
	*out = snapshot;
	return 0;
}

static void close_source(struct tgpi_source *source)
{
	struct jvm_source *self = (struct jvm_source *)source;

	tgpi_jvm_release(&self->jvm);
	close(self->fd);
	free(self);
}

static int new_source(int fd, const struct tgpi_jvm *jvm, struct tgpi_source **out)
{
	struct jvm_source *self = malloc(sizeof(*self));

	if (!self)
		return -ENOMEM;
	*self = (struct jvm_source){ .source = { .sample = sample, .close = close_source },
				     .fd = fd,
				     .jvm = *jvm };
	*out = &self->source;
	return 0;
}

static int wait_for_start(int fd, struct tgpi_jvm *jvm)
{
	struct tgpi_hsperf_prologue prologue;

	for (int i = 0; i < START_POLLS; i++) {
		int rc = tgpi_hsperf_read_prologue(fd, &prologue);

		if (rc != -EAGAIN && rc != -ENODATA)
			return rc;
		if (tgpi_jvm_update_state(jvm, fd) == 0 && jvm->state != TGP_STATE_RUNNING)
			return -ESRCH;
		nanosleep(&(struct timespec){ .tv_nsec = START_POLL_NS }, NULL);
	}
	return tgpi_reader_fail(-EAGAIN, "the JVM has not finished starting");
}

int tgpi_jvm_source_attach(pid_t pid, struct tgpi_source **out)
{
	struct tgpi_jvm jvm;
	int fd = tgpi_jvm_from_pid(pid, &jvm);

	if (fd < 0)
		return fd;

	int rc = wait_for_start(fd, &jvm);

	if (rc == 0)
		rc = new_source(fd, &jvm, out);
	if (rc != 0) {
		tgpi_jvm_release(&jvm);
		close(fd);
	}
	return rc;
}

int tgpi_jvm_source_open(const struct tgpi_source_file *file, struct tgpi_source **out)
{
	struct tgpi_hsperf_prologue prologue;
	struct tgpi_jvm jvm;
	int rc = tgpi_hsperf_read_prologue(file->fd, &prologue);

	if (rc != 0)
		return rc;
	if (file->index)
		return tgpi_reader_fail(-ERANGE, "an hsperfdata file holds one process");
	tgpi_jvm_from_file(file->fd, &jvm);
	rc = new_source(file->fd, &jvm, out);
	if (rc != 0)
		tgpi_jvm_release(&jvm);
	return rc;
}
