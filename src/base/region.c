#include "base/region.h"

#include "base/arena.h"
#include "base/clock.h"
#include "base/hooks.h"
#include "base/identity.h"
#include "base/lock.h"
#include "base/region_copy.h"
#include "base/region_directory.h"
#include "base/write.h"
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

/* The first step holds a small program's counters, and each page of it adds to the start-up. */
#define SMALLEST_STEP ((size_t)32 << 10)

/* Room for every stated limit. A host that lowers RLIMIT_AS later has this much less. */
#define RESERVED_SIZE ((size_t)(sizeof(void *) < 8 ? 64 : 256) << 20)
#define RESERVED_SIZE_FOR_TRACE (4 * RESERVED_SIZE)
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
	struct tgpi_region_file file;
	int sharing_error;
	int directory_error; /* why -Xperf:dir has no file, as -errno */
	bool kept;
	bool has_identity;
	void *bequest; /* during a fork, the copy for a child that keeps the values */
	size_t bequest_size;
	pid_t forking_tid;
	bool sharing_refused;
	bool expects_trace; /* atomic */
	bool full;	    /* stays set, so that no record can refer to one that was refused */
	bool forking;	    /* atomic */
	uint64_t fork_ticks;
	uint64_t early_losses[TGPI_LOSS_KINDS];
} region = { .file.descriptor.fd = -1 };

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
	size_t wanted = TGPI_LOAD(region.expects_trace) ? RESERVED_SIZE_FOR_TRACE : RESERVED_SIZE;
	size_t size = region.sharing_refused ? RESERVED_SIZE_WHEN_OFF : wanted;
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
		tgpi_directory_reopen(&region.file);

		int rc = tgpi_region_file_allocate(&region.file, region.committed, target);

		if (rc == 0)
			rc = tgpi_region_file_map(&region.file, region.base, region.committed,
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
		/* A named file starts private, and is given its place once it is complete. */
		region.sharing_error = region.sharing_refused || tgpi_directory_is_chosen()
					       ? ENOTSUP
					       : -tgpi_region_file_create(&region.file);
		commit(RECORDS_OFFSET);
	}
	if (!region.shared)
		tgpi_region_file_close(&region.file);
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

