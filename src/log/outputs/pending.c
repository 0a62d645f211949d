#include "log/outputs/pending.h"

#include "base/clock.h"
#include "log/outputs/terminal.h"
#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <sys/stat.h>
#include <tagperf/log.h>

#define PATIENCE_NS (TGPI_NS_PER_SECOND / 4)

/* For a terminal to take the rest of a line, so that other writers seldom find it unfinished. */
#define LINE_PATIENCE_NS (TGPI_NS_PER_SECOND / 50)

/* Beyond the growth that the size of a write explains: a batch can be of any length. */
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

static int write_all_pending(struct tgpi_output *output)
{
	struct tgpi_buffer *pending = &output->pending;

	if (pending->length == 0)
		return 0;

	int rc = write_out(output, (struct tgpi_span){ pending->bytes, pending->length });

	pending->length = 0;
	if (pending->capacity > 2 * tgpi_pending_write_size(output) + SPARE_CAPACITY)
		tgpi_pending_forget(output, true);
	return rc;
}

static bool becomes_writable(int fd, uint64_t deadline_ns)
{
	struct pollfd wanted = { .fd = fd, .events = POLLOUT };
	int ready;

	do {
		uint64_t left_ns = tgpi_ticks_between(tgpi_clock_ns(CLOCK_REALTIME), deadline_ns);

		ready = poll(&wanted, 1, (int)(left_ns / TGPI_NS_PER_MILLISECOND));
	} while (ready < 0 && errno == EINTR);
	return ready > 0;
}

/* Return: the lines that start @text and fit in PIPE_BUF bytes, or that much of a longer one. */
static struct tgpi_span first_lines(struct tgpi_span text)
{
	size_t length = text.length < PIPE_BUF ? text.length : PIPE_BUF;
	const char *last = memrchr(text.text, '\n', length);

	return (struct tgpi_span){ text.text, last ? (size_t)(last + 1 - text.text) : length };
}

/* A pipe that polls as writable takes PIPE_BUF bytes without blocking. */
static void feed_pipe(struct tgpi_output *output, struct tgpi_span *rest, uint64_t deadline_ns)
{
	while (rest->length && becomes_writable(output->ops->descriptor(output), deadline_ns)) {
		struct tgpi_span lines = first_lines(*rest);

		write_out(output, lines);
		*rest = tgpi_span_after(*rest, lines.length);
	}
}

/* Return: false if it failed for another reason than that the terminal @fd is full. */
static bool feed_terminal(int fd, struct tgpi_span *rest, uint64_t deadline_ns)
{
	uint64_t line_deadline_ns = 0;

	while (rest->length &&
	       becomes_writable(fd,
				deadline_ns > line_deadline_ns ? deadline_ns : line_deadline_ns)) {
		struct tgpi_span lines = first_lines(*rest);
		const char *end = line_deadline_ns ? memchr(lines.text, '\n', lines.length) : NULL;
		ssize_t written =
			write(fd, lines.text, end ? (size_t)(end + 1 - lines.text) : lines.length);

		if (written < 0 && errno != EAGAIN && errno != EINTR)
			return false;

		uint64_t now_ns = tgpi_clock_ns(CLOCK_REALTIME);

		if (written > 0) {
			*rest = tgpi_span_after(*rest, (size_t)written);
			line_deadline_ns = rest->text[-1] == '\n' ? 0 : now_ns + LINE_PATIENCE_NS;
		} else if (now_ns >= deadline_ns && now_ns >= line_deadline_ns) {
			break;
		}
	}
	return true;
}

