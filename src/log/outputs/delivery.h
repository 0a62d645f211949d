/* A message's way to each of its outputs. */
#ifndef TGPI_LOG_OUTPUTS_DELIVERY_H
#define TGPI_LOG_OUTPUTS_DELIVERY_H

#include "log/outputs/file.h"
#include "log/outputs/pending.h"
#include <errno.h>

#define TGPI_LINE_STACK 1536

/* For tgpi_output_write(). */
void tgpi_output_seek_terminal(struct tgpi_output *output);
void tgpi_output_send_batch(struct tgpi_output *output, const struct tgpi_message *batch);

TGPI_SHALLOW void tgpi_output_write_at_once(struct tgpi_output *output,
					    const struct tgpi_message *message)
{
	TGPI_BUFFER(lines, TGPI_LINE_STACK);
	int rc;

	if (!tgpi_layout_add_plain(&output->layout, message, &lines))
		tgpi_layout_compose(&output->layout, message, &lines);

	struct tgpi_span text = { lines.bytes, lines.length };

	if (lines.failed) {
		rc = -ENOMEM;
	} else if (output->file) {
		rc = tgpi_file_write(output, &text, message->monotonic_ns);
	} else if (!output->ops->send) {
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

/* Under the lock. */
TGPI_SHALLOW void tgpi_output_write(struct tgpi_output *output, const struct tgpi_message *message)
{
	if (output->seeks_terminal)
		tgpi_output_seek_terminal(output);
	if (output->settings.buffer_size)
		tgpi_pending_add(output, message);
	else if (output->ops->send && tgpi_layout_splits(&output->layout, message))
		tgpi_output_send_batch(output, message);
	else
		tgpi_output_write_at_once(output, message);
}

/* Write @message to the outputs in @slots. The caller has entered a guard. */
TGPI_SHALLOW void tgpi_outputs_write(uint64_t slots, const struct tgpi_message *message)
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
			tgpi_output_write(output, message);
		tgpi_output_leave(output);
	}
	if (missed)
		tgpi_outputs_drop(message);
}

#endif