static void *append(enum tgpi_record_type type, size_t size)
{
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

static void note_progress(struct tgpi_region_header *header)
{
	double length = tgpi_tick_length();

	__atomic_store(&header->tick_length_ns, &length, __ATOMIC_RELAXED);
	TGPI_STORE(header->last_seen_ticks, tgpi_ticks());
}

static void describe_process(struct tgpi_region_header *header)
{
	struct tgpi_process_record *record =
		region.has_identity ? NULL : append(TGPI_RECORD_PROCESS, sizeof(*record));

	if (record)
		tgpi_identity_read(0, &record->identity);
	region.has_identity = true;
	header->flags = region.kept ? TGPI_REGION_KEPT : 0;
	header->parent_pid = getppid();
	tgpi_boot_id_read(header->boot_id);
	note_progress(header);
}

/* Fill the empty @file with all of the region, its private part included. */
static int fill_file(const struct tgpi_region_file *file)
{
	struct tgpi_region_header header = *(struct tgpi_region_header *)(void *)region.base;
	struct tgpi_span rest = { region.base + sizeof(header), region.used - sizeof(header) };
	int fd = file->descriptor.fd;
	int rc = tgpi_region_file_allocate(file, 0, region.committed);

	if (rc == 0 && lseek(fd, sizeof(header), SEEK_SET) < 0)
		rc = -errno;
	if (rc == 0)
		rc = tgpi_write_all(fd, &rest, false);
	header.magic = TGPI_REGION_MAGIC;
	header.used = region.used;
	header.sharing_error = 0;
	header.losses[TGPI_LOSS_UNSHARED_RECORDS] = 0;
	return rc == 0 && pwrite(fd, &header, sizeof(header), 0) < 0 ? -errno : rc;
}

static void leave_old_file(void)
{
	uint32_t flags = TGPI_REGION_MOVED;

	if (region.shared && tgpi_descriptor_is_ours(&region.file.descriptor))
		(void)!pwrite(region.file.descriptor.fd, &flags, sizeof(flags),
			      offsetof(struct tgpi_region_header, flags));
	tgpi_directory_remove(&region.file);
	tgpi_region_file_close(&region.file);
}

/* Nothing may write to the region meanwhile. On failure, it stays where it is. */
static int move_to_new_file(bool named)
{
	struct tgpi_region_file file = TGPI_NO_REGION_FILE;
	int rc = named ? tgpi_directory_create_draft(&file) : tgpi_region_file_create(&file);

	if (rc == 0 && named)
		describe_process((void *)region.base);
	if (rc == 0)
		rc = fill_file(&file);
	if (rc == 0 && named)
		rc = tgpi_directory_name_draft(&file);
	if (rc == 0)
		rc = tgpi_region_file_map(&file, region.base, 0, region.committed);
	if (rc != 0) {
		tgpi_directory_remove(&file);
		tgpi_region_file_close(&file);
		return rc;
	}
	leave_old_file();
	region.file = file;
	region.shared = region.committed;
	region.sharing_error = 0;
	return 0;
}

static void note_directory_error(int error)
{
	region.directory_error = error;
	if (error)
		tgpi_directory_warn(error);
}

/* Into the directory if there is one. Failing that, a private region gets a memfd. */
static void find_a_file(void)
{
	sigset_t all, before;

	if (region.sharing_refused || region.base == last_resort)
		return;
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &before);
	if (tgpi_directory_is_chosen())
		note_directory_error(move_to_new_file(true));
	if (!region.shared)
		region.sharing_error = -move_to_new_file(false);
	pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void tgpi_region_open(void)
{
	if (region.header)
		return;
	map_first_step();

	struct tgpi_region_header *header = (void *)region.base;

	fill_header(header);
	region.used = RECORDS_OFFSET;
	/* Before any other thread can find the region. */
	if (tgpi_directory_is_chosen())
		find_a_file();
	__atomic_store_n(&region.header, header, __ATOMIC_SEQ_CST);
	move_early_losses(header);
	tgpi_region_publish();
	tgpi_hook_region_opened();
	TGPI_STORE_RELEASE(header->magic, TGPI_REGION_MAGIC);
}

void *tgpi_region_append(enum tgpi_record_type type, size_t size)
{
	tgpi_region_open();
	if (region.file.directory)
		note_progress(region.header);
	return append(type, size);
}

void tgpi_region_expect_trace(void)
{
	TGPI_STORE(region.expects_trace, true);
}

bool tgpi_region_can_spare(size_t size)
{
	tgpi_region_open();
	return !region.full && region.used + size <= region.reserved - region.reserved / 8;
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
	if (region.directory_error)
		return region.directory_error;
	tgpi_directory_reopen(&region.file);
	return tgpi_descriptor_is_ours(&region.file.descriptor) ? 0 : -EBADF;
}

/* Updates take no lock, so another thread's could land in pages that have been copied already. */
void tgpi_region_set_directory(const char *path)
{
	int rc = tgpi_directory_choose(path);

	if (rc < 0)
		note_directory_error(rc);
	if (rc < 0 || !region.header || region.sharing_refused ||
	    (rc == 0 && !region.directory_error))
		return;
	if (tgpi_is_only_thread())
		find_a_file();
	else
		note_directory_error(-EBUSY);
}

void tgpi_region_keep(void)
{
	region.kept = true;
	if (region.header)
		TGPI_STORE(region.header->flags, TGPI_REGION_KEPT);
}

void tgpi_region_at_exit(void)
{
	struct tgpi_region_header *header = tgpi_region_header();

	/* A child that was made without the fork handlers still has its parent's region. */
	if (!header || header->pid != getpid())
		return;
	if (region.file.directory)
		note_progress(header);
	TGPI_STORE_RELEASE(header->exit_ticks, tgpi_ticks());
	if (!(TGPI_LOAD(header->flags) & TGPI_REGION_KEPT))
		tgpi_directory_remove(&region.file);
}

void tgpi_region_stop_sharing(void)
{
	region.sharing_refused = true;
	note_sharing_error(ENOTSUP);
	tgpi_directory_remove(&region.file);
	tgpi_region_file_close(&region.file);
}

void tgpi_region_before_fork(void)
{
	__atomic_store_n(&region.forking, true, __ATOMIC_SEQ_CST);
}

void tgpi_region_bequeath(void)
{
	if (!region.header)
		return;
	region.forking_tid = gettid();
	region.bequest_size = region.used;
	region.bequest = map_private(NULL, region.used, PROT_READ | PROT_WRITE);
	if (region.bequest)
		tgpi_region_copy(region.bequest, region.base, region.used);
}

static void drop_bequest(void)
{
	if (region.bequest)
		munmap(region.bequest, region.bequest_size);
	region.bequest = NULL;
}

bool tgpi_region_inherit(void)
{
	struct tgpi_region_file parents = region.file;

	if (!region.bequest ||
	    (region.base != last_resort &&
	     !map_private(region.base, region.committed, PROT_READ | PROT_WRITE))) {
		drop_bequest();
		if (region.header)
			tgpi_region_count_loss(TGPI_LOSS_UPDATES, 1);
		return false;
	}
	memcpy(region.base, region.bequest, region.bequest_size);
	drop_bequest();
	tgpi_region_copy_adopt(region.header, region.bequest_size, region.forking_tid);
	tgpi_region_file_close(&region.file);
	region.shared = 0;
	find_a_file();
	/* Otherwise a sum over the directory would count the parent's values twice. */
	if (region.file.directory)
		tgpi_directory_remove(&parents);
	return true;
}

void tgpi_region_after_fork_in_parent(void)
{
	drop_bequest();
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
	tgpi_region_file_close(&region.file);
	region.header = NULL;
	region.full = region.has_identity = false;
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
