/* What a fork does to the region. */
#include "base/clock.h"
#include "base/compiler.h"
#include "base/region_copy.h"
#include "base/region_directory.h"
#include "base/region_state.h"
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

void tgpi_region_before_fork(void)
{
	__atomic_store_n(&tgpi_region.forking, true, __ATOMIC_SEQ_CST);
}

void tgpi_region_bequeath(void)
{
	if (!tgpi_region.header)
		return;
	tgpi_region.forking_tid = gettid();
	tgpi_region.bequest_size = tgpi_region.used;
	tgpi_region.bequest =
		tgpi_region_map_private(NULL, tgpi_region.used, PROT_READ | PROT_WRITE);
	if (tgpi_region.bequest)
		tgpi_region_copy(tgpi_region.bequest, tgpi_region.base, tgpi_region.used);
}

static void drop_bequest(void)
{
	if (tgpi_region.bequest)
		munmap(tgpi_region.bequest, tgpi_region.bequest_size);
	tgpi_region.bequest = NULL;
}

bool tgpi_region_inherit(void)
{
	struct tgpi_region_file parents = tgpi_region.file;

	if (!tgpi_region.bequest ||
	    (!tgpi_region_is_last_resort() &&
	     !tgpi_region_map_private(tgpi_region.base, tgpi_region.committed,
				      PROT_READ | PROT_WRITE))) {
		drop_bequest();
		if (tgpi_region.header)
			tgpi_region_count_loss(TGPI_LOSS_UPDATES, 1);
		return false;
	}
	memcpy(tgpi_region.base, tgpi_region.bequest, tgpi_region.bequest_size);
	drop_bequest();
	tgpi_region_copy_adopt(tgpi_region.header, tgpi_region.bequest_size,
			       tgpi_region.forking_tid);
	tgpi_region_file_close(&tgpi_region.file);
	tgpi_region.shared = 0;
	tgpi_region_find_a_file();
	/* Otherwise a sum over the directory would count the parent's values twice. */
	if (tgpi_region.file.directory)
		tgpi_directory_remove(&parents);
	return true;
}

void tgpi_region_after_fork_in_parent(void)
{
	drop_bequest();
	__atomic_store_n(&tgpi_region.forking, false, __ATOMIC_SEQ_CST);
	if (tgpi_region.header)
		tgpi_region_move_early_losses(tgpi_region.header);
}

bool tgpi_region_is_forking_parent(void)
{
	return TGPI_LOAD(tgpi_region.forking) && tgpi_region.header &&
	       tgpi_region.header->pid == getpid();
}

void tgpi_region_forget(void)
{
	tgpi_region.fork_ticks = tgpi_ticks();
	tgpi_region.forking = false;
	if (!tgpi_region.header)
		return;
	tgpi_region_clear_memory();
	tgpi_region_file_close(&tgpi_region.file);
	tgpi_region.header = NULL;
	tgpi_region.full = tgpi_region.has_identity = false;
	tgpi_region.committed = tgpi_region.shared = tgpi_region.used = 0;
}
