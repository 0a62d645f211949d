/* Where samples come from. Each kind embeds this, and the reader knows nothing else about it. */
#ifndef TGPI_READER_SOURCE_H
#define TGPI_READER_SOURCE_H

#include "base/compiler.h"
#include "snapshot/model.h"
#include <sys/types.h>

struct tgpi_source {
	/* Not called again after a sample whose state is not TGP_STATE_RUNNING. */
	int (*sample)(struct tgpi_source *source, struct tgpi_snapshot **out);
	void (*close)(struct tgpi_source *source);
	bool wants_trace;
	bool is_private; /* only its writer could shrink the file */
};

/* A regular file that is being opened. A source that accepts it owns the descriptor. */
struct tgpi_source_file {
	int fd;
	const char *path;
	size_t index;
	bool wants_trace;
};

/*
 * These return as tgp_reader_attach() and tgp_reader_open() do. After -ENODATA, the next kind is
 * tried.
 */
int tgpi_region_source_attach(pid_t pid, struct tgpi_source **out);
int tgpi_region_source_open(const struct tgpi_source_file *file, struct tgpi_source **out);
int tgpi_profile_source_open(const struct tgpi_source_file *file, struct tgpi_source **out);
int tgpi_jvm_source_attach(pid_t pid, struct tgpi_source **out);
int tgpi_jvm_source_open(const struct tgpi_source_file *file, struct tgpi_source **out);

#endif
