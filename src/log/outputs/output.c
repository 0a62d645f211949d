#include "log/outputs/output.h"

#include "base/clock.h"
#include "base/lock.h"
#include "base/write.h"
#include "log/outputs/pending.h"
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#define HURRIED_PATIENCE_NS (TGPI_NS_PER_SECOND / 4)

TGPI_LARGE static struct tgpi_output outputs[TGPI_MAX_OUTPUTS];
static struct tgpi_output *listed[TGPI_MAX_OUTPUTS];
static size_t listed_count;
static uint64_t listed_slots;
static uint64_t closing_slots; /* unlisted, but too busy to be closed so far */
static uint64_t buffered_slots, json_slots, callback_slots; /* atomic */
static TGPI_THREAD_LOCAL bool entered, in_callback, hurried;

void tgpi_output_enter(struct tgpi_output *output)
{
	entered = true;
	TGPI_SIGNAL_FENCE();
	pthread_mutex_lock(&output->mutex);
}

void tgpi_output_leave(struct tgpi_output *output)
{
	pthread_mutex_unlock(&output->mutex);
	TGPI_SIGNAL_FENCE();
	entered = false;
}

void tgpi_outputs_hurry(bool hurry)
{
	hurried = hurry;
}

static int lock_by_default(struct tgpi_output *output)
{
	if (!hurried)
		return pthread_mutex_lock(&output->mutex);

	uint64_t deadline_ns = tgpi_clock_ns(CLOCK_REALTIME) + HURRIED_PATIENCE_NS;
	const struct timespec deadline = { (time_t)(deadline_ns / TGPI_NS_PER_SECOND),
					   (long)(deadline_ns % TGPI_NS_PER_SECOND) };

	return pthread_mutex_timedlock(&output->mutex, &deadline);
}

/*
 * A callback's lock comes before any other output's, and two callbacks' never nest. With the base
 * lock held we are in a signal handler, and the output's holder may be in one that waits for it.
 */
bool tgpi_output_try_enter(struct tgpi_output *output, const struct timespec *deadline)
{
	if (entered || (in_callback && TGPI_LOAD(callback_slots) & TGPI_SLOT_BIT(output - outputs)))
		return false;
	entered = true;
	TGPI_SIGNAL_FENCE();

	int error = tgpi_lock_is_held() ? pthread_mutex_trylock(&output->mutex)
		    : deadline		? pthread_mutex_timedlock(&output->mutex, deadline)
					: lock_by_default(output);

	TGPI_SIGNAL_FENCE();
	entered = !error;
	return !error;
}

static bool flush_would_wait(struct tgpi_output *output)
{
	tgpi_pending_offer(output);
	return output->pending.length;
}

static bool enter_flushed_by(struct tgpi_output *output, const struct timespec *deadline)
{
	if (!tgpi_output_try_enter(output, deadline))
		return false;
	if ((hurried || deadline) && flush_would_wait(output)) {
		tgpi_output_leave(output);
		return false;
	}
	tgpi_pending_flush(output);
	return true;
}

bool tgpi_output_enter_flushed(struct tgpi_output *output)
{
	return enter_flushed_by(output, NULL);
}

void tgpi_outputs_call_host(bool calling)
{
	entered = in_callback = true;
	TGPI_SIGNAL_FENCE();
	entered = !calling;
	in_callback = calling;
}

bool tgpi_outputs_entered(void)
{
	return entered || in_callback;
}

bool tgpi_outputs_in_callback(void)
{
	return in_callback && !entered;
}

static int stream_descriptor(const struct tgpi_output *output)
{
	return output->slot == TGPI_SLOT_STDOUT ? STDOUT_FILENO : STDERR_FILENO;
}

/* The host can point a stream at a pipe at any time, so every write may raise a signal. */
static int write_stream(struct tgpi_output *output, struct tgpi_span *rest, uint64_t now_ns)
{
	(void)now_ns;
	return tgpi_output_write_to(output, stream_descriptor(output), rest, true);
}

void tgpi_outputs_start(void)
{
	static const struct tgpi_output_ops stream_ops = { .write = write_stream,
							   .descriptor = stream_descriptor };
	const struct tgpi_settings settings = tgpi_settings_default();

	for (unsigned int slot = 0; slot < TGPI_STREAMS; slot++) {
		struct tgpi_output *stream = tgpi_output_claim();

		stream->ops = &stream_ops;
		stream->name = slot == TGPI_SLOT_STDOUT ? "stdout" : "stderr";
		stream->target =
			(struct tgpi_target){ TGPI_TARGET_INDEX, slot, tgpi_span_of(stream->name) };
		tgpi_output_adopt(stream, &settings);
		tgpi_output_list(stream);
	}
}

