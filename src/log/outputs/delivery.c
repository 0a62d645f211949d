#include "log/outputs/delivery.h"

#include "base/region.h"

TGPI_COLD void tgpi_outputs_drop(const struct tgpi_message *message)
{
	tgpi_region_count_loss(TGPI_LOSS_LOG_LINES, tgpi_message_line_count(message));
}

void tgpi_output_send_batch(struct tgpi_output *output, const struct tgpi_message *batch)
{
	struct tgpi_span rest = batch->text;
	struct tgpi_message line = *batch;

	while (tgpi_message_next_line(&rest, &line))
		tgpi_output_write_at_once(output, &line);
}

/* A terminal is slow anyway, and a daemon may redirect its streams at any time. */
TGPI_COLD void tgpi_output_seek_terminal(struct tgpi_output *output)
{
	output->seeks_terminal = isatty(output->ops->descriptor(output));
	output->layout.is_colored = output->seeks_terminal;
}

bool tgpi_output_queue(struct tgpi_output *output, const struct tgpi_message *message)
{
	if (output->ops->send) {
		tgpi_output_write(output, message);
		return true;
	}
	if (output->seeks_terminal)
		tgpi_output_seek_terminal(output);
	return tgpi_pending_append(output, message);
}
