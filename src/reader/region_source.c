/* Following a region. */
#include "base/clock.h"
#include "base/identity.h"
#include "base/leftover.h"
#include "reader/error.h"
#include "reader/locate.h"
#include "reader/region_clock.h"
#include "reader/region_header.h"
#include "reader/region_image.h"
#include "reader/source.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

struct region_source {
	struct tgpi_source source;
	int fd;
	bool is_sealed; /* against shrinking, so what is mapped stays readable */
	void *mapping;
	size_t mapped_size;
	struct tgpi_region_header header; /* as last read */
	struct tgpi_identity identity;
	uint64_t tick_offset; /* of the writer's time namespace */
	/* Its tick length is worked out once, so a timer that stands still keeps its value. */
	struct tgpi_region_view view;
};

static void unmap(struct region_source *self)
{
	if (self->mapping)
		munmap(self->mapping, self->mapped_size);
	self->mapping = NULL;
	self->mapped_size = 0;
}

static int map_used_part(struct region_source *self, size_t file_size)
{
	if (self->view.used <= self->mapped_size)
		return 0;

	size_t size = file_size < TGPI_MAX_REGION_SIZE ? file_size : TGPI_MAX_REGION_SIZE;
	void *mapping = mmap(NULL, size, PROT_READ, MAP_SHARED, self->fd, 0);

	if (mapping == MAP_FAILED)
		return -errno;
	unmap(self);
	self->mapping = mapping;
	self->mapped_size = size;
	return 0;
}

/* A writer that was killed left only an early estimate, so our clock is better if it is the same.
 */
static int find_tick_length(struct region_source *self)
{
	const struct tgpi_region_header *header = &self->header;
	struct tgpi_anchor anchor = { header->anchor_ticks, header->anchor_raw_ns };
	enum tgp_state state = self->view.state;

	if (tgpi_tick_source_readable(header->tick_source) &&
	    (self->is_sealed || state == TGP_STATE_RUNNING ||
	     (state == TGP_STATE_KILLED && tgpi_region_is_of_this_boot(header))))
		self->view.tick_length_ns = tgpi_tick_length_since(header->tick_source, anchor);
	else if (header->tick_length_ns > 1e-3 && header->tick_length_ns < 1e6)
		self->view.tick_length_ns = header->tick_length_ns;
	else
		return tgpi_reader_fail(
			-EBADMSG, "the region is corrupt: its header has no usable clock rate");
	return 0;
}

static int read_header(struct region_source *self)
{
	struct tgpi_region_header header;
	int rc = tgpi_region_header_read(self->fd, &header);

	if (rc == 0)
		self->header = header;
		/* As an acquire load of its used would. */
#ifndef __SANITIZE_THREAD__
	__atomic_thread_fence(__ATOMIC_ACQUIRE);
#endif
	return rc == -ENODATA || rc == -EPROTONOSUPPORT
		       ? tgpi_reader_fail(
				 -EBADMSG,
				 "the region is truncated or overwritten: its header is gone")
		       : rc;
}

static void advance_to(struct tgpi_region_view *view, uint64_t ticks)
{
	if (ticks > view->now_ticks)
		view->now_ticks = ticks;
}

/* The time first, then the lock, then the header: each vouches for the one before. */
static int update_state(struct region_source *self)
{
	struct tgpi_region_view *view = &self->view;
	uint32_t source = self->header.tick_source;
	bool has_clock = tgpi_tick_source_readable(source);
	uint64_t now_ticks = has_clock ? tgpi_ticks_from(source) + self->tick_offset : 0;
	int alive = tgpi_region_writer_is_alive(self->fd);
	int rc = alive < 0 ? alive : read_header(self);

	if (rc != 0)
		return rc;
	if (self->header.tick_source != source) {
		self->header.tick_source = source;
		return tgpi_reader_fail(-EBADMSG, "the region is corrupt: its clock has changed");
	}
	if (alive && !view->identity && !view->state && tgpi_region_runs_elsewhere(&self->header))
		return tgpi_reader_fail(-EPROTONOSUPPORT,
					"the region's writer runs on another machine: "
					"read it there, or read a copy of the file");
	if (alive && !has_clock)
		return tgpi_reader_fail(-EPROTONOSUPPORT,
					"the region's clock, number %u, is unknown to this reader",
					self->header.tick_source);
	view->used = (size_t)self->header.used;
	if (alive) {
		view->state = TGP_STATE_RUNNING;
		view->now_ticks = now_ticks;
	} else {
		view->state = self->header.exit_ticks ? TGP_STATE_EXITED : TGP_STATE_KILLED;
		advance_to(view, self->header.exit_ticks);
		advance_to(view, self->header.last_seen_ticks);
	}
	return 0;
}

