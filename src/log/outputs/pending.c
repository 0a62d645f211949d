#include "log/outputs/pending.h"

#include "base/clock.h"
#include "base/guard.h"
#include <limits.h>
#include <poll.h>
#include <sys/stat.h>
#include <tagperf/log.h>
#include <tagperf/log_output.h>

#define NS_PER_MILLISECOND 1000000
#define FORK_PATIENCE_NS (TGPI_NS_PER_SECOND / 4)

/* Beyond the growth that the buffer's size explains: a batch can be of any length. */
#define SPARE_CAPACITY ((size_t)256 << 10)

static bool exiting; /* atomic */

void tgpi_pending_forget(struct tgpi_output *output, bool intact)
{
	static char nothing[1];

	if (intact)
		tgpi_buffer_release(&output->pending);
	output->pending = (struct tgpi_buffer){ .bytes = nothing };
}

static int write_out(struct tgpi_output *output, struct tgpi_span lines)
{
	int rc = output->ops->write(output, &lines, tgpi_clock_ns(CLOCK_MONOTONIC));

	if (rc < 0) {
		tgpi_outputs_drop(&(struct tgpi_message){ .text = lines, .is_batch = true });
		tgpi_output_complain(output, "flush", -rc);
	}
	return rc;
}

int tgpi_pending_flush(struct tgpi_output *output)
{
	struct tgpi_buffer *pending = &output->pending;

	if (pending->length == 0)
		return 0;

	int rc = write_out(output, (struct tgpi_span){ pending->bytes, pending->length });

	pending->length = 0;
	if (pending->capacity > 2 * output->settings.buffer_size + SPARE_CAPACITY)
		tgpi_pending_forget(output, true);
	return rc;
}

void tgpi_pending_add(struct tgpi_output *output, const struct tgpi_message *message)
{
	struct tgpi_buffer *pending = &output->pending;
	size_t start = pending->length;

	tgpi_layout_compose(&output->layout, message, pending);
	if (TGPI_UNLIKELY(pending->failed)) {
		pending->failed = false;
		pending->length = start;
		tgpi_outputs_drop(message);
		tgpi_pending_flush(output);
	} else if (pending->length >= output->settings.buffer_size ||
		   pending->length >= output->room || message->level <= TGP_LEVEL_WARNING ||
		   TGPI_LOAD(exiting)) {
		tgpi_pending_flush(output);
	}
}

static bool becomes_writable(int fd, uint64_t deadline_ns)
{
	struct pollfd wanted = { .fd = fd, .events = POLLOUT };
	int ready;

	do {
		uint64_t left_ns = tgpi_ticks_between(tgpi_clock_ns(CLOCK_REALTIME), deadline_ns);

		ready = poll(&wanted, 1, (int)(left_ns / NS_PER_MILLISECOND));
	} while (ready < 0 && errno == EINTR);
	return ready > 0;
}

/* A pipe that polls as writable takes PIPE_BUF bytes without blocking. */
static void flush_by(struct tgpi_output *output, uint64_t deadline_ns)
{
	struct tgpi_buffer *pending = &output->pending;
	struct tgpi_span rest = { pending->bytes, pending->length };
	struct stat status;

	if (rest.length == 0 || fstat(output->ops->descriptor(output), &status) < 0 ||
	    S_ISREG(status.st_mode)) {
		tgpi_pending_flush(output);
		return;
	}
	while (rest.length && becomes_writable(output->ops->descriptor(output), deadline_ns)) {
		size_t length = rest.length < PIPE_BUF ? rest.length : PIPE_BUF;
		const char *last = memrchr(rest.text, '\n', length);

		length = last ? (size_t)(last + 1 - rest.text) : length;
		write_out(output, (struct tgpi_span){ rest.text, length });
		rest = tgpi_span_after(rest, length);
	}
	memmove(pending->bytes, rest.text, rest.length);
	pending->length = rest.length;
}

static int flush_output(struct tgpi_output *output, bool may_give_up)
{
	uint64_t deadline_ns = tgpi_clock_ns(CLOCK_REALTIME) + FORK_PATIENCE_NS;
	const struct timespec deadline = { (time_t)(deadline_ns / TGPI_NS_PER_SECOND),
					   (long)(deadline_ns % TGPI_NS_PER_SECOND) };
	int rc = 0;

	if (!tgpi_output_try_enter(output, may_give_up ? &deadline : NULL))
		return -EDEADLK;
	if (may_give_up)
		flush_by(output, deadline_ns);
	else
		rc = tgpi_pending_flush(output);
	tgpi_output_leave(output);
	return rc;
}

static int flush_all(bool may_give_up)
{
	struct tgpi_guard guard;
	int first = 0;

	tgpi_guard_enter(&guard);
	for (uint64_t slots = tgpi_outputs_buffered(); slots; slots &= slots - 1) {
		int rc = flush_output(tgpi_output_in_slot((unsigned int)__builtin_ctzll(slots)),
				      may_give_up);

		first = first ? first : rc;
	}
	tgpi_guard_leave(&guard);
	return first;
}

int tgp_log_flush(void)
{
	return flush_all(false);
}

void tgpi_outputs_flush_before_fork(void)
{
	flush_all(true);
}

void tgpi_outputs_flush_at_exit(void)
{
	TGPI_STORE(exiting, true);
	flush_all(false);
}
