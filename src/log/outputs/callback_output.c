#include "log/outputs/callback_output.h"

#include "base/arena.h"
#include "base/clock.h"
#include "base/hooks.h"
#include "base/lock.h"
#include "log/tags/tagset.h"
#include <tagperf/log_output.h>

/*
 * One for each name that was ever registered or selected. The function and the slots are
 * sequentially consistent: either unregistering sees an output, or that output sees no function.
 */
struct callback {
	struct callback *next;
	tgp_log_callback *function;
	void *context;
	uint64_t slots; /* of the outputs that call it */
	bool is_taken;	/* from registering until the last call has ended */
	char name[TGPI_MAX_IDENTIFIER + 1];
};

/* The list, and is_taken, need the lock of base/lock.h. */
static struct callback *callbacks;

static struct {
	struct callback *callback;
	char name[sizeof("callback=") + TGPI_MAX_IDENTIFIER];
} by_slot[TGPI_MAX_OUTPUTS];

static struct callback *find(struct tgpi_span name)
{
	struct callback *callback = callbacks;

	while (callback && !tgpi_span_is(name, callback->name))
		callback = callback->next;
	return callback;
}

static struct callback *find_or_add(struct tgpi_span name)
{
	struct callback *callback = find(name);

	if (callback)
		return callback;
	callback = tgpi_arena_alloc(sizeof(*callback));
	if (callback) {
		memcpy(callback->name, name.text, name.length);
		callback->next = callbacks;
		callbacks = callback;
	}
	return callback;
}

static int call(struct tgpi_output *output, const struct tgpi_message *message,
		struct tgpi_span line)
{
	const struct callback *callback = by_slot[output->slot].callback;
	tgp_log_callback *function = __atomic_load_n(&callback->function, __ATOMIC_SEQ_CST);
	TGPI_BUFFER(text, 1024);

	/* Expected before a plugin is loaded and after it has gone, so there is no complaint. */
	if (!function) {
		tgpi_outputs_drop(message);
		return 0;
	}
	tgpi_buffer_add(&text, message->text.text, message->text.length);
	tgpi_buffer_add(&text, "", 1);
	if (text.failed)
		return -ENOMEM;

	const struct tgp_log_record record = {
		.size = sizeof(record),
		.level = message->level,
		.line = message->line,
		.file = message->file,
		.tags = message->tagset->label,
		.message = text.bytes,
		.message_length = message->text.length,
		.formatted = line.text,
		.formatted_length = line.length,
		.unix_ns = message->unix_ns,
		.uptime_ns =
			tgpi_ticks_between(tgpi_clock.start_monotonic_ns, message->monotonic_ns),
		.tid = message->tid,
	};

	tgpi_outputs_call_host(true);
	function(&record, callback->context);
	tgpi_outputs_call_host(false);
	return 0;
}

static void close_callback(struct tgpi_output *output)
{
	__atomic_fetch_and(&by_slot[output->slot].callback->slots, ~TGPI_SLOT_BIT(output->slot),
			   __ATOMIC_SEQ_CST);
}

int tgpi_callback_output_open(struct tgpi_output *output, const struct tgpi_target *target,
			      struct tgpi_buffer *reason)
{
	static const struct tgpi_output_ops ops = { .send = call, .close = close_callback };
	struct tgpi_guard guard;

	tgpi_lock(&guard);

	struct callback *callback = find_or_add(target->name);

	tgpi_unlock(&guard);
	if (!callback)
		return tgpi_refuse(reason, ENOMEM, "Could not set up a log callback: %m");
	__atomic_fetch_or(&callback->slots, TGPI_SLOT_BIT(output->slot), __ATOMIC_SEQ_CST);
	by_slot[output->slot].callback = callback;
	tgpi_output_set_name(output, target, by_slot[output->slot].name);
	output->ops = &ops;
	return 0;
}

int tgp_log_callback_register(const char *name, tgp_log_callback *function, void *context)
{
	struct tgpi_guard guard;

	if (!name || !function || !tgpi_is_identifier(tgpi_span_of(name)))
		return -EINVAL;
	tgpi_hook_start();
	if (!tgpi_lock(&guard))
		return -EDEADLK;

	struct callback *callback = find_or_add(tgpi_span_of(name));
	int rc = !callback ? -ENOMEM : callback->is_taken ? -EEXIST : 0;

	if (rc == 0) {
		callback->is_taken = true;
		callback->context = context;
		__atomic_store_n(&callback->function, function, __ATOMIC_SEQ_CST);
	}
	tgpi_unlock(&guard);
	return rc;
}

static void wait_for_calls(const struct callback *callback)
{
	uint64_t slots = __atomic_load_n(&callback->slots, __ATOMIC_SEQ_CST);

	for (; slots; slots &= slots - 1) {
		struct tgpi_output *output =
			tgpi_output_in_slot((unsigned int)__builtin_ctzll(slots));

		tgpi_output_enter(output);
		tgpi_output_leave(output);
	}
}

int tgp_log_callback_unregister(const char *name)
{
	struct tgpi_guard guard;

	if (!name)
		return -EINVAL;
	if (tgpi_outputs_entered() || !tgpi_lock(&guard))
		return -EDEADLK;

	struct callback *callback = find(tgpi_span_of(name));
	bool was_registered =
		callback && __atomic_exchange_n(&callback->function, NULL, __ATOMIC_SEQ_CST);

	tgpi_unlock(&guard);
	if (!was_registered)
		return -ENOENT;
	wait_for_calls(callback);
	tgpi_lock(&guard);
	callback->is_taken = false;
	tgpi_unlock(&guard);
	return 0;
}