/* A late -Xperf:dir has given the same values a new file. */
static int follow_move(struct region_source *self)
{
	struct tgpi_located_region region;
	struct tgpi_region_header header;
	int rc = self->view.identity ? tgpi_locate_region(self->view.pid, &region) : -ESTALE;

	if (rc == 0 && tgpi_region_header_read(region.fd, &header) == 0 &&
	    header.start_ticks == self->header.start_ticks) {
		unmap(self);
		close(self->fd);
		self->fd = region.fd;
		self->is_sealed = tgpi_region_is_sealed(region.fd);
		return update_state(self);
	}
	if (rc == 0)
		close(region.fd);
	return tgpi_reader_fail(-ESTALE, "the process has moved its counters to another file");
}

static int decode(struct region_source *self, size_t file_size, struct tgpi_snapshot **out)
{
	struct tgpi_region_view view = self->view;
	char cause[TGPI_CAUSE_SIZE] = "";
	void *image = NULL;
	bool cannot_shrink =
		self->is_sealed || (self->source.is_private && view.state != TGP_STATE_RUNNING);
	int rc = cannot_shrink ? map_used_part(self, file_size)
			       : tgpi_region_image_take(self->fd, &view, &image);

	view.header = image ? image : self->mapping;
	view.cause = cause;
	if (rc == 0)
		rc = tgpi_snapshot_decode(&view, out);
	free(image);
	return *cause ? tgpi_reader_fail(rc, "the region is corrupt: %s", cause) : rc;
}

static int sample(struct tgpi_source *source, struct tgpi_snapshot **out)
{
	struct region_source *self = (struct region_source *)source;
	struct stat status;
	int rc = update_state(self);

	self->view.wants_trace = source->wants_trace;
	if (rc == 0 && self->header.flags & TGPI_REGION_MOVED)
		rc = follow_move(self);
	if (rc == 0 && !(self->view.tick_length_ns > 0))
		rc = find_tick_length(self);
	if (rc != 0)
		return rc;
	if (fstat(self->fd, &status) < 0)
		return -errno;
	if ((uint64_t)status.st_size < self->view.used)
		return tgpi_region_fail_truncated(self->fd, self->view.used);
	return decode(self, (size_t)status.st_size, out);
}

static void close_source(struct tgpi_source *source)
{
	struct region_source *self = (struct region_source *)source;

	unmap(self);
	close(self->fd);
	free(self);
}

/* On success, the source owns @fd. */
static int create(int fd, struct region_source **out)
{
	struct tgpi_region_header header;
	int rc = tgpi_region_header_read(fd, &header);

	if (rc != 0)
		return rc;

	struct region_source *self = calloc(1, sizeof(*self));

	if (!self)
		return -ENOMEM;
	self->source = (struct tgpi_source){ .sample = sample, .close = close_source };
	self->fd = fd;
	self->is_sealed = tgpi_region_is_sealed(fd);
	self->header = header;
	self->view.pid = header.pid;
	*out = self;
	return 0;
}

int tgpi_region_source_attach(pid_t pid, struct tgpi_source **out)
{
	struct tgpi_located_region region;
	struct region_source *self = NULL;
	int rc = tgpi_locate_region(pid, &region);

	if (rc != 0)
		return rc;
	rc = create(region.fd, &self);
	if (!self) {
		close(region.fd);
		return rc;
	}
	tgpi_identity_read(pid, &self->identity);
	self->view.identity = &self->identity;
	self->view.pid = pid;
	self->view.other_regions = region.other_regions;
	self->tick_offset = tgpi_tick_offset_of(pid, self->header.tick_source);
	if (tgpi_tick_source_readable(self->header.tick_source))
		self->view.now_ticks =
			tgpi_ticks_from(self->header.tick_source) + self->tick_offset;
	*out = &self->source;
	return 0;
}

int tgpi_region_source_open(const struct tgpi_source_file *file, struct tgpi_source **out)
{
	struct region_source *self = NULL;
	int rc = create(file->fd, &self);

	if (!self)
		return rc;
	if (file->index) {
		free(self);
		return tgpi_reader_fail(-ERANGE, "a region holds only one process");
	}
	*out = &self->source;
	return 0;
}
