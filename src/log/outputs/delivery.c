/* A message's way to each of its outputs. */
#include "base/region.h"
#include "log/outputs/pending.h"
#include <errno.h>
#include <unistd.h>

#define LINE_STACK 1536

TGPI_COLD void tgpi_outputs_drop(const struct tgpi_message *message)
{
	tgpi_region_count_loss(TGPI_LOSS_LOG_LINES, tgpi_message_line_count(message));
}

static void write_at_once(struct tgpi_output *output, const struct tgpi_message *message)
{
	TGPI_BUFFER(lines, LINE_STACK);
	int rc;

	tgpi_layout_compose(&output->layout, message, &lines);

	struct tgpi_span text = { lines.bytes, lines.length };

	if (lines.failed) {
		rc = -ENOMEM;
	} else if (output->ops->write) {
		rc = output->ops->write(output, &text, message->monotonic_ns);
	} else {
		lines.bytes[--text.length] = '\0';
		rc = output->ops->send(output, message, text);
	}
	if (rc < 0) {
		tgpi_outputs_drop(message);
		tgpi_output_complain(output, "flush", -rc);
	}
}

static void send_batch(struct tgpi_output *output, const struct tgpi_message *batch)
{
	struct tgpi_span rest = batch->text;
	struct tgpi_message line = *batch;

	while (tgpi_message_next_line(&rest, &line))
		write_at_once(output, &line);
}

/* A terminal is slow anyway, and a daemon may redirect its streams at any time. */
static TGPI_COLD void seek_terminal(struct tgpi_output *output)
{
	output->seeks_terminal = isatty(output->ops->descriptor(output));
	output->layout.is_colored = output->seeks_terminal;
}

static void write_locked(struct tgpi_output *output, const struct tgpi_message *message)
{
	if (output->seeks_terminal)
		seek_terminal(output);
	if (output->settings.buffer_size)
		tgpi_pending_add(output, message);
	else if (output->ops->send && tgpi_layout_splits(&output->layout, message))
		send_batch(output, message);
	else
		write_at_once(output, message);
}

bool tgpi_output_queue(struct tgpi_output *output, const struct tgpi_message *message)
{
	if (output->ops->send) {
		write_locked(output, message);
		return true;
	}
	if (output->seeks_terminal)
		seek_terminal(output);
	return tgpi_pending_append(output, message);
}

/* Flattened, since each return that follows a system call is mispredicted. */
__attribute__((flatten)) void tgpi_outputs_write(uint64_t slots, const struct tgpi_message *message)
{
	bool missed = false;

	for (; slots; slots &= slots - 1) {
		unsigned int slot = (unsigned int)__builtin_ctzll(slots);
		struct tgpi_output *output = tgpi_output_in_slot(slot);

		if (!tgpi_output_try_enter(output, NULL)) {
			missed = true;
			continue;
		}
		if (tgpi_output_takes(output, message))
			write_locked(output, message);
		tgpi_output_leave(output);
	}
	if (missed)
		tgpi_outputs_drop(message);
}
