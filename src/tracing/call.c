/* The ways into and out of a traced call. As in fast_path.c, the common cases are leaves. */
#include "timers/thread.h"
#include "timers/tracing.h"
#include "tracing/call_filter.h"
#include "tracing/tracer.h"

#define ALWAYS_INLINE __attribute__((always_inline)) inline
#define NOINLINE __attribute__((noinline))

/* Return: this thread's tracer, made busy, if the fast paths may use it. */
static ALWAYS_INLINE struct tgpi_tracer *take_fast_tracer(void)
{
	struct tgpi_tracer *self = tgpi_fast_tracer;

	if (TGPI_UNLIKELY(!self) || TGPI_UNLIKELY(self->busy_at))
		return NULL;
	tgpi_tracer_set_busy(self, true);
	return self;
}

/* A branch exists only where the stack has room. Return: the new call, or NULL. */
static ALWAYS_INLINE struct tgpi_call *open_known(struct tgpi_tracer *self, uintptr_t hook,
						  struct tgpi_call_place place)
{
	struct tgpi_call *call = self->top + 1;
	struct tgpi_branch *branch = *tgpi_branch_link(call[-1].branch, hook);

	if (TGPI_UNLIKELY(!branch) ||
	    TGPI_UNLIKELY(branch->distance != (uint32_t)(call[-1].place.stack - place.stack)))
		return NULL;
	call->place = place;
	call->identity = hook;

	struct tgpi_frame *frame = tgpi_tracer_push(self, call, branch, TGPI_LOAD(tgpi_call_cost));

	TGPI_STORE_RELEASE(frame->start_ticks, tgpi_fast_ticks());
	return call;
}

static ALWAYS_INLINE uint64_t give_token(struct tgpi_tracer *self, struct tgpi_call *call)
{
	return call->token = ++self->last_token;
}

static struct tgpi_call *open_unless_filtered(struct tgpi_tracer *self, uint64_t identity,
					      struct tgpi_call_place place, const char *scope)
{
	return tgpi_is_filtering(self) ? tgpi_filter_open(self, identity, place, scope)
				       : tgpi_tracer_open(self, identity, place);
}

/* @self is NULL if the fast path could not take it. Return: the token. */
NOINLINE static uint64_t enter_slowly(uintptr_t function, uintptr_t caller, uintptr_t hook,
				      uintptr_t stack, struct tgpi_tracer *self)
{
	struct tgpi_call_place place = { function, caller, stack };

	if (!self)
		self = tgpi_tracer_for_entering();
	if (!self)
		return 0;
	if (tgpi_is_filtering(self) && tgpi_filter_enter(self, function, caller, hook, stack)) {
		tgpi_tracer_set_busy(self, false);
		return 0;
	}
	if (self->top > self->bottom &&
	    (self->top->place.function != TGPI_HIDDEN_CALL || stack > self->top->place.stack))
		tgpi_tracer_abandon_skipped(self, hook, place);

	struct tgpi_call *call = open_unless_filtered(self, hook, place, NULL);
	uint64_t token = call ? give_token(self, call) : 0;

	tgpi_tracer_set_busy(self, false);
	return token;
}

void tgpi_call_enter(uintptr_t function, uintptr_t caller, uintptr_t hook, uintptr_t stack)
{
	struct tgpi_tracer *self = take_fast_tracer();

	if (self && open_known(self, hook, (struct tgpi_call_place){ function, caller, stack }))
		tgpi_tracer_set_busy(self, false);
	else
		enter_slowly(function, caller, hook, stack, self);
}

uint64_t tgpi_call_begin(uintptr_t hook, uintptr_t stack)
{
	struct tgpi_call_place place = { TGPI_UNKNOWN_FUNCTION, 0, stack };
	struct tgpi_tracer *self = take_fast_tracer();
	struct tgpi_call *call = self ? open_known(self, hook, place) : NULL;

	if (TGPI_UNLIKELY(!call))
		return enter_slowly(place.function, place.caller, hook, stack, self);

	uint64_t token = give_token(self, call);

	tgpi_tracer_set_busy(self, false);
	return token;
}

