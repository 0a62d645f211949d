/*
 * A module's file and its separate debug file. libdwfl could find the latter, but it may ask a
 * debuginfod server, so it is not used.
 */
#ifndef TGPI_SYMBOLS_ELF_FILE_H
#define TGPI_SYMBOLS_ELF_FILE_H

#include "symbols/texts.h"
#include <gelf.h>

struct tgpi_elf_file {
	Elf *elf; /* NULL if it is not open */
	int fd;	  /* -1 once it has been released */
	const char *build_id;
};

/* Return: 0, -ENOEXEC, -ESTALE (@build_id is neither its own nor NULL) or an error of open(). */
int tgpi_elf_open(struct tgpi_store *store, const char *path, const char *build_id,
		  struct tgpi_elf_file *file);

/* Look by @file's build id under @folder, then by its debug link. @debug may stay closed. */
void tgpi_elf_open_debug(struct tgpi_store *store, const struct tgpi_elf_file *file,
			 const char *path, const char *folder, struct tgpi_elf_file *debug);

/* Give up the descriptor, and keep the contents. */
void tgpi_elf_release(struct tgpi_elf_file *file);

void tgpi_elf_close(struct tgpi_elf_file *file);

#endif
