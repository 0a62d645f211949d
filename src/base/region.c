#include "base/region.h"

#include "base/arena.h"
#include "base/clock.h"
#include "base/hooks.h"
#include "base/lock.h"
#include "base/region_directory.h"
#include "base/region_state.h"
#include <pthread.h>
#include <unistd.h>

struct tgpi_region tgpi_region = { .file.descriptor.fd = -1 };

static void fill_header(struct tgpi_region_header *header)
{
	uint64_t start_ticks =
		tgpi_region.fork_ticks ? tgpi_region.fork_ticks : tgpi_clock.anchor.ticks;
	double tick_length = tgpi_tick_length();
	/* Read together: a page fault between the two would shift the start. */
	int64_t now_unix_ns = (int64_t)tgpi_clock_ns(CLOCK_REALTIME);
	double age_ns = (double)tgpi_ticks_between(start_ticks, tgpi_ticks()) * tick_length;

	header->version = TGPI_REGION_VERSION;
	header->pid = getpid();
	header->records_offset = TGPI_RECORDS_OFFSET;
	header->levels_offset = TGPI_LEVELS_OFFSET;
	header->levels_size = TGPI_MAX_TAGSETS;
	header->mailbox_offset = TGPI_MAILBOX_OFFSET;
	header->tick_source = tgpi_clock.source;
	header->anchor_ticks = tgpi_clock.anchor.ticks;
	header->anchor_raw_ns = tgpi_clock.anchor.raw_ns;
	header->start_ticks = start_ticks;
	header->start_unix_ns = now_unix_ns - (int64_t)age_ns;
}

/* An exchange, so that each early loss is moved once whoever gets to it first. */
static void move_early_loss(struct tgpi_region_header *header, size_t loss)
{
	TGPI_FETCH_ADD(header->losses[loss],
		       __atomic_exchange_n(&tgpi_region.early_losses[loss], 0, __ATOMIC_SEQ_CST));
}

void tgpi_region_move_early_losses(struct tgpi_region_header *header)
{
	for (size_t loss = 0; loss < TGPI_LOSS_KINDS; loss++)
		move_early_loss(header, loss);
}

void *tgpi_region_append_record(enum tgpi_record_type type, size_t size)
{
	size = TGPI_ROUND_UP(size, TGPI_RECORD_ALIGN);
	if (!tgpi_region.full && tgpi_region.used + size > tgpi_region.committed)
		tgpi_region.full = !tgpi_region_commit(tgpi_region.used + size);
	if (tgpi_region.full)
		return NULL;

	struct tgpi_record *record = (void *)(tgpi_region.base + tgpi_region.used);

	*record = (struct tgpi_record){ .size = (uint32_t)size, .type = type };
	tgpi_region.used += size;
	if (tgpi_region.shared && tgpi_region.used > tgpi_region.shared)
		tgpi_region_count_loss(TGPI_LOSS_UNSHARED_RECORDS, 1);
	return record;
}

void tgpi_region_note_progress(struct tgpi_region_header *header)
{
	double length = tgpi_tick_length();

	__atomic_store(&header->tick_length_ns, &length, __ATOMIC_RELAXED);
	TGPI_STORE(header->last_seen_ticks, tgpi_ticks());
}

static uint64_t opening_start_ticks, opening_end_ticks;
static pthread_t opener;

void tgpi_region_open(void)
{
	if (tgpi_region.header)
		return;

	uint64_t start_ticks = tgpi_ticks();

	tgpi_region_map_first_step();

	struct tgpi_region_header *header = (void *)tgpi_region.base;

	fill_header(header);
	tgpi_region.used = TGPI_RECORDS_OFFSET;
	/* Before any other thread can find the region. */
	if (tgpi_directory_is_chosen())
		tgpi_region_find_a_file();
	__atomic_store_n(&tgpi_region.header, header, __ATOMIC_SEQ_CST);
	tgpi_region_move_early_losses(header);
	tgpi_region_publish();
	tgpi_hook_region_opened();
	TGPI_STORE_RELEASE(header->magic, TGPI_REGION_MAGIC);
	opener = pthread_self();
	opening_start_ticks = start_ticks;
	opening_end_ticks = tgpi_ticks();
}

void tgpi_region_opening(uint64_t *start_ticks, uint64_t *end_ticks)
{
	if (!pthread_equal(opener, pthread_self()))
		return;
	TGPI_STORE(*start_ticks, opening_start_ticks);
	TGPI_STORE(*end_ticks, opening_end_ticks);
}

void *tgpi_region_append(enum tgpi_record_type type, size_t size)
{
	tgpi_region_open();
	if (tgpi_region.file.directory)
		tgpi_region_note_progress(tgpi_region.header);
	return tgpi_region_append_record(type, size);
}

void tgpi_region_expect_trace(void)
{
	TGPI_STORE(tgpi_region.expects_trace, true);
}

bool tgpi_region_can_spare(size_t size)
{
	tgpi_region_open();
	return !tgpi_region.full &&
	       tgpi_region.used + size <= tgpi_region.reserved - tgpi_region.reserved / 8;
}

void *tgpi_region_append_spare(enum tgpi_record_type type, size_t size)
{
	void *record = tgpi_region_can_spare(size) ? tgpi_region_append(type, size) : NULL;

	if (record)
		tgpi_prefault(record, size);
	return record;
}

void tgpi_region_publish(void)
{
	if (tgpi_region.used <= tgpi_region.shared)
		TGPI_STORE_RELEASE(tgpi_region.header->used, tgpi_region.used);
}

size_t tgpi_region_used(void)
{
	return tgpi_region.used;
}

struct tgpi_region_header *tgpi_region_header(void)
{
	return __atomic_load_n(&tgpi_region.header, __ATOMIC_SEQ_CST);
}

uint8_t *tgpi_region_levels(void)
{
	struct tgpi_region_header *header = tgpi_region_header();

	return header ? (uint8_t *)header + TGPI_LEVELS_OFFSET : NULL;
}

struct tgpi_mailbox *tgpi_region_mailbox(void)
{
	struct tgpi_region_header *header = tgpi_region_header();

	return header ? (void *)((char *)header + TGPI_MAILBOX_OFFSET) : NULL;
}

uint8_t *tgpi_region_open_levels(void)
{
	struct tgpi_guard guard;

	if (!tgpi_region_header() && tgpi_lock(&guard)) {
		tgpi_region_open();
		tgpi_unlock(&guard);
	}
	return tgpi_region_levels();
}

void tgpi_region_count_loss(enum tgpi_loss loss, uint64_t count)
{
	__atomic_fetch_add(&tgpi_region.early_losses[loss], count, __ATOMIC_SEQ_CST);

	struct tgpi_region_header *header = tgpi_region_header();

	/* During a fork it is not yet clear whose loss this is. */
	if (header && !__atomic_load_n(&tgpi_region.forking, __ATOMIC_SEQ_CST))
		move_early_loss(header, loss);
}
