/*
 * A running writer's file is read three times. Where a sequence number is the same in the first
 * and the last reading, the value in the middle one is whole. The others are fetched one by one.
 */
#include "reader/region_image.h"

#include "decode/decoder.h"
#include "reader/region_header.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

/* More than any string's record. */
#define LARGEST_VALUE 16384

struct readings {
	int fd;
	struct tgpi_region_view *view;
	char *before, *image, *after;
	char *mapping; /* for system calls only */
	int pipe[2];
};

static int read_all(int fd, size_t size, char **out)
{
	*out = malloc(size);
	if (!*out)
		return -ENOMEM;
	for (size_t done = 0; done < size;) {
		ssize_t length = pread(fd, *out + done, size - done, (off_t)done);

		if (length == 0)
			return tgpi_region_fail_truncated(fd, size);
		if (length < 0 && errno != EINTR)
			return -errno;
		done += length < 0 ? 0 : (size_t)length;
	}
	return 0;
}

/* Return: the place in @reading that matches @field of the image. */
static const void *twin(const struct readings *self, const char *reading, const void *field)
{
	return reading + ((const char *)field - self->image);
}

static bool has_changed(const struct readings *self, const uint64_t *word)
{
	return *(const uint64_t *)twin(self, self->before, word) !=
	       *(const uint64_t *)twin(self, self->after, word);
}

static int prepare_fetching(struct readings *self)
{
	if (self->mapping)
		return 0;
	if (pipe2(self->pipe, O_CLOEXEC | O_NONBLOCK) < 0)
		return -errno;

	void *mapping = mmap(NULL, self->view->used, PROT_READ, MAP_SHARED, self->fd, 0);

	if (mapping == MAP_FAILED)
		return -errno;
	self->mapping = mapping;
	return 0;
}

/* One call gathers the number, the value and the number again, which a busy writer rarely splits.
 */
static int fetch_if_changed(struct readings *self, const uint64_t *sequence, void *value,
			    size_t size)
{
	if (!has_changed(self, sequence))
		return 0;

	int rc = prepare_fetching(self);

	if (rc != 0)
		return rc;

	uint64_t first = 0, last = 0;
	struct iovec number = { self->mapping + ((const char *)sequence - self->image),
				sizeof(first) };
	struct iovec from[] = { number,
				{ self->mapping + ((char *)value - self->image), size },
				number };
	struct iovec to[] = { { &first, sizeof(first) }, { value, size }, { &last, sizeof(last) } };
	ssize_t total = (ssize_t)(size + 2 * sizeof(first));

	for (int tries = 0; tries < TGPI_MAX_READ_TRIES; tries++) {
		if (writev(self->pipe[1], from, 3) != total || readv(self->pipe[0], to, 3) != total)
			return tgpi_region_fail_truncated(self->fd, self->view->used);
		if (first == last)
			return 0;
	}
	self->view->unsteady_values++;
	return 0;
}

static int settle_nodes(struct readings *self, struct tgpi_nodes_record *chunk, size_t size)
{
	size_t capacity = (size - sizeof(*chunk)) / sizeof(chunk->nodes[0]);
	int rc = 0;

	chunk->count = *(const uint32_t *)twin(self, self->before, &chunk->count);
	for (size_t i = 0; rc == 0 && i < chunk->count && i < capacity; i++)
		rc = fetch_if_changed(self, &chunk->nodes[i].ended, &chunk->nodes[i],
				      sizeof(chunk->nodes[i]));
	return rc;
}

/* A call that ended meanwhile is in its node. One that began after the sample is not counted. */
static void settle_stack(const struct readings *self, struct tgpi_stack_record *stack, size_t size)
{
	for (size_t i = 0; i < (size - sizeof(*stack)) / sizeof(stack->frames[0]); i++) {
		uint64_t *start = &stack->frames[i].start_ticks;

		if (*start <= self->view->now_ticks && has_changed(self, start))
			*start = 0;
	}
}

static int settle_record(struct readings *self, struct tgpi_record *record, size_t size)
{
	struct tgpi_string_record *string = (void *)record;

	if (record->type == TGPI_RECORD_NODES)
		return settle_nodes(self, (void *)record, size);
	if (record->type == TGPI_RECORD_STRING && size <= LARGEST_VALUE)
		return fetch_if_changed(self, &string->sequence, record, size);
	if (record->type == TGPI_RECORD_STACK)
		settle_stack(self, (void *)record, size);
	/* Buckets must not be ahead of their timer. */
	if (record->type == TGPI_RECORD_BUCKETS)
		memcpy(record, twin(self, self->before, record), size);
	return 0;
}

/* It stops at a record that makes no sense, which the decoder then reports. */
static int settle(struct readings *self)
{
	struct tgpi_region_header *header = (void *)self->image;
	size_t used = self->view->used, offset = header->records_offset;
	int rc = 0;

	/* The decoder must learn of any record that a node can refer to. */
	memcpy(header, self->after, sizeof(*header));
	while (rc == 0 && offset < used && (offset | used) % TGPI_RECORD_ALIGN == 0) {
		struct tgpi_record *record = (void *)(self->image + offset);
		size_t size = record->size;

		if (size < TGPI_RECORD_ALIGN || size > used - offset)
			break;
		rc = settle_record(self, record, size);
		offset += size;
	}
	return rc;
}

static int read_running(struct readings *self)
{
	int rc = read_all(self->fd, self->view->used, &self->before);

	if (rc == 0)
		rc = read_all(self->fd, self->view->used, &self->image);
	if (rc == 0)
		rc = read_all(self->fd, self->view->used, &self->after);
	return rc == 0 ? settle(self) : rc;
}

int tgpi_region_image_take(int fd, struct tgpi_region_view *view, void **out)
{
	struct readings self = { .fd = fd, .view = view, .pipe = { -1, -1 } };
	int rc = view->state == TGP_STATE_RUNNING ? read_running(&self)
						  : read_all(fd, view->used, &self.image);

	if (self.mapping)
		munmap(self.mapping, view->used);
	if (self.pipe[0] >= 0) {
		close(self.pipe[0]);
		close(self.pipe[1]);
	}
	free(self.before);
	free(self.after);
	*out = self.image;
	return rc;
}
