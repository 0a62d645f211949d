/* Starting to trace, and the life of each thread's tracer. */
#include "tracing/tracer.h"

#include "base/hooks.h"
#include "base/lock.h"
#include "base/region.h"
#include "timers/thread.h"
#include "timers/tracing.h"
#include "tracing/site.h"
#include "tracing/verdict.h"
#include <sys/prctl.h>
#include <unistd.h>

#define FIRST_CAPACITY 16

/* While there is a timeline, this many threads get a tree that no other has used. */
#define MAX_OWN_TREES 4096

/* As for scopes: the destructors of other keys may make calls after ours has run. */
#define MAX_RELEASES 3

TGPI_THREAD_LOCAL struct tgpi_tracer *tgpi_fast_tracer;

static TGPI_THREAD_LOCAL struct tgpi_tracer *own_tracer;
static TGPI_THREAD_LOCAL const struct tgpi_tracer *previous; /* before its release, or the fork */
static TGPI_THREAD_LOCAL bool has_forked, is_attaching;
static TGPI_THREAD_LOCAL uint8_t releases;

bool tgpi_tracing_is_on;
static bool is_off; /* atomic */

struct tgpi_tracer *tgpi_tracer_swap(struct tgpi_tracer *own)
{
	struct tgpi_tracer *old = own_tracer;

	tgpi_fast_tracer = NULL;
	TGPI_SIGNAL_FENCE();
	own_tracer = own;
	TGPI_SIGNAL_FENCE();
	if (tgpi_clock.source == TGPI_BEST_TICKS)
		tgpi_fast_tracer = own;
	return old;
}

void tgpi_tracing_note_thread_name(void)
{
	uint64_t name[TGPI_THREAD_NAME_SIZE / sizeof(uint64_t)] = { 0 };

	if (own_tracer && prctl(PR_GET_NAME, name) == 0)
		for (size_t i = 0; i < TGPI_LENGTH(name); i++)
			TGPI_STORE(own_tracer->record->name[i], name[i]);
}

static void release_tracer(struct tgpi_thread_state *state)
{
	struct tgpi_tracer *self = (struct tgpi_tracer *)state;

	tgpi_tracer_recover(UINTPTR_MAX);
	tgpi_tracer_set_busy(self, true);
	if (self == own_tracer) {
		tgpi_tracer_abandon_above(self, self->bottom);
		tgpi_tracing_note_thread_name();
	}
	releases++;
	previous = self;
	tgpi_tracer_swap(NULL);
}

static struct tgpi_thread_pool tracers = { .state_size = sizeof(struct tgpi_tracer),
					   .release = release_tracer };

static bool needs_unused_tracer(bool is_main)
{
	if (previous && tracers.free == &previous->state)
		return false;
	return is_main ||
	       (tgpi_timeline_threshold() != TGPI_NO_TIMELINE && tracers.count < MAX_OWN_TREES);
}

static bool set_up(struct tgpi_tracer *self, bool is_main)
{
	if (!self->bottom) {
		self->tree.region = (void *)tgpi_region_header();
		self->tree.thread = self->state.number;
		self->tree.is_main = is_main;
		if (!tgpi_tracer_resize(self, FIRST_CAPACITY))
			return false;
	}
	if (self->record->tid != gettid())
		TGPI_STORE(self->record->tid, 0);
	self->on_first_stack = tgpi_is_on_first_stack(is_main);
	TGPI_STORE(self->threshold, tgpi_timeline_threshold());
	tgpi_tracer_set_busy(self, true);
	return true;
}

/* The caller holds the lock. */
static struct tgpi_tracer *claim(void)
{
	bool is_main = gettid() == getpid();
	struct tgpi_trace_record *record = tgpi_trace_record();
	struct tgpi_tracer *self = record ? (struct tgpi_tracer *)tgpi_thread_pool_acquire(
						    &tracers, needs_unused_tracer(is_main))
					  : NULL;

	if (!self || !set_up(self, is_main)) {
		releases = MAX_RELEASES;
		return NULL;
	}
	if (is_main)
		tgpi_region_opening(&record->opening_start_ticks, &record->opening_end_ticks);
	tgpi_publish_cost(record);
	tgpi_tracer_swap(self);
	tgpi_tracing_note_thread_name();
	return self;
}

static void reopen_after_fork(struct tgpi_tracer *self, const struct tgpi_tracer *parent)
{
	self->last_token = parent->last_token;
	for (const struct tgpi_call *call = parent->bottom + 1; call <= parent->top; call++)
		tgpi_tracer_reopen(self, call, tgpi_region_header()->start_ticks);
}

/* Return: this thread's new tracer, which is busy, or NULL. */
TGPI_COLD static struct tgpi_tracer *attach(void)
{
	struct tgpi_tracer *self = NULL;
	struct tgpi_quiet_guard guard;

	if (releases < MAX_RELEASES && tgpi_lock_quietly(&guard)) {
		self = claim();
		tgpi_unlock_quietly(&guard);
	}
	if (self && has_forked) {
		reopen_after_fork(self, previous);
		has_forked = false;
	}
	/* Its scopes may have begun before the tracing did. */
	tgpi_fast_thread = NULL;
	return self;
}