NOINLINE static void close_and_flush(struct tgpi_tracer *self, uint64_t now)
{
	tgpi_tracer_close(self, now, false);
	tgpi_tracer_set_busy(self, false);
}

static ALWAYS_INLINE void close_top(struct tgpi_tracer *self, struct tgpi_call *call)
{
	uint64_t now = tgpi_fast_ticks();
	uint64_t ticks = tgpi_ticks_minus(now, call->frame->frame.start_ticks);

	if (TGPI_UNLIKELY(ticks >= TGPI_LOAD(self->threshold))) {
		if (TGPI_UNLIKELY(self->stage.next == self->stage.end || !ticks)) {
			close_and_flush(self, now);
			return;
		}

		struct tgpi_call_slot slot = tgpi_tracer_slot(self, call, ticks);

		tgpi_slot_fill(self->stage.next++, &slot);
	}
	tgpi_tracer_pop(self, call, ticks);
	tgpi_tracer_set_busy(self, false);
}

NOINLINE static void exit_slowly(uintptr_t function, uintptr_t caller, uintptr_t hook,
				 uintptr_t stack, struct tgpi_tracer *self)
{
	if (!self)
		self = tgpi_tracer_for_leaving();
	if (!self)
		return;

	struct tgpi_call_place place = { function, caller, stack };
	struct tgpi_call *call = tgpi_filter_exit(self, function, caller, hook, stack)
					 ? NULL
					 : tgpi_tracer_find_exiting(self, hook, place);

	if (call)
		tgpi_tracer_end(self, call, false);
	tgpi_tracer_set_busy(self, false);
}

/* A hook that is tail-called returns to the caller, and has that function's stack. */
void tgpi_call_exit(uintptr_t function, uintptr_t caller, uintptr_t hook, uintptr_t stack)
{
	struct tgpi_tracer *self = take_fast_tracer();

	if (TGPI_LIKELY(self && self->top->place.function == function &&
			stack <= self->top[-(hook == caller)].place.stack))
		close_top(self, self->top);
	else
		exit_slowly(function, caller, hook, stack, self);
}

/* The tokens of each kind of call rise towards the top. */
NOINLINE static void end_by_token(struct tgpi_tracer *self, uintptr_t kind, uint64_t token,
				  bool abandoned)
{
	if (!self)
		self = tgpi_tracer_for_leaving();
	if (!self)
		return;

	struct tgpi_call *call = self->top;

	while (call > self->bottom && (tgpi_call_kind(call) != kind || call->token > token))
		call--;
	if (call > self->bottom && call->token == token)
		tgpi_tracer_end(self, call, abandoned);
	tgpi_tracer_set_busy(self, false);
}

void tgpi_call_end(uint64_t token)
{
	struct tgpi_tracer *self = take_fast_tracer();

	if (TGPI_LIKELY(self && self->top->token == token &&
			self->top->place.function == TGPI_UNKNOWN_FUNCTION))
		close_top(self, self->top);
	else
		end_by_token(self, TGPI_UNKNOWN_FUNCTION, token, false);
}

void tgpi_trace_scope_begin(const char *name, uint32_t key, uint64_t token)
{
	struct tgpi_tracer *self = tgpi_tracer_for_entering();

	if (!self)
		return;

	struct tgpi_call *call =
		open_unless_filtered(self, TGPI_SCOPE_IDENTITY(key),
				     (struct tgpi_call_place){ .function = TGPI_SCOPE_CALL }, name);

	if (call)
		call->token = token;
	tgpi_tracer_set_busy(self, false);
}

void tgpi_trace_scope_end(uint64_t token, bool abandoned)
{
	end_by_token(NULL, TGPI_SCOPE_CALL, token, abandoned);
}
