#include "log/async/sink.h"

#include "base/clock.h"
#include "base/region.h"
#include "log/async/kept_lines.h"
#include "log/outputs/pending.h"
#include "log/outputs/timestamp.h"

#define MAX_BACKLOG ((size_t)1 << 20)
#define CRASH_PATIENCE_SECONDS 1

struct tgpi_flowing tgpi_flowing;

/* Atomic. */
static uint64_t async_slots, stalling_slots, congested_slots;
static uint64_t dropped[TGPI_MAX_OUTPUTS], dropping_slots;

static uint64_t unwritten_slots, stuck_slots, progressed_slots;
static uint64_t given_up_slots; /* during a crash */

/* By slot, counting the bytes that have ever been in its backlog. */
static uint64_t bytes_written[TGPI_MAX_OUTPUTS], bytes_added[TGPI_MAX_OUTPUTS];
static struct tgpi_output *held;
static bool has_stopped_flowing, is_crashing;

uint64_t tgpi_sink_async_slots(void)
{
	return TGPI_LOAD(async_slots);
}

uint64_t tgpi_sink_stalling_slots(void)
{
	return TGPI_LOAD(stalling_slots);
}

uint64_t tgpi_sink_congested_slots(void)
{
	return TGPI_LOAD(congested_slots);
}

void tgpi_sink_drop(uint64_t slots, const struct tgpi_message *message)
{
	uint64_t count = tgpi_message_line_count(message);

	for (uint64_t rest = slots; rest; rest &= rest - 1) {
		TGPI_FETCH_ADD(dropped[__builtin_ctzll(rest)], count);
		tgpi_region_count_loss(TGPI_LOSS_LOG_LINES, count);
	}
	__atomic_fetch_or(&dropping_slots, slots, __ATOMIC_RELEASE);
}

/* Every statement reads this word, so it is written only when it changes. */
static void update_flow(void)
{
	uint64_t held_up = congested_slots & TGPI_LOAD(stalling_slots);
	bool is_stopped = has_stopped_flowing || TGPI_LOAD(tgpi_lines_are_kept);
	uint64_t flowing = is_stopped ? 0 : TGPI_LOAD(async_slots) & ~held_up;

	if (flowing != TGPI_LOAD(tgpi_flowing.slots))
		TGPI_STORE(tgpi_flowing.slots, flowing);
}

void tgpi_sink_set_modes(uint64_t new_async_slots, uint64_t new_stalling_slots)
{
	if (new_async_slots == TGPI_LOAD(async_slots) &&
	    new_stalling_slots == TGPI_LOAD(stalling_slots))
		return;
	TGPI_STORE(async_slots, new_async_slots);
	TGPI_STORE(stalling_slots, new_stalling_slots);
	TGPI_STORE(tgpi_flowing.slots, 0);
}

void tgpi_sink_stop_flowing(void)
{
	has_stopped_flowing = true;
	update_flow();
}

void tgpi_sink_set_crashing(bool crashing)
{
	is_crashing = crashing;
	given_up_slots = 0;
}

static void let_go(void)
{
	if (held)
		tgpi_output_leave(held);
	held = NULL;
}

static bool take(unsigned int slot)
{
	struct tgpi_output *output = tgpi_output_in_slot(slot);
	struct timespec deadline = { 0 };

	let_go();
	if (given_up_slots & TGPI_SLOT_BIT(slot))
		return false;
	if (is_crashing) {
		clock_gettime(CLOCK_REALTIME, &deadline);
		deadline.tv_sec += CRASH_PATIENCE_SECONDS;
	}
	if (!tgpi_output_try_enter(output, is_crashing ? &deadline : NULL)) {
		given_up_slots |= is_crashing ? TGPI_SLOT_BIT(slot) : 0;
		return false;
	}
	held = output;
	if (is_crashing && output->target.kind == TGPI_TARGET_CALLBACK)
		let_go();
	return held;
}

static inline bool hold(unsigned int slot)
{
	return (held && held->slot == slot) || take(slot);
}

static void note_backlog(void)
{
	uint64_t bit = TGPI_SLOT_BIT(held->slot);
	uint64_t congested = held->pending.length >= MAX_BACKLOG + held->settings.buffer_size
				     ? congested_slots | bit
				     : congested_slots & ~bit;

	if (congested != congested_slots) {
		TGPI_STORE(congested_slots, congested);
		update_flow();
	}
}

static void offer_backlog(void)
{
	uint64_t bit = TGPI_SLOT_BIT(held->slot);
	size_t before = held->pending.length;

	tgpi_pending_offer(held);
	bytes_written[held->slot] += before - held->pending.length;
	bytes_added[held->slot] = bytes_written[held->slot] + held->pending.length;
	progressed_slots |= held->pending.length < before ? bit : 0;
	stuck_slots = held->pending.length ? stuck_slots | bit : stuck_slots & ~bit;
	note_backlog();
}

static inline void note_added(void)
{
	uint64_t bit = TGPI_SLOT_BIT(held->slot);

	unwritten_slots |= bit;
	if (TGPI_UNLIKELY(stuck_slots & bit))
		note_backlog();
	else if (held->pending.length >= held->room ||
		 held->pending.length >= tgpi_pending_write_size(held))
		offer_backlog();
}

