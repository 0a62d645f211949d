/*
 * The slots in use are on lists by the length of their calls. When none is free, the threshold
 * rises past the shortest list, which becomes the free one. So nothing is ever moved or searched.
 */
#include "timers/timeline.h"

#include "base/clock.h"
#include "base/region.h"

#define STAGE_SLOTS 63
#define FIRST_RECORD_SIZE ((size_t)4 << 10)
#define MAX_RECORD_SIZE ((size_t)256 << 10)

/* Each doubling of a call's length has 2^STEP_BITS ranks. */
#define STEP_BITS 3
#define STEPS (1u << STEP_BITS)
#define RANKS (64 * STEPS)

static struct {
	uint64_t size;
	uint64_t shortest_ns;
	uint64_t shortest_ticks;
} asked;

static struct {
	struct tgpi_trace_record *record;
	uint64_t size;
	uint32_t unused; /* ids of slots, as all below; the first that has never been used */
	uint32_t unused_end;
	uint32_t free;
	uint32_t lowest_rank;
} area;

TGPI_LARGE static uint32_t by_rank[RANKS];

static uint32_t rank_of(uint64_t ticks)
{
	uint32_t shift = 63 - STEP_BITS - (uint32_t)__builtin_clzll(ticks | STEPS);

	return shift * STEPS + (uint32_t)(ticks >> shift);
}

static uint64_t shortest_of(uint32_t rank)
{
	return rank < STEPS ? rank : (uint64_t)(STEPS + rank % STEPS) << (rank / STEPS - 1);
}

static void describe(void)
{
	if (!area.record)
		return;
	TGPI_STORE(area.record->asked_ns, asked.shortest_ns);
	if (asked.size)
		TGPI_STORE(area.record->flags, TGPI_TRACE_HAS_TIMELINE);
}

void tgpi_timeline_set_size(uint64_t bytes)
{
	/* One that has begun goes on, or it would lack calls without saying so. */
	if (bytes || !area.record)
		asked.size = bytes;
	describe();
}

void tgpi_timeline_set_shortest(uint64_t ns)
{
	if (area.record && ns < asked.shortest_ns)
		return;
	asked.shortest_ns = ns;
	asked.shortest_ticks = ns ? (uint64_t)((double)ns / tgpi_tick_length()) : 0;
	describe();
}

uint64_t tgpi_timeline_threshold(void)
{
	uint64_t floor = shortest_of(area.lowest_rank);

	if (!asked.size)
		return TGPI_NO_TIMELINE;
	return floor > asked.shortest_ticks ? floor : asked.shortest_ticks;
}

struct tgpi_trace_record *tgpi_trace_record(void)
{
	if (!area.record) {
		area.record = tgpi_region_append_spare(TGPI_RECORD_TRACE, sizeof(*area.record));
		describe();
		tgpi_region_publish();
	}
	return area.record;
}

static void grow(struct tgpi_call_slot *slots)
{
	size_t size = area.size < MAX_RECORD_SIZE ? (size_t)area.size : MAX_RECORD_SIZE;

	if (size < FIRST_RECORD_SIZE)
		size = FIRST_RECORD_SIZE;
	if (area.size + FIRST_RECORD_SIZE > asked.size)
		return;
	if (size > asked.size - area.size)
		size = (size_t)(asked.size - area.size) / FIRST_RECORD_SIZE * FIRST_RECORD_SIZE;

	struct tgpi_slots_record *record = tgpi_region_append_spare(TGPI_RECORD_TIMELINE, size);

	if (!record)
		return;
	tgpi_region_publish();
	area.size += size;
	area.unused = (uint32_t)(record->slots - slots);
	area.unused_end = area.unused + (uint32_t)(size / sizeof(*slots)) - 1;
}

/* Return: a slot for a call of @rank, or 0 if that has become too short. */
static uint32_t take_slot(struct tgpi_call_slot *slots, uint32_t rank)
{
	if (area.unused == area.unused_end && !area.lowest_rank)
		grow(slots);
	if (area.unused < area.unused_end)
		return area.unused++;
	while (!area.free && area.lowest_rank <= rank) {
		area.free = by_rank[area.lowest_rank];
		by_rank[area.lowest_rank++] = 0;
		TGPI_STORE_RELEASE(area.record->floor_ticks, shortest_of(area.lowest_rank));
	}
	if (rank < area.lowest_rank)
		return 0;

	uint32_t id = area.free;

	area.free = slots[id].next;
	__builtin_prefetch(&slots[area.free], 1);
	return id;
}

static void store(struct tgpi_call_slot *slots, const struct tgpi_call_slot *call)
{
	uint32_t rank = rank_of(call->ticks);
	uint32_t id = take_slot(slots, rank);

	if (!id)
		return;
	tgpi_slot_fill(&slots[id], call);
	slots[id].next = by_rank[rank];
	by_rank[rank] = id;
}

static bool make_stage(struct tgpi_stage *stage)
{
	struct tgpi_slots_record *record = tgpi_region_append_spare(
		TGPI_RECORD_STAGED_CALLS, sizeof(*record) + STAGE_SLOTS * sizeof(record->slots[0]));

	if (!record)
		return false;
	tgpi_region_publish();
	*stage = (struct tgpi_stage){ record->slots, record->slots, record->slots + STAGE_SLOTS };
	return true;
}

bool tgpi_stage_flush(struct tgpi_stage *stage)
{
	struct tgpi_call_slot *slots = (void *)tgpi_region_header();

	if (!stage->first)
		return make_stage(stage);
	for (const struct tgpi_call_slot *call = stage->first; call < stage->next; call++)
		store(slots, call);
	stage->next = stage->first;
	return true;
}

void tgpi_timeline_after_fork_in_child(void)
{
	for (size_t rank = 0; area.size && rank < RANKS; rank++)
		by_rank[rank] = 0;
	area = (__typeof__(area)){ 0 };
}
