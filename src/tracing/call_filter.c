#include "tracing/call_filter.h"

_Static_assert((int)TGPI_EXCLUDED_FUNCTION == (int)TGPI_HIDDEN_CALL, "tgpi_call_kind() needs it");

struct tgpi_branch tgpi_excluded[TGPI_EXCLUDED_FUNCTION + 1];

/* Return: the copy of @call that is now the top, or NULL. */
static struct tgpi_call *push_excluded(struct tgpi_tracer *self, const struct tgpi_call *call)
{
	/* A full stack still has room for one hidden call. */
	if (!tgpi_tracer_make_room(self) && self->top->place.function == TGPI_HIDDEN_CALL)
		return NULL;

	struct tgpi_call *top = self->top + 1;

	top->place = call->place;
	top->branch = call->branch;
	top->identity = call->identity;
	top->token = call->token;
	self->top = top;
	return top;
}

void tgpi_filter_reopen(struct tgpi_tracer *self, const struct tgpi_call *call)
{
	push_excluded(self, call);
}

/* Return: the call, if it needs a token. */
static struct tgpi_call *exclude(struct tgpi_tracer *self, uint64_t identity,
				 struct tgpi_call_place place)
{
	bool has_token = place.function <= TGPI_SCOPE_CALL;
	struct tgpi_call call = {
		.place = place.function == TGPI_SCOPE_CALL ? self->top->place : place,
		.branch = &tgpi_excluded[has_token ? place.function : TGPI_EXCLUDED_FUNCTION],
		.identity = identity,
		.token = place.function,
	};

	call.place.function = TGPI_HIDDEN_CALL;

	struct tgpi_call *top = push_excluded(self, &call);

	return has_token ? top : NULL;
}

TGPI_COLD static enum tgpi_filter_verdict ask(struct tgpi_tracer *self, uint64_t subject,
					      const char *scope)
{
	uint64_t start_ticks = tgpi_ticks();
	enum tgpi_filter_verdict verdict = tgpi_verdict_ask(subject, scope);

	tgpi_tracer_charge(self, start_ticks);
	return verdict;
}

static bool is_call_of(const struct tgpi_call *call, uintptr_t function)
{
	return call->branch == &tgpi_excluded[TGPI_EXCLUDED_FUNCTION] && call->token == function;
}

struct tgpi_call *tgpi_filter_open(struct tgpi_tracer *self, uint64_t identity,
				   struct tgpi_call_place place, const char *scope)
{
	/* Only the function's own calls are noted inside it, to tell which exit is the last. */
	if (tgpi_is_excluded(self->top))
		return is_call_of(self->top, place.function) ? exclude(self, identity, place)
							     : NULL;
	if (self->top->place.function == TGPI_HIDDEN_CALL)
		return tgpi_tracer_open(self, identity, place);

	uint64_t subject = place.function > TGPI_SCOPE_CALL ? place.function : identity - !scope;
	enum tgpi_filter_verdict verdict;

	if (!tgpi_verdict_find(subject, &verdict))
		verdict = ask(self, subject, scope);
	if (verdict == TGPI_FILTER_NEVER)
		return exclude(self, identity, place);
	if (verdict == TGPI_FILTER_WITHIN && self->top == self->bottom)
		return NULL;
	return tgpi_tracer_open(self, identity, place);
}

bool tgpi_filter_enter(struct tgpi_tracer *self, uintptr_t function, uintptr_t caller,
		       uintptr_t hook, uintptr_t stack)
{
	struct tgpi_call *top = self->top;
	enum tgpi_filter_verdict verdict;

	if (stack > top->place.stack)
		return false;
	if (top->place.function == TGPI_HIDDEN_CALL)
		return tgpi_is_excluded(top) && !is_call_of(top, function);
	if (!tgpi_verdict_find(function ? function : hook - 1, &verdict))
		return false;
	if (verdict != TGPI_FILTER_NEVER)
		return verdict == TGPI_FILTER_WITHIN && top == self->bottom;
	if (!function || top == self->bottom + self->capacity)
		return false;
	top++;
	top->place.function = TGPI_HIDDEN_CALL;
	top->place.caller = caller;
	top->place.stack = stack;
	top->branch = &tgpi_excluded[TGPI_EXCLUDED_FUNCTION];
	top->identity = hook;
	top->token = function;
	TGPI_SIGNAL_FENCE();
	self->top = top;
	return true;
}

bool tgpi_filter_admits(struct tgpi_tracer *self, uint32_t holder, uint64_t identity,
			const char *scope)
{
	enum tgpi_filter_verdict verdict;

	if (!tgpi_is_filtering(self))
		return true;
	if (tgpi_is_excluded(self->top))
		return false;
	if (!tgpi_verdict_find(identity, &verdict))
		verdict = tgpi_verdict_ask(identity, scope);
	return verdict != TGPI_FILTER_NEVER && (verdict != TGPI_FILTER_WITHIN || holder > 0);
}

bool tgpi_filter_exit(struct tgpi_tracer *self, uintptr_t function, uintptr_t caller,
		      uintptr_t hook, uintptr_t stack)
{
	const struct tgpi_call *top = self->top;

	if (top->branch != &tgpi_excluded[TGPI_EXCLUDED_FUNCTION])
		return top == self->bottom;
	/* A hook that is tail-called runs when the frame is gone, and has the caller's stack. */
	if (stack - (hook == caller) > top->place.stack &&
	    !(hook == caller && is_call_of(top, function) && top->place.caller == caller &&
	      top[-1].place.function != TGPI_HIDDEN_CALL))
		return false;
	if (is_call_of(top, function))
		self->top--;
	return true;
}
