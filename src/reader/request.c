#include "reader/request.h"

#include "base/clock.h"
#include "base/format.h"
#include "base/leftover.h"
#include "reader/error.h"
#include "reader/locate.h"
#include "reader/region_header.h"
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define FIRST_PAUSE_NS 100000
#define LONGEST_PAUSE_NS 10000000

struct channel {
	int fd;
	char *base;
	size_t size;
	struct tgpi_mailbox *mailbox;
	uint8_t *levels;
	size_t level_count;
	uint64_t deadline_ns;
	long pause_ns;
};

static int map_channel(struct channel *channel)
{
	struct tgpi_region_header header;
	struct stat status;
	int rc = tgpi_region_header_read(channel->fd, &header);

	if (rc != 0)
		return rc;
	if (fstat(channel->fd, &status) < 0)
		return -errno;

	uint64_t end = (uint64_t)header.mailbox_offset + sizeof(struct tgpi_mailbox);

	if (end > (uint64_t)status.st_size || header.mailbox_offset % TGPI_RECORD_ALIGN ||
	    header.levels_offset < sizeof(header) ||
	    (uint64_t)header.levels_offset + header.levels_size > header.mailbox_offset)
		return -EBADMSG;

	char *base = mmap(NULL, (size_t)end, PROT_READ | PROT_WRITE, MAP_SHARED, channel->fd, 0);

	if (base == MAP_FAILED)
		return -errno;
	channel->base = base;
	channel->size = (size_t)end;
	channel->mailbox = (void *)(base + header.mailbox_offset);
	channel->levels = (uint8_t *)base + header.levels_offset;
	channel->level_count = header.levels_size;
	return 0;
}

/* Return: false if the time is up. */
static bool pause_briefly(struct channel *channel)
{
	if (tgpi_clock_ns(CLOCK_MONOTONIC) >= channel->deadline_ns)
		return false;
	nanosleep(&(struct timespec){ .tv_nsec = channel->pause_ns }, NULL);
	if (channel->pause_ns < LONGEST_PAUSE_NS)
		channel->pause_ns *= 2;
	return true;
}

static int wait_for_turn(struct channel *channel)
{
	struct flock lock = { .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = 1, .l_len = 1 };

	while (fcntl(channel->fd, F_OFD_SETLK, &lock) < 0) {
		if (errno != EAGAIN && errno != EACCES)
			return -errno;
		if (!pause_briefly(channel))
			return -EBUSY;
	}
	return 0;
}

static uint64_t write_ring(struct tgpi_mailbox *mailbox, uint64_t position, const void *bytes,
			   size_t size)
{
	for (size_t i = 0; i < size; i++)
		TGPI_STORE(mailbox->ring[(position + i) % sizeof(mailbox->ring)],
			   ((const char *)bytes)[i]);
	return position + size;
}

/* *@end is where the mailbox's answered will stand once this request has been served. */
static int post(const struct channel *channel, const struct tgpi_log_request *request,
		uint64_t *end)
{
	struct tgpi_request_head head = { .duration_ns = request->duration_ns,
					  .length = (uint32_t)strlen(request->text) };
	struct tgpi_mailbox *mailbox = channel->mailbox;
	uint64_t position = TGPI_LOAD(mailbox->written);

	if (position - TGPI_LOAD_ACQUIRE(mailbox->answered) >
	    sizeof(mailbox->ring) - sizeof(head) - head.length)
		return -EBUSY;
	position = write_ring(mailbox, position, &head, sizeof(head));
	*end = write_ring(mailbox, position, request->text, head.length);
	__atomic_store_n(&mailbox->written, *end, __ATOMIC_SEQ_CST);
	for (size_t i = 0; i < channel->level_count; i++)
		if (__atomic_load_n(&channel->levels[i], __ATOMIC_SEQ_CST))
			__atomic_store_n(&channel->levels[i], 0, __ATOMIC_SEQ_CST);
	return 0;
}

static int wait_for_answer(struct channel *channel, uint64_t end)
{
	for (bool in_time = true;; in_time = pause_briefly(channel)) {
		int alive = tgpi_region_writer_is_alive(channel->fd);

		if (!in_time)
			TGPI_STORE(channel->mailbox->abandoned, end);
		if (TGPI_LOAD_ACQUIRE(channel->mailbox->answered) == end)
			return 0;
		if (alive <= 0)
			return alive < 0 ? alive : -ESRCH;
		if (!in_time)
			return -EINPROGRESS;
	}
}

static int read_answer(const struct channel *channel, struct tgpi_log_request *request)
{
	uint32_t length = TGPI_LOAD(channel->mailbox->reply_length);
	uint32_t offset = TGPI_LOAD(channel->mailbox->reply_offset);

	request->status = TGPI_LOAD(channel->mailbox->status);
	if (length > TGPI_MAX_REGION_SIZE)
		return 0;
	request->reply = calloc(1, (size_t)length + 1);
	if (!request->reply)
		return -ENOMEM;
	/* A region that cannot grow has put the text in its private part. */
	if (pread(channel->fd, request->reply, length, offset) != (ssize_t)length) {
		free(request->reply);
		request->reply = NULL;
	}
	return 0;
}

static int converse(struct channel *channel, struct tgpi_log_request *request)
{
	uint64_t end = 0;
	int rc = wait_for_turn(channel);

	if (rc == 0)
		rc = post(channel, request, &end);
	if (rc == 0)
		rc = wait_for_answer(channel, end);
	return rc == 0 ? read_answer(channel, request) : rc;
}

static int send_request(pid_t pid, struct tgpi_log_request *request)
{
	struct channel channel = { .deadline_ns =
					   tgpi_clock_ns(CLOCK_MONOTONIC) + request->timeout_ns,
				   .pause_ns = FIRST_PAUSE_NS };
	struct tgpi_located_region region;
	char path[32];

	request->reply = NULL;
	if (strlen(request->text) > TGPI_MAX_REQUEST)
		return -E2BIG;

	int rc = tgpi_locate_region(pid, &region);

	if (rc != 0)
		return rc;
	/* This is the permission check: the kernel lets only those who may write the region in. */
	snprintf(path, sizeof(path), "/proc/self/fd/%d", region.fd);
	channel.fd = open(path, O_RDWR | O_CLOEXEC);
	rc = channel.fd < 0 ? -errno : map_channel(&channel);
	if (channel.base) {
		rc = converse(&channel, request);
		munmap(channel.base, channel.size);
	}
	if (channel.fd >= 0)
		close(channel.fd);
	close(region.fd);
	return rc;
}

int tgpi_log_request_send(pid_t pid, struct tgpi_log_request *request)
{
	tgpi_reader_begin();
	return tgpi_reader_finish(send_request(pid, request));
}