static void add_to_held(const struct tgpi_message *message)
{
	if (tgpi_output_queue(held, message))
		note_added();
	else
		tgpi_sink_drop(TGPI_SLOT_BIT(held->slot), message);
}

bool tgpi_sink_deliver_captured(uint64_t slots, const struct tgpi_message *message,
				const struct tgpi_format *format, const uint64_t *words)
{
	/* A statement that was muted after its test has queued a record for no slot. */
	if (!slots || slots & (slots - 1) || slots & congested_slots ||
	    !hold((unsigned int)__builtin_ctzll(slots)) || held->ops->send ||
	    held->seeks_terminal || !tgpi_output_takes(held, message) ||
	    !tgpi_layout_add_captured(&held->layout, message, format, words, &held->pending))
		return false;
	note_added();
	return true;
}

void tgpi_sink_deliver(uint64_t slots, const struct tgpi_message *message)
{
	for (; slots; slots &= slots - 1) {
		unsigned int slot = (unsigned int)__builtin_ctzll(slots);

		/* One that stalls takes what was queued before its statements began to wait. */
		if (TGPI_UNLIKELY(congested_slots & TGPI_SLOT_BIT(slot) &
				  ~TGPI_LOAD(stalling_slots)) ||
		    !hold(slot))
			tgpi_sink_drop(TGPI_SLOT_BIT(slot), message);
		else if (tgpi_output_takes(held, message))
			add_to_held(message);
		else
			tgpi_outputs_drop(message);
	}
}

void tgpi_sink_deliver_from_callback(uint64_t slots, const struct tgpi_message *message)
{
	for (; slots; slots &= slots - 1) {
		struct tgpi_output *output =
			tgpi_output_in_slot((unsigned int)__builtin_ctzll(slots));
		uint64_t bit = slots & -slots;

		if (congested_slots & bit & ~TGPI_LOAD(stalling_slots) ||
		    !tgpi_output_try_enter(output, NULL)) {
			tgpi_outputs_drop(message);
			continue;
		}
		if (tgpi_output_takes(output, message) && !tgpi_output_queue(output, message))
			tgpi_outputs_drop(message);
		tgpi_output_leave(output);
		unwritten_slots |= bit;
	}
}

void tgpi_sink_mark(struct tgpi_sink_mark *mark)
{
	memcpy(mark->bytes, bytes_added, sizeof(bytes_added));
}

uint64_t tgpi_sink_behind(const struct tgpi_sink_mark *mark, uint64_t slots)
{
	for (uint64_t rest = slots; rest; rest &= rest - 1)
		if (bytes_written[__builtin_ctzll(rest)] >= mark->bytes[__builtin_ctzll(rest)])
			slots &= ~(rest & -rest);
	return slots;
}

/* The JVM's line, with its empty column of tags. Return: false if there is no memory for it. */
static bool report_drops(void)
{
	static const union {
		struct tgp_tagset set;
		char with_its_label[sizeof(struct tgp_tagset) + TGPI_LABEL_PADDING];
	} no_tags;
	uint64_t count = __atomic_exchange_n(&dropped[held->slot], 0, __ATOMIC_RELAXED);
	struct tgpi_message notice = { .tagset = &no_tags.set, .level = TGP_LEVEL_WARNING };

	/* Writing to an output that has just been closed would open its file again. */
	if (!count || !(TGPI_LOAD(async_slots) & tgpi_outputs_listed() & TGPI_SLOT_BIT(held->slot)))
		return true;

	TGPI_BUFFER(text, 128);

	tgpi_buffer_printf(&text, "%6llu messages dropped due to async logging",
			   (unsigned long long)count);
	notice.text = (struct tgpi_span){ text.bytes, text.length };
	tgpi_message_stamp(&notice);
	if (tgpi_output_queue(held, &notice))
		return true;
	TGPI_FETCH_ADD(dropped[held->slot], count);
	__atomic_fetch_or(&dropping_slots, TGPI_SLOT_BIT(held->slot), __ATOMIC_RELAXED);
	return false;
}

uint64_t tgpi_sink_settle(uint64_t *written_slots)
{
	uint64_t with_drops = TGPI_LOAD(dropping_slots) & ~congested_slots;
	uint64_t starved = 0; /* their notice is tried again, but nobody may wait for memory */

	if (with_drops)
		__atomic_fetch_and(&dropping_slots, ~with_drops, __ATOMIC_ACQUIRE);
	for (uint64_t slots = unwritten_slots | stuck_slots | with_drops; slots;
	     slots &= slots - 1) {
		unsigned int slot = (unsigned int)__builtin_ctzll(slots);

		if (!hold(slot))
			continue;
		if (with_drops & TGPI_SLOT_BIT(slot) && !report_drops())
			starved |= TGPI_SLOT_BIT(slot);
		offer_backlog();
	}
	let_go();
	update_flow();
	*written_slots = progressed_slots;
	unwritten_slots = progressed_slots = 0;
	return stuck_slots | (TGPI_LOAD(dropping_slots) & ~starved);
}

void tgpi_sink_after_fork_in_child(void)
{
	memset(dropped, 0, sizeof(dropped));
	congested_slots = dropping_slots = unwritten_slots = stuck_slots = 0;
	held = NULL;
	update_flow();
}
