/* Telling, by their places on the machine's stack, which calls have been skipped. */
#include "tracing/call_filter.h"
#include <signal.h>

#define MAX_SEARCHED_WORDS 512

static bool is_own(const struct tgpi_tracer *self, uintptr_t stack)
{
	return tgpi_is_on_own_stack(self->on_first_stack, stack);
}

/*
 * A skipped call with a small frame lies above a new one with a large frame, so stack pointers
 * alone would make it the caller. On x86 a frame ends with its return address.
 * Return: the highest address that is known to be in the frame of the function at @place.
 */
__attribute__((no_sanitize("address", "thread"))) static uintptr_t
frame_end(const struct tgpi_tracer *self, struct tgpi_call_place place)
{
	const uintptr_t *word = (const uintptr_t *)place.stack;

#if defined(__x86_64__) || defined(__i386__)
	if (is_own(self, place.stack))
		for (int i = 0; i < MAX_SEARCHED_WORDS && *word != place.caller; i++)
			word++;
#endif
	(void)self;
	return (uintptr_t)word;
}

/* It may be an array in some outer function, and so lie above calls that are running. */
static bool is_on_signal_stack(void)
{
	stack_t stack;

	return sigaltstack(NULL, &stack) == 0 && stack.ss_flags & SS_ONSTACK;
}

/* Functions that are inlined into one another share a caller, but no two share a hook. */
static const struct tgpi_call *last_running(const struct tgpi_tracer *self, uintptr_t hook,
					    struct tgpi_call_place place)
{
	const struct tgpi_call *keep = self->top;

	if (place.function == TGPI_UNKNOWN_FUNCTION) {
		while (keep->place.stack < place.stack)
			keep--;
		return keep;
	}

	uintptr_t end = frame_end(self, place);

	/* A call of -pg lies at the very end of its frame. */
	for (const struct tgpi_call *call = keep; call->place.stack <= end; call--)
		if (call->place.caller
			    ? call->place.caller != place.caller || call->identity == hook
			    : call->place.stack < place.stack)
			keep = call - 1;
	return keep;
}

void tgpi_tracer_abandon_skipped(struct tgpi_tracer *self, uintptr_t hook,
				 struct tgpi_call_place place)
{
	const struct tgpi_call *keep = last_running(self, hook, place);

	if (keep != self->top && is_own(self, place.stack) && !is_on_signal_stack())
		tgpi_tracer_abandon_above(self, keep);
}

static uintptr_t function_of(const struct tgpi_call *call)
{
	return call->place.function == TGPI_HIDDEN_CALL ? (uintptr_t)call->token
							: call->place.function;
}

/* Among the calls that lie no higher than @end, skipped ones of the same function lie lower. */
static struct tgpi_call *highest_match(const struct tgpi_tracer *self, struct tgpi_call_place place,
				       uintptr_t end)
{
	struct tgpi_call *match = NULL;

	for (struct tgpi_call *call = self->top; call->place.stack <= end; call--)
		if (function_of(call) == place.function && call->place.caller == place.caller &&
		    (!match || call->place.stack > match->place.stack) &&
		    is_own(self, call->place.stack) == is_own(self, place.stack))
			match = call;
	return match;
}

/* For an exit after alloca(), or one that comes back from another stack. */
static struct tgpi_call *innermost_match(const struct tgpi_tracer *self,
					 struct tgpi_call_place place)
{
	for (struct tgpi_call *call = self->top; call > self->bottom; call--) {
		if (call->place.function == place.function)
			return call;
		if (call->place.function != TGPI_SCOPE_CALL && call->place.stack >= place.stack &&
		    is_own(self, call->place.stack))
			break;
	}
	return NULL;
}

struct tgpi_call *tgpi_tracer_find_exiting(const struct tgpi_tracer *self, uintptr_t hook,
					   struct tgpi_call_place place)
{
	const struct tgpi_call *top = self->top;
	/* A hook that is tail-called runs when the frame is gone. */
	uintptr_t lowest = hook == place.caller ? place.stack - 1 : place.stack;

	if (top->place.function == TGPI_HIDDEN_CALL && lowest < top->place.stack)
		return NULL;

	struct tgpi_call *match =
		highest_match(self, place, hook == place.caller ? lowest : frame_end(self, place));

	return match ? match : innermost_match(self, place);
}

static bool is_inlined(const struct tgpi_call *call)
{
	return call->place.function > TGPI_SCOPE_CALL &&
	       call->place.stack == call[-1].place.stack &&
	       call->place.caller == call[-1].place.caller;
}

/* Compilers inline no function that calls setjmp(), so what is inlined where it lands is over. */
static void land(uintptr_t stack, bool ends_inlined)
{
	struct tgpi_tracer *self = tgpi_tracer_for_leaving();

	if (!self)
		return;

	const struct tgpi_call *keep = self->top;

	for (const struct tgpi_call *call = keep; call > self->bottom; call--) {
		if (tgpi_call_kind(call) == TGPI_SCOPE_CALL)
			continue;
		if (call->place.stack < stack || !is_own(self, call->place.stack) ||
		    (ends_inlined && call->place.stack == stack && is_inlined(call)))
			keep = call - 1;
	}
	if (is_own(self, stack))
		tgpi_tracer_abandon_above(self, keep);
	tgpi_tracer_set_busy(self, false);
}

void tgpi_calls_jump(uintptr_t stack)
{
	tgpi_tracer_recover(stack);
	land(stack, true);
}

void tgpi_calls_catch(uintptr_t stack)
{
	land(stack, false);
}
