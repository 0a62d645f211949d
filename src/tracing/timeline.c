/*
 * The calls in the slots are counted by their length. When no slot is free, the threshold rises
 * past the shortest, and a cursor goes round the slots to overwrite those. So nothing is ever
 * moved.
 */
#include "tracing/timeline.h"

#include "base/clock.h"
#include "base/region.h"

/* A flush costs two system calls, so a busy thread's stage is replaced by a larger one. */
#define FIRST_STAGE_SLOTS 127
#define BUSY_STAGE_SLOTS 1023
#define BUSY_FLUSHES 256

#define FIRST_RECORD_SIZE ((size_t)4 << 10)
#define MAX_RECORD_SIZE ((size_t)256 << 10)

#define MAX_RECORDS (TGPI_MAX_TIMELINE_SIZE / MAX_RECORD_SIZE + 16)

/* A rise of the threshold frees at least one slot in this many. */
#define FREED_SHARE 6

/* The cursor passes this many slots at a time. */
#define SEARCH_STEP 256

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
	uint32_t record_count;
	uint32_t next_record;
	struct tgpi_call_slot *cursor;
	struct tgpi_call_slot *end; /* of the cursor's record */
	uint64_t free_slots;
	size_t found_count; /* free slots that the cursor has passed */
	size_t taken_count; /* of those */
	uint32_t lowest_rank;
} area;

TGPI_LARGE static uint32_t calls_of_rank[RANKS];
TGPI_LARGE static struct tgpi_slots_record *records[MAX_RECORDS];
TGPI_LARGE static struct tgpi_call_slot *found[SEARCH_STEP];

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
		TGPI_STORE(area.record->flags, TGPI_KEEPS_TIMELINE);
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

static void grow(void)
{
	size_t size = area.size < MAX_RECORD_SIZE ? (size_t)area.size : MAX_RECORD_SIZE;

	if (size < FIRST_RECORD_SIZE)
		size = FIRST_RECORD_SIZE;
	if (area.size + FIRST_RECORD_SIZE > asked.size || area.record_count == MAX_RECORDS)
		return;
	if (size > asked.size - area.size)
		size = (size_t)(asked.size - area.size) / FIRST_RECORD_SIZE * FIRST_RECORD_SIZE;

	struct tgpi_slots_record *record = tgpi_region_append_spare(TGPI_RECORD_TIMELINE, size);

	if (!record)
		return;
	tgpi_region_publish();
	area.size += size;
	area.free_slots = size / sizeof(record->slots[0]) - 1;
	area.next_record = area.record_count;
	records[area.record_count++] = record;
}

static void raise_threshold(void)
{
	uint64_t wanted = area.size / sizeof(struct tgpi_call_slot) / FREED_SHARE;

	while (area.free_slots < wanted && area.lowest_rank < RANKS)
		area.free_slots += calls_of_rank[area.lowest_rank++];
	TGPI_STORE_RELEASE(area.record->floor_ticks, shortest_of(area.lowest_rank));
}

/* No branch depends on a slot: free ones lie at random, and each would be mispredicted. */
static void search_free_slots(void)
{
	if (area.cursor == area.end) {
		struct tgpi_slots_record *record = records[area.next_record];

		area.next_record = (area.next_record + 1) % area.record_count;
		area.cursor = record->slots;
		area.end = (void *)((char *)record + record->record.size);
	}

	uint64_t floor = area.lowest_rank ? shortest_of(area.lowest_rank) : 1;
	struct tgpi_call_slot *slot = area.cursor;
	struct tgpi_call_slot *stop = area.end - slot < SEARCH_STEP ? area.end : slot + SEARCH_STEP;
	size_t count = 0;

	for (; slot < stop; slot++) {
		found[count] = slot;
		count += slot->ticks < floor;
	}
	area.cursor = stop;
	area.found_count = count;
	area.taken_count = 0;
}

static struct tgpi_call_slot *take_free_slot(void)
{
	while (area.taken_count == area.found_count)
		search_free_slots();
	area.free_slots--;
	return found[area.taken_count++];
}

static void store(const struct tgpi_call_slot *call)
{
	uint32_t rank = rank_of(call->ticks);

	if (!area.free_slots && !area.lowest_rank)
		grow();
	if (!area.free_slots && rank >= area.lowest_rank)
		raise_threshold();
	if (rank < area.lowest_rank)
		return;
	if (!area.free_slots) {
		tgpi_region_count_loss(TGPI_LOSS_TRACED_CALLS, 1);
		return;
	}
	tgpi_slot_fill(take_free_slot(), call);
	calls_of_rank[rank]++;
}

static bool make_stage(struct tgpi_stage *stage, size_t slots)
{
	struct tgpi_slots_record *record = tgpi_region_append_spare(
		TGPI_RECORD_STAGED_CALLS, sizeof(*record) + slots * sizeof(record->slots[0]));

	if (!record)
		return false;
	tgpi_region_publish();
	stage->first = stage->next = record->slots;
	stage->end = record->slots + slots;
	return true;
}

bool tgpi_stage_flush(struct tgpi_stage *stage)
{
	if (!stage->first)
		return make_stage(stage, FIRST_STAGE_SLOTS);
	for (const struct tgpi_call_slot *call = stage->first; call < stage->next; call++)
		store(call);
	stage->next = stage->first;
	if (++stage->flushes == BUSY_FLUSHES)
		make_stage(stage, BUSY_STAGE_SLOTS);
	return true;
}

void tgpi_timeline_after_fork_in_child(void)
{
	for (size_t rank = 0; area.size && rank < RANKS; rank++)
		calls_of_rank[rank] = 0;
	area = (__typeof__(area)){ 0 };
}
