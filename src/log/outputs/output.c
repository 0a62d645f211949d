#include "log/outputs/output.h"

#include "base/region.h"
#include "log/log.h"
#include "log/outputs/write.h"
#include "log/tags/tagset.h"
#include <errno.h>
#include <unistd.h>

static struct tgpi_output outputs[TGPI_MAX_OUTPUTS];
static struct tgpi_output *listed[TGPI_MAX_OUTPUTS];
static size_t listed_count;
static uint64_t listed_slots;
static TGPI_THREAD_LOCAL bool entered;

static void enter(struct tgpi_output *output)
{
	entered = true;
	TGPI_SIGNAL_FENCE();
	pthread_mutex_lock(&output->mutex);
}

static void leave(struct tgpi_output *output)
{
	pthread_mutex_unlock(&output->mutex);
	TGPI_SIGNAL_FENCE();
	entered = false;
}

bool tgpi_outputs_entered(void)
{
	return entered;
}

/* The host can point a stream at a pipe at any time, so every write may raise a signal. */
static int write_stream(struct tgpi_output *output, const struct tgpi_message *message,
			struct tgpi_span lines)
{
	(void)message;
	return tgpi_output_write_to(
		output, output->slot == TGPI_SLOT_STDOUT ? STDOUT_FILENO : STDERR_FILENO, lines,
		true);
}

void tgpi_outputs_start(void)
{
	static const struct tgpi_output_ops stream_ops = { .write = write_stream };

	for (unsigned int slot = 0; slot < TGPI_STREAMS; slot++) {
		struct tgpi_output *stream = tgpi_output_claim();

		stream->ops = &stream_ops;
		stream->name = slot == TGPI_SLOT_STDOUT ? "stdout" : "stderr";
		stream->target =
			(struct tgpi_target){ TGPI_TARGET_INDEX, slot, tgpi_span_of(stream->name) };
		tgpi_output_list(stream);
	}
}

/* Their locks are not taken before a fork, because a full pipe can hold one for ever. */
void tgpi_outputs_after_fork_in_child(void)
{
	for (size_t slot = 0; slot < TGPI_MAX_OUTPUTS; slot++)
		if (outputs[slot].ops)
			pthread_mutex_init(&outputs[slot].mutex, NULL);
	for (size_t i = 0; i < listed_count; i++)
		if (listed[i]->ops->after_fork_in_child)
			listed[i]->ops->after_fork_in_child(listed[i]);
}

size_t tgpi_output_count(void)
{
	return listed_count;
}

struct tgpi_output *tgpi_output_at(size_t index)
{
	return listed[index];
}

void tgpi_output_list(struct tgpi_output *output)
{
	listed[listed_count++] = output;
	listed_slots |= TGPI_SLOT_BIT(output->slot);
}

void tgpi_output_unlist(struct tgpi_output *output)
{
	size_t index = 0;

	while (listed[index] != output)
		index++;
	listed[index] = listed[--listed_count];
	listed_slots &= ~TGPI_SLOT_BIT(output->slot);
}

struct tgpi_output *tgpi_output_claim(void)
{
	if (listed_count == TGPI_MAX_OUTPUTS)
		return NULL;

	unsigned int slot = (unsigned int)__builtin_ctzll(~listed_slots);
	struct tgpi_output *output = &outputs[slot];

	/* A statement that saw the slot's last output may still take the mutex. */
	if (!output->ops)
		pthread_mutex_init(&output->mutex, NULL);
	output->slot = slot;
	output->configured = output->complained = output->torn = false;
	output->layout = (struct tgpi_layout){ .decorators = TGPI_DEFAULT_DECORATORS };
	return output;
}

void tgpi_output_close(struct tgpi_output *output)
{
	enter(output);
	if (output->ops->close)
		output->ops->close(output);
	leave(output);
}

int tgpi_output_write_to(struct tgpi_output *output, int fd, struct tgpi_span lines,
			 bool may_signal)
{
	struct tgpi_span line_end = { "\n", 1 }, rest = lines;
	int rc = output->torn ? tgpi_write_all(fd, &line_end, may_signal) : 0;

	if (rc < 0)
		return rc;
	rc = tgpi_write_all(fd, &rest, may_signal);
	output->torn = rest.length < lines.length && rest.text[-1] != '\n';
	return rc;
}

TGPI_COLD void tgpi_output_complain(struct tgpi_output *output, const char *action, int error)
{
	if (output->complained)
		return;
	output->complained = true;
	errno = error;
	tgpi_log_print(STDERR_FILENO, "Could not %s log: %s (%m (%d))\n", action,
		       TGPI_SHOW_TEXT(output->name), error);
}

TGPI_COLD void tgpi_outputs_drop(const struct tgpi_message *message)
{
	uint64_t count = !message->is_batch;

	for (size_t i = 0; message->is_batch && i < message->text.length; i++)
		count += message->text.text[i] == '\n';
	tgpi_region_count_loss(TGPI_LOSS_LOG_LINES, count);
}

static void write_locked(struct tgpi_output *output, const struct tgpi_message *message)
{
	TGPI_BUFFER(lines, 1536);

	tgpi_layout_compose(&output->layout, message, &lines);

	struct tgpi_span text = { lines.bytes, lines.length };
	int rc = lines.failed ? -ENOMEM : output->ops->write(output, message, text);

	if (rc < 0) {
		tgpi_outputs_drop(message);
		tgpi_output_complain(output, "flush", -rc);
	}
}

void tgpi_outputs_write(uint64_t slots, const struct tgpi_message *message)
{
	if (entered) {
		tgpi_outputs_drop(message);
		return;
	}
	for (; slots; slots &= slots - 1) {
		unsigned int slot = (unsigned int)__builtin_ctzll(slots);

		enter(&outputs[slot]);
		/* No second look for a stream: a warning on its way to the other one would be lost.
		 */
		if (slot < TGPI_STREAMS ||
		    tgpi_tagset_outputs(message->tagset, message->level) & TGPI_SLOT_BIT(slot))
			write_locked(&outputs[slot], message);
		leave(&outputs[slot]);
	}
}
