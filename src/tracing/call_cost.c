/* What the hooks cost, measured by running the real ones against a tracer that records nothing. */
#include "base/lock.h"
#include "tracing/tracer.h"
#include <signal.h>

/* Some 20 microseconds in all. The median round is spared by interrupts and cold caches. */
#define ROUNDS 15
#define CALLS_PER_ROUND 48

uint32_t tgpi_call_cost;

/* All atomic. A probe is taken away by the thread that uses it. */
static void (*probes[TGPI_HOOK_KINDS])(void);
static uint32_t inner_cost;

struct rehearsal {
	struct tgpi_node nodes[2];
	struct tgpi_tracer tracer;
	struct tgpi_branch branch;
	struct tgpi_call calls[2];
	struct tgpi_call_frame frame;
};

void tgpi_set_probe(enum tgpi_hook_kind kind, void (*probe)(void))
{
	TGPI_STORE(probes[kind], probe);
}

void tgpi_publish_cost(struct tgpi_trace_record *record)
{
	TGPI_STORE(record->inner_cost, inner_cost);
	TGPI_STORE(record->outer_cost, TGPI_LOAD(tgpi_call_cost) - inner_cost);
}

static void insert_in_order(uint32_t *costs, size_t count, uint64_t round_ticks)
{
	uint32_t cost = (uint32_t)(round_ticks * TGPI_COST_SCALE / CALLS_PER_ROUND);

	for (; count && costs[count - 1] > cost; count--)
		costs[count] = costs[count - 1];
	costs[count] = cost;
}

static void set_up(struct rehearsal *rehearsal, struct tgpi_call_stack_record *record)
{
	struct tgpi_tracer *tracer = &rehearsal->tracer;

	rehearsal->branch.id = 1;
	rehearsal->calls[0] = (struct tgpi_call){ .place = { TGPI_NO_CALL, 0, UINTPTR_MAX },
						  .branch = &tracer->tree.root,
						  .frame = &tracer->bottom_frame };
	rehearsal->calls[1].frame = &rehearsal->frame;
	tracer->top = tracer->bottom = rehearsal->calls;
	tracer->threshold = TGPI_NO_TIMELINE;
	tracer->record = record;
	tracer->tree.region = rehearsal->nodes;
	tracer->tree.root.children = &rehearsal->branch;
	tracer->is_rehearsal = true;
}

static void rehearse(void (*probe)(void), uint32_t *inner, uint32_t *whole)
{
	_Alignas(TGPI_RECORD_ALIGN) struct rehearsal rehearsal = { 0 };
	struct tgpi_call_stack_record record = { 0 };
	uint64_t *inside = &rehearsal.tracer.bottom_frame.frame.child_ticks;
	uint32_t inners[ROUNDS], wholes[ROUNDS];

	set_up(&rehearsal, &record);

	struct tgpi_tracer *own = tgpi_tracer_swap(&rehearsal.tracer);

	for (size_t round = 0; round < ROUNDS; round++) {
		uint64_t start_ticks = tgpi_ticks();

		for (int i = 0; i < CALLS_PER_ROUND; i++)
			probe();
		insert_in_order(wholes, round, tgpi_ticks_between(start_ticks, tgpi_ticks()));
		insert_in_order(inners, round, *inside);
		*inside = 0;
	}
	tgpi_tracer_swap(own);
	*whole = wholes[ROUNDS / 2];
	*inner = inners[ROUNDS / 2] < *whole ? inners[ROUNDS / 2] : *whole;
}

TGPI_COLD static void measure(void (*probe)(void))
{
	struct tgpi_quiet_guard guard;
	sigset_t all, before;
	uint32_t inner, whole;

	/* A handler's calls would go to the rehearsal. */
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &before);
	rehearse(probe, &inner, &whole);
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	if (!inner || !tgpi_lock_quietly(&guard))
		return;
	inner_cost = inner;
	TGPI_STORE(tgpi_call_cost, whole);
	tgpi_publish_cost(tgpi_trace_record());
	tgpi_unlock_quietly(&guard);
}

void tgpi_measure_hooks(uintptr_t function)
{
	size_t kind = function == TGPI_UNKNOWN_FUNCTION ? TGPI_HOOKS_PG : TGPI_HOOKS_INSTRUMENT;
	void (*probe)(void) = TGPI_LOAD(probes[kind]);

	if (probe && __atomic_exchange_n(&probes[kind], NULL, __ATOMIC_RELAXED))
		measure(probe);
}
