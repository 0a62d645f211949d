#include "base/region.h"

#include "base/clock.h"
#include "base/hooks.h"
#include "base/lock.h"
#include "base/region_file.h"
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

/* The first step holds a small program's counters, and each page of it adds to the start-up. */
#define SMALLEST_STEP ((size_t)32 << 10)

/* Room for every stated limit. A host that lowers RLIMIT_AS later has this much less. */
#define RESERVED_SIZE ((size_t)(sizeof(void *) < 8 ? 64 : 256) << 20)
#define RESERVED_SIZE_WHEN_OFF ((size_t)256 << 10)

/* Under RLIMIT_AS, reserved addresses come out of the host's budget. */
#define ADDRESS_LIMIT_SHARE 32

#define LEVELS_OFFSET sizeof(struct tgpi_region_header)
#define MAILBOX_OFFSET (LEVELS_OFFSET + TGPI_MAX_TAGSETS)
#define RECORDS_OFFSET (MAILBOX_OFFSET + sizeof(struct tgpi_mailbox))

static struct {
	struct tgpi_region_header *header; /* set, with release, while the region is open */
	char *base;
	size_t reserved;
	size_t committed;
	size_t shared; /* this much of what is committed is in the file */
	size_t used;
	struct tgpi_descriptor file;
	int sharing_error;
	bool sharing_refused;
	bool full;    /* stays set, so that no record can refer to one that was refused */
	bool forking; /* atomic */
	uint64_t fork_ticks;
	uint64_t early_losses[TGPI_LOSS_KINDS];
} region = { .file.fd = -1 };

/* The region of a process that cannot map anything at all. */
TGPI_LARGE static char last_resort[2 * SMALLEST_STEP];

static size_t growth_step(void)
{
	return TGPI_ROUND_UP(SMALLEST_STEP, (size_t)getpagesize());
}

static void *map_private(void *at, size_t size, int protection)
{
	void *mapped = mmap(at, size, protection,
			    MAP_PRIVATE | MAP_ANONYMOUS | (at ? MAP_FIXED : 0), -1, 0);

	return mapped == MAP_FAILED ? NULL : mapped;
}

static void reserve_addresses(void)
{
	size_t size = region.sharing_refused ? RESERVED_SIZE_WHEN_OFF : RESERVED_SIZE;
	struct rlimit limit;

	if (getrlimit(RLIMIT_AS, &limit) < 0)
		limit.rlim_cur = RLIM_INFINITY;
	for (; size >= growth_step() && !region.base; size /= 2) {
		if (size <= limit.rlim_cur / ADDRESS_LIMIT_SHARE)
			region.base = map_private(NULL, size, PROT_NONE);
		region.reserved = size;
	}
}

static void note_sharing_error(int error)
{
	region.sharing_error = error;
	if (region.shared)
		TGPI_STORE(((struct tgpi_region_header *)(void *)region.base)->sharing_error,
			   error);
}

static bool commit(size_t size)
{
	if (size > region.reserved)
		return false;

	/* Growing by a fraction keeps the number of system calls logarithmic. */
	size_t target = TGPI_ROUND_UP(size + region.committed / 8, growth_step());

	if (target > region.reserved)
		target = region.reserved;
	if (!region.sharing_error) {
		int rc = tgpi_region_file_extend(&region.file, region.base, region.committed,
						 target);

		if (rc == 0)
			region.shared = target;
		else
			note_sharing_error(-rc);
	}
	if (region.sharing_error && !map_private(region.base + region.committed,
						 target - region.committed, PROT_READ | PROT_WRITE))
		return false;
	region.committed = target;
	return true;
}

static void map_first_step(void)
{
	if (!region.base)
		reserve_addresses();
	if (region.base && region.base != last_resort) {
		region.sharing_error =
			region.sharing_refused ? ENOTSUP : -tgpi_region_file_create(&region.file);
		commit(RECORDS_OFFSET);
	}
	if (!region.shared)
		tgpi_descriptor_close(&region.file);
	if (!region.committed) {
		region.base = last_resort;
		region.reserved = region.committed = sizeof(last_resort);
		region.sharing_error = ENOMEM;
	}
}

static void fill_header(struct tgpi_region_header *header)
{
	uint64_t start_ticks = region.fork_ticks ? region.fork_ticks : tgpi_clock.anchor.ticks;
	double age_ns = (double)tgpi_ticks_between(start_ticks, tgpi_ticks()) * tgpi_tick_length();

	header->version = TGPI_REGION_VERSION;
	header->pid = getpid();
	header->records_offset = RECORDS_OFFSET;
	header->levels_offset = LEVELS_OFFSET;
	header->levels_size = TGPI_MAX_TAGSETS;
	header->mailbox_offset = MAILBOX_OFFSET;
	header->tick_source = tgpi_clock.source;
	header->anchor_ticks = tgpi_clock.anchor.ticks;
	header->anchor_raw_ns = tgpi_clock.anchor.raw_ns;
	header->start_ticks = start_ticks;
	header->start_unix_ns = (int64_t)tgpi_clock_ns(CLOCK_REALTIME) - (int64_t)age_ns;
}