/* Their locks are not taken before a fork, because a full pipe can hold one for ever. */
void tgpi_outputs_after_fork_in_child(void)
{
	for (size_t slot = 0; slot < TGPI_MAX_OUTPUTS; slot++) {
		struct tgpi_output *output = &outputs[slot];

		if (!output->ops)
			continue;

		bool was_idle = pthread_mutex_trylock(&output->mutex) == 0;

		if (was_idle)
			pthread_mutex_unlock(&output->mutex);
		pthread_mutex_init(&output->mutex, NULL);
		tgpi_pending_forget(output, was_idle);
	}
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

struct tgpi_output *tgpi_output_in_slot(unsigned int slot)
{
	return &outputs[slot];
}

void tgpi_output_list(struct tgpi_output *output)
{
	listed[listed_count++] = output;
	TGPI_STORE_RELEASE(listed_slots, listed_slots | TGPI_SLOT_BIT(output->slot));
}

void tgpi_output_unlist(struct tgpi_output *output)
{
	size_t index = 0;

	while (listed[index] != output)
		index++;
	listed[index] = listed[--listed_count];
	TGPI_STORE(listed_slots, listed_slots & ~TGPI_SLOT_BIT(output->slot));
}

uint64_t tgpi_outputs_listed(void)
{
	return TGPI_LOAD_ACQUIRE(listed_slots);
}

struct tgpi_output *tgpi_output_claim(void)
{
	uint64_t free_slots = ~(listed_slots | closing_slots);

	if (!free_slots)
		return NULL;

	unsigned int slot = (unsigned int)__builtin_ctzll(free_slots);
	struct tgpi_output *output = &outputs[slot];

	/* A statement that saw the slot's last output may still use the mutex and the number. */
	if (!output->ops) {
		pthread_mutex_init(&output->mutex, NULL);
		tgpi_pending_forget(output, false);
		output->slot = slot;
	}
	output->configured = output->complained = output->torn = output->is_regular_file = false;
	TGPI_STORE(output->never_waits, false);
	output->file = NULL;
	output->room = UINT64_MAX;
	output->layout = (struct tgpi_layout){ .decorators = TGPI_DEFAULT_DECORATORS };
	return output;
}

void tgpi_output_set_name(struct tgpi_output *output, const struct tgpi_target *target,
			  char *storage)
{
	char *name = stpcpy(storage, tgpi_target_prefix(target));

	*(char *)mempcpy(name, target->name.text, target->name.length) = '\0';
	output->name = storage;
	output->target = (struct tgpi_target){ .kind = target->kind, .name = tgpi_span_of(name) };
}

static void mark(uint64_t *slots, const struct tgpi_output *output, bool member)
{
	uint64_t bit = TGPI_SLOT_BIT(output->slot);

	TGPI_STORE(*slots, member ? *slots | bit : *slots & ~bit);
}

static bool environment_allows_color(void)
{
	const char *no_color = secure_getenv("NO_COLOR"), *terminal = secure_getenv("TERM");

	return !(no_color && *no_color) && !(terminal && strcmp(terminal, "dumb") == 0);
}

void tgpi_output_adopt(struct tgpi_output *output, const struct tgpi_settings *settings)
{
	bool is_json = settings->format == TGPI_FORMAT_JSON;

	output->settings = *settings;
	output->layout.fold_multilines = settings->fold_multilines;
	output->layout.is_json = is_json;
	output->layout.is_colored = settings->color == TGPI_COLOR_ALWAYS;
	output->color_allowed = environment_allows_color();
	output->seeks_terminal = settings->color == TGPI_COLOR_AUTO && !is_json &&
				 output->ops->descriptor && output->color_allowed;
	mark(&buffered_slots, output, settings->buffer_size > 0);
	mark(&json_slots, output, is_json);
	mark(&callback_slots, output, output->target.kind == TGPI_TARGET_CALLBACK);
}

bool tgpi_output_has(const struct tgpi_output *output, const struct tgpi_settings *settings)
{
	TGPI_BUFFER(present, 256);
	TGPI_BUFFER(wanted, 256);
	struct tgpi_settings adopted = *settings;

	/* The default depends on the kind of file. */
	if (!settings->file_count_given && !output->settings.file_count_given)
		adopted.file_count = output->settings.file_count;
	tgpi_settings_spell(&output->settings, &output->target, &present);
	tgpi_settings_spell(&adopted, &output->target, &wanted);
	return output->color_allowed == environment_allows_color() && !present.failed &&
	       !wanted.failed && present.length == wanted.length &&
	       memcmp(present.bytes, wanted.bytes, present.length) == 0;
}

uint64_t tgpi_outputs_buffered(void)
{
	return TGPI_LOAD(buffered_slots);
}

uint64_t tgpi_outputs_in_json(void)
{
	return TGPI_LOAD(json_slots);
}

static void close_by(struct tgpi_output *output, const struct timespec *deadline)
{
	closing_slots |= TGPI_SLOT_BIT(output->slot);
	if (!enter_flushed_by(output, deadline))
		return;
	closing_slots &= ~TGPI_SLOT_BIT(output->slot);
	tgpi_pending_forget(output, true);
	mark(&buffered_slots, output, false);
	if (output->ops->close)
		output->ops->close(output);
	tgpi_output_leave(output);
}

void tgpi_output_close(struct tgpi_output *output)
{
	close_by(output, NULL);
}

void tgpi_outputs_finish_closing(void)
{
	const struct timespec long_past = { 0 };

	for (uint64_t slots = closing_slots; slots; slots &= slots - 1)
		close_by(&outputs[__builtin_ctzll(slots)], &long_past);
}

int tgpi_output_write_rest(struct tgpi_output *output, int fd, struct tgpi_span *rest,
			   size_t length, bool may_signal)
{
	struct tgpi_span line_end = { "\n", 1 };
	int rc = output->torn ? tgpi_write_all(fd, &line_end, may_signal) : 0;

	if (rc < 0)
		return rc;
	rc = tgpi_write_all(fd, rest, may_signal);
	output->torn = rc < 0 && rest->length < length && rest->text[-1] != '\n';
	return rc;
}

TGPI_COLD void tgpi_output_complain(struct tgpi_output *output, const char *action, int error)
{
	if (output->complained)
		return;
	output->complained = true;
	errno = error;
	tgpi_print(STDERR_FILENO, "Could not %s log: %s (%m (%d))\n", action,
		   TGPI_SHOW_TEXT(output->name), error);
}