static void flush_by(struct tgpi_output *output, uint64_t deadline_ns)
{
	struct tgpi_buffer *pending = &output->pending;
	struct tgpi_span rest = { pending->bytes, pending->length };
	struct stat status;

	if (rest.length == 0)
		return;

	int fd = output->ops->descriptor(output);

	output->is_regular_file = fstat(fd, &status) < 0 || S_ISREG(status.st_mode);
	if (output->is_regular_file) {
		write_all_pending(output);
		return;
	}
	if (!becomes_writable(fd, deadline_ns))
		return;

	struct tgpi_descriptor terminal = { .fd = -1 };

	if (S_ISCHR(status.st_mode))
		terminal = tgpi_terminal_reopen(fd);

	/* The output's own write reports a failure, and mends the line that it tore. */
	if (terminal.fd < 0 || output->torn || !feed_terminal(terminal.fd, &rest, deadline_ns))
		feed_pipe(output, &rest, deadline_ns);
	tgpi_descriptor_close(&terminal);
	memmove(pending->bytes, rest.text, rest.length);
	pending->length = rest.length;
}

static uint64_t end_of_patience_ns(void)
{
	return tgpi_clock_ns(CLOCK_REALTIME) + PATIENCE_NS;
}

static void abandon(struct tgpi_output *output)
{
	struct tgpi_span lines = { output->pending.bytes, output->pending.length };

	tgpi_outputs_drop(&(struct tgpi_message){ .text = lines, .is_batch = true });
	tgpi_pending_forget(output, true);
}

int tgpi_pending_flush(struct tgpi_output *output)
{
	if (!TGPI_LOAD(output->never_waits))
		return write_all_pending(output);
	flush_by(output, end_of_patience_ns());
	if (!output->pending.length)
		return 0;
	abandon(output);
	return -ETIMEDOUT;
}

void tgpi_pending_offer(struct tgpi_output *output)
{
	flush_by(output, 0);
}

bool tgpi_pending_append(struct tgpi_output *output, const struct tgpi_message *message)
{
	struct tgpi_buffer *pending = &output->pending;
	size_t start = pending->length;

	tgpi_layout_compose(&output->layout, message, pending);
	if (TGPI_LIKELY(!pending->failed))
		return true;
	pending->failed = false;
	pending->length = start;
	return false;
}

void tgpi_pending_add(struct tgpi_output *output, const struct tgpi_message *message)
{
	bool added = tgpi_pending_append(output, message);
	size_t length = output->pending.length;

	if (!added)
		tgpi_outputs_drop(message);
	if (!added || length >= output->settings.buffer_size || length >= output->room ||
	    message->level <= TGP_LEVEL_WARNING || TGPI_LOAD(exiting))
		tgpi_pending_flush(output);
}

static int flush_output(struct tgpi_output *output, bool may_give_up)
{
	uint64_t deadline_ns = end_of_patience_ns();
	const struct timespec deadline = tgpi_timespec_of(deadline_ns);
	int rc = 0;

	if (!tgpi_output_try_enter(output, may_give_up ? &deadline : NULL))
		return -EDEADLK;
	if (may_give_up)
		flush_by(output, deadline_ns);
	else
		rc = tgpi_pending_flush(output);
	if (output->pending.length)
		rc = -ETIMEDOUT;
	tgpi_output_leave(output);
	return rc;
}

int tgpi_outputs_flush(uint64_t slots, bool may_give_up)
{
	int first = 0;

	for (slots &= tgpi_outputs_buffered(); slots; slots &= slots - 1) {
		int rc = flush_output(tgpi_output_in_slot((unsigned int)__builtin_ctzll(slots)),
				      may_give_up);

		first = first ? first : rc;
	}
	return first;
}

void tgpi_outputs_stop_buffering(void)
{
	TGPI_STORE(exiting, true);
}

void tgpi_outputs_abandon_backlogs(uint64_t slots)
{
	for (; slots; slots &= slots - 1) {
		struct tgpi_output *output =
			tgpi_output_in_slot((unsigned int)__builtin_ctzll(slots));
		struct timespec deadline = tgpi_timespec_of(end_of_patience_ns());

		if (tgpi_output_try_enter(output, &deadline)) {
			abandon(output);
			tgpi_output_leave(output);
		}
	}
}
