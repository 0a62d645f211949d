/* Which file holds the region, and moving it to another. */
#include "base/clock.h"
#include "base/compiler.h"
#include "base/identity.h"
#include "base/region_directory.h"
#include "base/region_state.h"
#include "base/write.h"
#include <errno.h>
#include <signal.h>
#include <unistd.h>

static void describe_process(struct tgpi_region_header *header)
{
	struct tgpi_process_record *record =
		tgpi_region.has_identity
			? NULL
			: tgpi_region_append_record(TGPI_RECORD_PROCESS, sizeof(*record));

	if (record)
		tgpi_identity_read(0, &record->identity);
	tgpi_region.has_identity = true;
	header->flags = tgpi_region.kept ? TGPI_REGION_KEPT : 0;
	header->parent_pid = getppid();
	tgpi_boot_id_read(header->boot_id);
	tgpi_region_note_progress(header);
}

/* Fill the empty @file with all of the region, its private part included. */
static int fill_file(const struct tgpi_region_file *file)
{
	struct tgpi_region_header header = *(struct tgpi_region_header *)(void *)tgpi_region.base;
	struct tgpi_span rest = { tgpi_region.base + sizeof(header),
				  tgpi_region.used - sizeof(header) };
	int fd = file->descriptor.fd;
	int rc = tgpi_region_file_allocate(file, 0, tgpi_region.committed);

	if (rc == 0 && lseek(fd, sizeof(header), SEEK_SET) < 0)
		rc = -errno;
	if (rc == 0)
		rc = tgpi_write_all(fd, &rest, false);
	header.magic = TGPI_REGION_MAGIC;
	header.used = tgpi_region.used;
	header.sharing_error = 0;
	header.losses[TGPI_LOSS_UNSHARED_RECORDS] = 0;
	return rc == 0 && pwrite(fd, &header, sizeof(header), 0) < 0 ? -errno : rc;
}

static void leave_old_file(void)
{
	uint32_t flags = TGPI_REGION_MOVED;

	if (tgpi_region.shared && tgpi_descriptor_is_ours(&tgpi_region.file.descriptor))
		(void)!pwrite(tgpi_region.file.descriptor.fd, &flags, sizeof(flags),
			      offsetof(struct tgpi_region_header, flags));
	tgpi_directory_remove(&tgpi_region.file);
	tgpi_region_file_close(&tgpi_region.file);
}

/* Nothing may write to the region meanwhile. On failure, it stays where it is. */
static int move_to_new_file(bool named)
{
	struct tgpi_region_file file = TGPI_NO_REGION_FILE;
	int rc = named ? tgpi_directory_create_draft(&file) : tgpi_region_file_create(&file);

	if (rc == 0 && named)
		describe_process((void *)tgpi_region.base);
	if (rc == 0)
		rc = fill_file(&file);
	if (rc == 0 && named)
		rc = tgpi_directory_name_draft(&file);
	if (rc == 0)
		rc = tgpi_region_file_map(&file, tgpi_region.base, 0, tgpi_region.committed);
	if (rc != 0) {
		tgpi_directory_remove(&file);
		tgpi_region_file_close(&file);
		return rc;
	}
	leave_old_file();
	tgpi_region.file = file;
	tgpi_region.shared = tgpi_region.committed;
	tgpi_region.sharing_error = 0;
	return 0;
}

static void note_directory_error(int error)
{
	tgpi_region.directory_error = error;
	if (error)
		tgpi_directory_warn(error);
}

/* Into the directory if there is one. Failing that, a private region gets a memfd. */
void tgpi_region_find_a_file(void)
{
	sigset_t all, before;

	if (tgpi_region.sharing_refused || tgpi_region_is_last_resort())
		return;
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &before);
	if (tgpi_directory_is_chosen())
		note_directory_error(move_to_new_file(true));
	if (!tgpi_region.shared)
		tgpi_region.sharing_error = -move_to_new_file(false);
	pthread_sigmask(SIG_SETMASK, &before, NULL);
}

int tgpi_region_sharing_status(void)
{
	if (tgpi_region.sharing_refused)
		return -ENOTSUP;
	if (tgpi_region.sharing_error)
		return -tgpi_region.sharing_error;
	if (tgpi_region.directory_error)
		return tgpi_region.directory_error;
	tgpi_directory_reopen(&tgpi_region.file);
	return tgpi_descriptor_is_ours(&tgpi_region.file.descriptor) ? 0 : -EBADF;
}

/* Updates take no lock, so another thread's could land in pages that have been copied already. */
void tgpi_region_set_directory(const char *path)
{
	int rc = tgpi_directory_choose(path);

	if (rc < 0)
		note_directory_error(rc);
	if (rc < 0 || !tgpi_region.header || tgpi_region.sharing_refused ||
	    (rc == 0 && !tgpi_region.directory_error))
		return;
	if (tgpi_is_only_thread())
		tgpi_region_find_a_file();
	else
		note_directory_error(-EBUSY);
}

void tgpi_region_keep(void)
{
	tgpi_region.kept = true;
	if (tgpi_region.header)
		TGPI_STORE(tgpi_region.header->flags, TGPI_REGION_KEPT);
}

void tgpi_region_at_exit(void)
{
	struct tgpi_region_header *header = tgpi_region_header();

	/* A child that was made without the fork handlers still has its parent's region. */
	if (!header || header->pid != getpid())
		return;
	if (tgpi_region.file.directory)
		tgpi_region_note_progress(header);
	TGPI_STORE_RELEASE(header->exit_ticks, tgpi_ticks());
	if (!(TGPI_LOAD(header->flags) & TGPI_REGION_KEPT))
		tgpi_directory_remove(&tgpi_region.file);
}

void tgpi_region_stop_sharing(void)
{
	tgpi_region.sharing_refused = true;
	tgpi_region_note_sharing_error(ENOTSUP);
	tgpi_directory_remove(&tgpi_region.file);
	tgpi_region_file_close(&tgpi_region.file);
}
