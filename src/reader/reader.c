#include "base/clock.h"
#include "reader/locate.h"
#include "snapshot/decode.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <tagperf/reader.h>
#include <unistd.h>

struct tgp_reader {
	int fd;
	void *mapping;
	size_t mapped_size;
	enum tgpi_tick_source tick_source;
	/* Its tick length is worked out once, so a timer that stands still keeps its value. */
	struct tgpi_region_view view;
	struct tgpi_snapshot *latest;
};

/* The file is sealed against shrinking, so what is mapped stays readable. */
static int map_whole_file(struct tgp_reader *reader)
{
	struct stat status;

	if (fstat(reader->fd, &status) < 0)
		return -errno;
	if (status.st_size > (off_t)TGPI_MAX_REGION_SIZE)
		return -EBADMSG;

	void *mapping = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_SHARED, reader->fd, 0);

	if (mapping == MAP_FAILED)
		return -errno;
	if (reader->mapping)
		munmap(reader->mapping, reader->mapped_size);
	reader->view.header = reader->mapping = mapping;
	reader->mapped_size = (size_t)status.st_size;
	return 0;
}

static int set_up_clock(struct tgp_reader *reader)
{
	const struct tgpi_region_header *header = reader->view.header;
	struct tgpi_anchor anchor = { TGPI_LOAD(header->anchor_ticks),
				      TGPI_LOAD(header->anchor_raw_ns) };
	uint32_t source = TGPI_LOAD(header->tick_source);

	if (!tgpi_tick_source_readable(source))
		return -EPROTONOSUPPORT;
	reader->tick_source = source;
	reader->view.now_ticks = tgpi_ticks_from(source);
	reader->view.tick_length_ns = tgpi_tick_length_since(source, anchor);
	return 0;
}

int tgp_reader_attach(pid_t pid, struct tgp_reader **out)
{
	struct tgpi_located_region region;
	int rc = tgpi_locate_region(pid, &region);

	if (rc != 0)
		return rc;

	struct tgp_reader *reader = calloc(1, sizeof(*reader));

	if (!reader) {
		close(region.fd);
		return -ENOMEM;
	}
	reader->fd = region.fd;
	reader->view.pid = pid;
	reader->view.other_regions = region.other_regions;
	rc = map_whole_file(reader);
	if (reader->mapping)
		rc = set_up_clock(reader);
	if (rc != 0) {
		tgp_reader_close(reader);
		return rc;
	}
	*out = reader;
	return 0;
}

static int update_state(struct tgp_reader *reader)
{
	struct tgpi_region_view *view = &reader->view;
	uint64_t now_ticks = tgpi_ticks_from(reader->tick_source);
	int alive = tgpi_region_writer_is_alive(reader->fd);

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

static int update_size(struct tgp_reader *reader)
{
	uint64_t used = TGPI_LOAD_ACQUIRE(reader->view.header->used);
	int rc = used > reader->mapped_size ? map_whole_file(reader) : 0;

	reader->view.used = (size_t)used;
	return rc == 0 && used > reader->mapped_size ? -EBADMSG : rc;
}

int tgp_reader_sample(struct tgp_reader *reader, const struct tgp_snapshot **out)
{
	struct tgpi_snapshot *snapshot;
	int rc = update_state(reader);

	if (rc == 0)
		rc = update_size(reader);
	if (rc == 0)
		rc = tgpi_snapshot_decode(&reader->view, &snapshot);
	if (rc != 0)
		return rc;
	if (reader->latest)
		tgpi_snapshot_keep_rising(snapshot, &reader->latest->view);
	tgpi_snapshot_free(reader->latest);
	reader->latest = snapshot;
	*out = &snapshot->view;
	return 0;
}

const struct tgp_entry *tgp_reader_find(const struct tgp_reader *reader, const char *name)
{
	return reader->latest ? tgpi_snapshot_find(&reader->latest->view, name) : NULL;
}

void tgp_reader_close(struct tgp_reader *reader)
{
	if (!reader)
		return;
	tgpi_snapshot_free(reader->latest);
	if (reader->mapping)
		munmap(reader->mapping, reader->mapped_size);
	close(reader->fd);
	free(reader);
}

const char *tgp_reader_strerror(int error)
{
	switch (-error) {
	case ESRCH:
		return "no such process, or it has ended";
	case EBADF:
		return "no counters can be read: the process has closed their descriptor, as some daemons do";
	case EACCES:
		return "permission denied: only the process's own user, or root, may read it";
	case ENODATA:
		return "no counters: the process does not use tagperf, has not used it yet, or runs with -Xperf:off";
	case EPROTONOSUPPORT:
		return "the counters are in a format that is newer than this reader";
	case EBADMSG:
		return "the counter region is corrupt";
	default:
		return strerror(-error);
	}
}