/* An exchange, so that each early loss is moved once whoever gets to it first. */
static void move_early_loss(struct tgpi_region_header *header, size_t loss)
{
	TGPI_FETCH_ADD(header->losses[loss],
		       __atomic_exchange_n(&region.early_losses[loss], 0, __ATOMIC_SEQ_CST));
}

static void move_early_losses(struct tgpi_region_header *header)
{
	for (size_t loss = 0; loss < TGPI_LOSS_KINDS; loss++)
		move_early_loss(header, loss);
}

void tgpi_region_open(void)
{
	if (region.header)
		return;
	map_first_step();

	struct tgpi_region_header *header = (void *)region.base;

	fill_header(header);
	region.used = RECORDS_OFFSET;
	__atomic_store_n(&region.header, header, __ATOMIC_SEQ_CST);
	move_early_losses(header);
	tgpi_region_publish();
	tgpi_hook_region_opened();
	TGPI_STORE_RELEASE(header->magic, TGPI_REGION_MAGIC);
}

void *tgpi_region_append(enum tgpi_record_type type, size_t size)
{
	tgpi_region_open();
	size = TGPI_ROUND_UP(size, TGPI_RECORD_ALIGN);
	if (!region.full && region.used + size > region.committed)
		region.full = !commit(region.used + size);
	if (region.full)
		return NULL;

	struct tgpi_record *record = (void *)(region.base + region.used);

	*record = (struct tgpi_record){ .size = (uint32_t)size, .type = type };
	region.used += size;
	if (region.shared && region.used > region.shared)
		tgpi_region_count_loss(TGPI_LOSS_UNSHARED_RECORDS, 1);
	return record;
}

void tgpi_region_publish(void)
{
	if (region.used <= region.shared)
		TGPI_STORE_RELEASE(region.header->used, region.used);
}

size_t tgpi_region_used(void)
{
	return region.used;
}

int tgpi_region_sharing_status(void)
{
	if (region.sharing_refused)
		return -ENOTSUP;
	if (region.sharing_error)
		return -region.sharing_error;
	return tgpi_descriptor_is_ours(&region.file) ? 0 : -EBADF;
}

void tgpi_region_stop_sharing(void)
{
	region.sharing_refused = true;
	note_sharing_error(ENOTSUP);
	tgpi_descriptor_close(&region.file);
}

void tgpi_region_before_fork(void)
{
	__atomic_store_n(&region.forking, true, __ATOMIC_SEQ_CST);
}

void tgpi_region_after_fork_in_parent(void)
{
	__atomic_store_n(&region.forking, false, __ATOMIC_SEQ_CST);
	if (region.header)
		move_early_losses(region.header);
}

bool tgpi_region_is_forking_parent(void)
{
	return TGPI_LOAD(region.forking) && region.header && region.header->pid == getpid();
}

void tgpi_region_forget(void)
{
	region.fork_ticks = tgpi_ticks();
	region.forking = false;
	if (!region.header)
		return;
	if (region.base == last_resort) {
		memset(last_resort, 0, sizeof(last_resort));
	} else {
		map_private(region.base, growth_step(), PROT_READ | PROT_WRITE);
		if (region.committed > growth_step())
			map_private(region.base + growth_step(), region.committed - growth_step(),
				    PROT_NONE);
	}
	tgpi_descriptor_close(&region.file);
	region.header = NULL;
	region.full = false;
	region.committed = region.shared = region.used = 0;
}

struct tgpi_region_header *tgpi_region_header(void)
{
	return __atomic_load_n(&region.header, __ATOMIC_SEQ_CST);
}

uint8_t *tgpi_region_levels(void)
{
	struct tgpi_region_header *header = tgpi_region_header();

	return header ? (uint8_t *)header + LEVELS_OFFSET : NULL;
}

struct tgpi_mailbox *tgpi_region_mailbox(void)
{
	struct tgpi_region_header *header = tgpi_region_header();

	return header ? (void *)((char *)header + MAILBOX_OFFSET) : NULL;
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
	__atomic_fetch_add(&region.early_losses[loss], count, __ATOMIC_SEQ_CST);

	struct tgpi_region_header *header = tgpi_region_header();

	/* During a fork it is not yet clear whose loss this is. */
	if (header && !__atomic_load_n(&region.forking, __ATOMIC_SEQ_CST))
		move_early_loss(header, loss);
}