static void start_tracing(void)
{
	tgpi_region_expect_trace();
	tgpi_verdicts_start();
	TGPI_STORE(tgpi_tracing_is_on, true);
	tgpi_fast_thread = NULL;
}

static struct tgpi_tracer *take_own(void)
{
	struct tgpi_tracer *self = own_tracer;

	if (self->busy_at)
		return NULL;
	tgpi_tracer_set_busy(self, true);
	return self;
}

/* Starting the library may call the host's malloc(), which may be traced. */
static struct tgpi_tracer *take_or_attach(void)
{
	struct tgpi_tracer *self = NULL;

	if (own_tracer)
		return take_own();
	if (is_attaching)
		return NULL;
	is_attaching = true;
	TGPI_SIGNAL_FENCE();
	start_tracing();
	tgpi_hook_start();
	if (!TGPI_LOAD(is_off))
		self = own_tracer ? take_own() : attach();
	TGPI_SIGNAL_FENCE();
	is_attaching = false;
	return self;
}

struct tgpi_tracer *tgpi_tracer_for_entering(void)
{
	/* Before libc has started there are no options to read, and our own start is not traced. */
	if (!own_tracer && ((!environ && !tgpi_is_tracing()) || tgpi_hook_is_starting()))
		return NULL;

	struct tgpi_tracer *self = take_or_attach();

	if (!self && !TGPI_LOAD(is_off))
		tgpi_region_count_loss(releases < MAX_RELEASES ? TGPI_LOSS_INTERRUPTING_CALLS
							       : TGPI_LOSS_TRACED_CALLS,
				       1);
	return self;
}

struct tgpi_tracer *tgpi_tracer_for_leaving(void)
{
	return own_tracer || has_forked ? take_or_attach() : NULL;
}

void tgpi_tracer_recover(uintptr_t stack)
{
	struct tgpi_tracer *self = own_tracer;

	if (!self || !self->busy_at || tgpi_lock_is_held())
		return;

	struct tgpi_call *top = self->top;

	/* A jump within the handler stays below the hook, or on the handler's own stack. */
	if (stack != UINTPTR_MAX &&
	    (stack < self->busy_at || !tgpi_is_on_own_stack(self->on_first_stack, stack)))
		return;
	if (top < self->bottom + self->capacity)
		TGPI_STORE_RELEASE(top[1].frame->frame.start_ticks, 0);
	if (top > self->bottom && top->place.function != TGPI_HIDDEN_CALL &&
	    !top->frame->frame.start_ticks)
		self->top--;
	tgpi_region_count_loss(TGPI_LOSS_INTERRUPTING_CALLS, 1);
	tgpi_tracer_set_busy(self, false);
}

void tgpi_calls_start(enum tgpi_hook_kind kind, void (*probe)(void))
{
	tgpi_set_probe(kind, probe);
	start_tracing();
}

static void change_timeline(void (*set)(uint64_t), uint64_t value)
{
	struct tgpi_quiet_guard guard;

	if (!tgpi_lock_quietly(&guard))
		return;
	set(value);
	for (struct tgpi_thread_state *state = tracers.all; state; state = state->next)
		TGPI_STORE(((struct tgpi_tracer *)state)->threshold, tgpi_timeline_threshold());
	tgpi_unlock_quietly(&guard);
}

void tgpi_tracing_set_timeline(uint64_t bytes)
{
	start_tracing();
	change_timeline(tgpi_timeline_set_size, bytes);
}

void tgpi_tracing_set_shortest(uint64_t ns)
{
	change_timeline(tgpi_timeline_set_shortest, ns);
}

void tgpi_tracing_switch_off(void)
{
	TGPI_STORE(is_off, true);
	has_forked = false;
	tgpi_tracer_swap(NULL);
}

static void forget_addresses(uintptr_t start, uintptr_t end)
{
	for (const struct tgpi_thread_state *state = tracers.all; state; state = state->next)
		tgpi_call_tree_forget(&((const struct tgpi_tracer *)state)->tree, start, end);
}

void tgpi_calls_forget_unloaded(void)
{
	tgpi_sites_forget_unloaded(forget_addresses);
	tgpi_verdicts_forget();
}

void tgpi_tracing_pause(bool paused)
{
	static TGPI_THREAD_LOCAL bool was_busy;

	if (!own_tracer) {
		is_attaching = paused;
		return;
	}
	if (paused)
		was_busy = own_tracer->busy_at;
	tgpi_tracer_set_busy(own_tracer, paused || was_busy);
}

void tgpi_tracing_resume_after_fork(void)
{
	struct tgpi_tracer *self = has_forked ? tgpi_tracer_for_leaving() : NULL;

	if (self)
		tgpi_tracer_set_busy(self, false);
}

void tgpi_tracing_after_fork_in_child(void)
{
	is_attaching = false;
	if (!tgpi_is_tracing())
		return;
	if (own_tracer) {
		previous = tgpi_tracer_swap(NULL);
		has_forked = true;
	}
	tgpi_thread_pool_forget(&tracers);
	tgpi_call_trees_after_fork_in_child();
	tgpi_sites_after_fork_in_child();
	tgpi_timeline_after_fork_in_child();
}
