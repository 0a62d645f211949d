/* A libFuzzer target for hsperfdata: what is read must fit the model, and survive an export. */
#include "base/name.h"
#include "export/export.h"
#include "fuzz.h"
#include "reader/hsperfdata.h"
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct tgpi_snapshot *read_bytes(const void *bytes, size_t size)
{
	struct tgpi_snapshot *snapshot = NULL;
	int fd = open(file_of(bytes, size), O_RDONLY | O_CLOEXEC);

	require((tgpi_hsperf_read(fd, &snapshot) == 0) == (snapshot != NULL));
	close(fd);
	for (size_t i = 0; snapshot && i < snapshot->view.entry_count; i++) {
		const char *name = snapshot->entries[i]->name;

		require(!tgpi_name_fault(name));
		require(!i || strcmp(snapshot->entries[i - 1]->name, name) < 0);
	}
	return snapshot;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct tgpi_snapshot *first = read_bytes(data, size);
	char *bytes = NULL;
	size_t length = 0;

	if (!first)
		return 0;

	FILE *out = open_memstream(&bytes, &length);

	require(out && tgpi_export_hsperfdata(out, &first->view) == 0 && fclose(out) == 0);

	struct tgpi_snapshot *second = read_bytes(bytes, length);

	require(second);
	for (size_t i = 0; i < first->view.entry_count; i++)
		require(tgpi_snapshot_find(&second->view, first->entries[i]->name));
	tgpi_snapshot_free(first);
	tgpi_snapshot_free(second);
	free(bytes);
	return 0;
}
