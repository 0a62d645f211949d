/* The start and the end of a call of -pg. */
#include "instrument/pg/detour.h"
#include "instrument/pg/shadow.h"
#include "tracing/call.h"

#ifdef TGPI_PG

/* Tail calls nest, as in the source. But a loop that is made of them must not grow for ever. */
#define MAX_TAIL_CALLS 16

uintptr_t tgpi_detour_targets[TGPI_DETOURS];

static struct tgpi_shadow_call *end_top(struct tgpi_shadow_call *top)
{
	tgpi_call_end(top->token);
	return tgpi_shadow.top = top - 1;
}

static struct tgpi_shadow_call *limit_tail_calls(struct tgpi_shadow_call *top, uintptr_t place)
{
	for (int i = 0; i < MAX_TAIL_CALLS; i++)
		if (top[-i].place != place)
			return top;
	return end_top(top);
}

/*
 * A call whose place is used anew was skipped, with all inside it. One that merely lies lower may
 * be running on another stack.
 */
static struct tgpi_shadow_call *drop_skipped(struct tgpi_shadow_call *top, uintptr_t place)
{
	struct tgpi_shadow_call *keep = top;

	for (struct tgpi_shadow_call *call = top; call->place <= place; call--)
		if (call->place == place)
			keep = call - 1;
	if (keep != top)
		tgpi_calls_jump(place + sizeof(place));
	return keep;
}

/* A signal handler may write over the entry until it is the top. */
static void push(struct tgpi_shadow_call *call, uintptr_t place)
{
	call->place = place;
	TGPI_SIGNAL_FENCE();
	tgpi_shadow.top = call;
	TGPI_SIGNAL_FENCE();
	*call = (struct tgpi_shadow_call){ .place = place };
}

/* Return: the stub for @slot, or 0 if the call cannot be traced. */
static uintptr_t detour_for(const uintptr_t *slot)
{
	if (TGPI_UNLIKELY(!tgpi_shadow.top))
		tgpi_shadow_create();
	if (TGPI_UNLIKELY(!slot || !*slot || !tgpi_shadow.top ||
			  tgpi_shadow.top == tgpi_shadow.last))
		return 0;
	return tgpi_is_detour(*slot) ? *slot : tgpi_detour_to(*slot);
}

void tgpi_pg_enter(uintptr_t hook, uintptr_t *slot, uintptr_t place)
{
	uintptr_t detour = detour_for(slot);
	struct tgpi_shadow_call *top = tgpi_shadow.top;

	if (TGPI_UNLIKELY(!detour)) {
		tgpi_call_lose();
		return;
	}
	/* Only a tail call finds a detour in its slot. */
	if (top->place <= place)
		top = *slot == detour ? limit_tail_calls(top, place) : drop_skipped(top, place);
	push(top + 1, place);
	top[1].token = tgpi_call_begin(hook, place);
	if (TGPI_LIKELY(top[1].token))
		*slot = detour;
	else
		tgpi_shadow.top = top;
}

/* There is no such call if it was given up when its thread changed stacks. */
uintptr_t tgpi_pg_leave(uintptr_t detour, uintptr_t place)
{
	struct tgpi_shadow_call *call = tgpi_shadow.top;

	if (TGPI_LIKELY(call)) {
		while (call->place != place && call->place != UINTPTR_MAX)
			call--;
		while (call->place == place)
			call = end_top(call);
	}
	return tgpi_detour_target(detour);
}

#endif
