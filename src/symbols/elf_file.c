#include "symbols/elf_file.h"

#include "snapshot/crc32.h"
#include <elfutils/libdwelf.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char *read_build_id(struct tgpi_store *store, Elf *elf)
{
	const void *bytes;
	ssize_t size = dwelf_elf_gnu_build_id(elf, &bytes);
	char *text = size > 0 ? tgpi_store_alloc(store, 2 * (size_t)size + 1, 1) : NULL;

	for (ssize_t i = 0; text && i < size; i++)
		snprintf(text + 2 * i, 3, "%02x", ((const uint8_t *)bytes)[i]);
	return text ? text : "";
}

int tgpi_elf_open(struct tgpi_store *store, const char *path, const char *build_id,
		  struct tgpi_elf_file *file)
{
	/* O_NONBLOCK: the path may have become a FIFO's. */
	int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);

	if (fd < 0)
		return -errno;
	elf_version(EV_CURRENT);
	errno = 0;
	*file = (struct tgpi_elf_file){ .elf = elf_begin(fd, ELF_C_READ_MMAP, NULL), .fd = fd };
	if (!file->elf) {
		int error = errno == ENOMEM ? ENOMEM : ENOEXEC;

		close(fd);
		return -error;
	}

	int rc = -ENOEXEC;

	if (elf_kind(file->elf) == ELF_K_ELF) {
		file->build_id = read_build_id(store, file->elf);
		rc = !build_id || strcmp(file->build_id, build_id) == 0 ? 0 : -ESTALE;
	}
	if (rc < 0)
		tgpi_elf_close(file);
	return rc;
}

static bool has_checksum(Elf *elf, uint32_t checksum)
{
	size_t size;
	const char *bytes = elf_rawfile(elf, &size);

	return bytes && tgpi_crc32(bytes, size) == checksum;
}

static void follow_debug_link(struct tgpi_store *store, const struct tgpi_elf_file *file,
			      const char *path, const char *folder, struct tgpi_elf_file *debug)
{
	const char *const places[][2] = { { "", "" }, { "", ".debug/" }, { folder, "" } };
	const char *slash = strrchr(path, '/');
	int length = slash ? (int)(slash + 1 - path) : 0;
	GElf_Word checksum;
	const char *link = dwelf_elf_gnu_debuglink(file->elf, &checksum);

	for (size_t i = 0; link && !debug->elf && i < sizeof(places) / sizeof(*places); i++) {
		const char *candidate = tgpi_store_printf(store, "%s%.*s%s%s", places[i][0], length,
							  path, places[i][1], link);

		if (strcmp(candidate, path) != 0 &&
		    tgpi_elf_open(store, candidate, file->build_id, debug) == 0 &&
		    !*file->build_id && !has_checksum(debug->elf, checksum))
			tgpi_elf_close(debug);
	}
}

void tgpi_elf_open_debug(struct tgpi_store *store, const struct tgpi_elf_file *file,
			 const char *path, const char *folder, struct tgpi_elf_file *debug)
{
	const char *id = file->build_id;

	if (strlen(id) > 2)
		tgpi_elf_open(
			store,
			tgpi_store_printf(store, "%s/.build-id/%.2s/%s.debug", folder, id, id + 2),
			id, debug);
	if (!debug->elf && file->elf)
		follow_debug_link(store, file, path, folder, debug);
}

void tgpi_elf_release(struct tgpi_elf_file *file)
{
	if (!file->elf || file->fd < 0)
		return;
	elf_cntl(file->elf, ELF_C_FDREAD);
	close(file->fd);
	file->fd = -1;
}

void tgpi_elf_close(struct tgpi_elf_file *file)
{
	if (file->elf && file->fd >= 0)
		close(file->fd);
	elf_end(file->elf);
	file->elf = NULL;
}
