/* Following a region. */
#include "base/clock.h"
#include "reader/locate.h"
#include "reader/source.h"
#include "snapshot/decode.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

struct region_source {
	struct tgpi_source source;
	int fd;
	void *mapping;
	size_t mapped_size;
	enum tgpi_tick_source tick_source;
	/* Its tick length is worked out once, so a timer that stands still keeps its value. */
	struct tgpi_region_view view;
};

/* The file is sealed against shrinking, so what is mapped stays readable. */
static int map_whole_file(struct region_source *self)
{
	struct stat status;

	if (fstat(self->fd, &status) < 0)
		return -errno;
	if (status.st_size > (off_t)TGPI_MAX_REGION_SIZE)
		return -EBADMSG;

	void *mapping = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_SHARED, self->fd, 0);

	if (mapping == MAP_FAILED)
		return -errno;
	if (self->mapping)
		munmap(self->mapping, self->mapped_size);
	self->view.header = self->mapping = mapping;
	self->mapped_size = (size_t)status.st_size;
	return 0;
}

static int set_up_clock(struct region_source *self)
{
	const struct tgpi_region_header *header = self->view.header;
	struct tgpi_anchor anchor = { TGPI_LOAD(header->anchor_ticks),
				      TGPI_LOAD(header->anchor_raw_ns) };
	uint32_t source = TGPI_LOAD(header->tick_source);

	if (!tgpi_tick_source_readable(source))
		return -EPROTONOSUPPORT;
	self->tick_source = source;
	self->view.now_ticks = tgpi_ticks_from(source);
	self->view.tick_length_ns = tgpi_tick_length_since(source, anchor);
	return 0;
}

static int update_state(struct region_source *self)
{
	struct tgpi_region_view *view = &self->view;
	uint64_t now_ticks = tgpi_ticks_from(self->tick_source);
	int alive = tgpi_region_writer_is_alive(self->fd);

	if (alive < 0)
		return alive;

	uint64_t exit_ticks = TGPI_LOAD_ACQUIRE(view->header->exit_ticks);

	if (alive) {
		view->state = TGP_STATE_RUNNING;
		view->now_ticks = now_ticks;
	} else if (exit_ticks) {
		view->state = TGP_STATE_EXITED;
		view->now_ticks = exit_ticks > view->now_ticks ? exit_ticks : view->now_ticks;
	} else {
		view->state = TGP_STATE_KILLED;
	}
	return 0;
}

static int update_size(struct region_source *self)
{
	uint64_t used = TGPI_LOAD_ACQUIRE(self->view.header->used);
	int rc = used > self->mapped_size ? map_whole_file(self) : 0;

	self->view.used = (size_t)used;
	return rc == 0 && used > self->mapped_size ? -EBADMSG : rc;
}

static int sample(struct tgpi_source *source, struct tgpi_snapshot **out)
{
	struct region_source *self = (struct region_source *)source;
	int rc = update_state(self);

	if (rc == 0)
		rc = update_size(self);
	return rc == 0 ? tgpi_snapshot_decode(&self->view, out) : rc;
}

static void close_source(struct tgpi_source *source)
{
	struct region_source *self = (struct region_source *)source;

	if (self->mapping)
		munmap(self->mapping, self->mapped_size);
	close(self->fd);
	free(self);
}

int tgpi_region_source_attach(pid_t pid, struct tgpi_source **out)
{
	struct tgpi_located_region region;
	int rc = tgpi_locate_region(pid, &region);

	if (rc != 0)
		return rc;

	struct region_source *self = calloc(1, sizeof(*self));

	if (!self) {
		close(region.fd);
		return -ENOMEM;
	}
	self->source = (struct tgpi_source){ .sample = sample, .close = close_source };
	self->fd = region.fd;
	self->view.pid = pid;
	self->view.other_regions = region.other_regions;
	rc = map_whole_file(self);
	if (self->mapping)
		rc = set_up_clock(self);
	if (rc != 0) {
		close_source(&self->source);
		return rc;
	}
	*out = &self->source;
	return 0;
}
