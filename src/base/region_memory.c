/* The region's addresses, and the pages behind them. */
#include "base/compiler.h"
#include "base/region_directory.h"
#include "base/region_state.h"
#include <errno.h>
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

/* The region of a process that cannot map anything at all. */
TGPI_LARGE static char last_resort[2 * SMALLEST_STEP];

static size_t growth_step(void)
{
	return TGPI_ROUND_UP(SMALLEST_STEP, (size_t)getpagesize());
}

void *tgpi_region_map_private(void *at, size_t size, int protection)
{
	void *mapped = mmap(at, size, protection,
			    MAP_PRIVATE | MAP_ANONYMOUS | (at ? MAP_FIXED : 0), -1, 0);

	return mapped == MAP_FAILED ? NULL : mapped;
}

static void reserve_addresses(void)
{
	size_t wanted =
		TGPI_LOAD(tgpi_region.expects_trace) ? RESERVED_SIZE_FOR_TRACE : RESERVED_SIZE;
	size_t size = tgpi_region.sharing_refused ? RESERVED_SIZE_WHEN_OFF : wanted;
	struct rlimit limit;

	if (getrlimit(RLIMIT_AS, &limit) < 0)
		limit.rlim_cur = RLIM_INFINITY;
	for (; size >= growth_step() && !tgpi_region.base; size /= 2) {
		if (size <= limit.rlim_cur / ADDRESS_LIMIT_SHARE)
			tgpi_region.base = tgpi_region_map_private(NULL, size, PROT_NONE);
		tgpi_region.reserved = size;
	}
}

void tgpi_region_note_sharing_error(int error)
{
	tgpi_region.sharing_error = error;
	if (tgpi_region.shared)
		TGPI_STORE(((struct tgpi_region_header *)(void *)tgpi_region.base)->sharing_error,
			   error);
}

bool tgpi_region_commit(size_t size)
{
	if (size > tgpi_region.reserved)
		return false;

	/* Growing by a fraction keeps the number of system calls logarithmic. */
	size_t target = TGPI_ROUND_UP(size + tgpi_region.committed / 8, growth_step());

	if (target > tgpi_region.reserved)
		target = tgpi_region.reserved;
	if (!tgpi_region.sharing_error) {
		tgpi_directory_reopen(&tgpi_region.file);

		int rc =
			tgpi_region_file_allocate(&tgpi_region.file, tgpi_region.committed, target);

		if (rc == 0)
			rc = tgpi_region_file_map(&tgpi_region.file, tgpi_region.base,
						  tgpi_region.committed, target);
		if (rc == 0)
			tgpi_region.shared = target;
		else
			tgpi_region_note_sharing_error(-rc);
	}
	if (tgpi_region.sharing_error &&
	    !tgpi_region_map_private(tgpi_region.base + tgpi_region.committed,
				     target - tgpi_region.committed, PROT_READ | PROT_WRITE))
		return false;
	tgpi_region.committed = target;
	return true;
}

void tgpi_region_map_first_step(void)
{
	if (!tgpi_region.base)
		reserve_addresses();
	if (tgpi_region.base && tgpi_region.base != last_resort) {
		/* A named file starts private, and is given its place once it is complete. */
		tgpi_region.sharing_error =
			tgpi_region.sharing_refused || tgpi_directory_is_chosen()
				? ENOTSUP
				: -tgpi_region_file_create(&tgpi_region.file);
		tgpi_region_commit(TGPI_RECORDS_OFFSET);
	}
	if (!tgpi_region.shared)
		tgpi_region_file_close(&tgpi_region.file);
	if (!tgpi_region.committed) {
		tgpi_region.base = last_resort;
		tgpi_region.reserved = tgpi_region.committed = sizeof(last_resort);
		tgpi_region.sharing_error = ENOMEM;
	}
}

bool tgpi_region_is_last_resort(void)
{
	return tgpi_region.base == last_resort;
}

void tgpi_region_clear_memory(void)
{
	if (tgpi_region.base == last_resort) {
		memset(last_resort, 0, sizeof(last_resort));
	} else {
		tgpi_region_map_private(tgpi_region.base, growth_step(), PROT_READ | PROT_WRITE);
		if (tgpi_region.committed > growth_step())
			tgpi_region_map_private(tgpi_region.base + growth_step(),
						tgpi_region.committed - growth_step(), PROT_NONE);
	}
}
