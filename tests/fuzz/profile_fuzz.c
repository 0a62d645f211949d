/*
 * A libFuzzer target for profiles. Its input is used twice: as a file, and as the sections of a
 * process inside a sound frame, which gets it past the checksums. What loads must print, and must
 * load again once it has been saved.
 */
#include "../profile/framing.h"
#include "export/export.h"
#include "profile/profile.h"
#include "reader/traced.h"
#include "snapshot/table.h"
#include <stdlib.h>
#include <sys/mman.h>
#include <tagperf/reader.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Return: NULL if it is refused. */
static struct tgp_reader *open_bytes(struct bytes bytes, bool needs_frame)
{
	FILE *file = fdopen(memfd_create("profile", 0), "w");
	struct tgp_reader *reader = NULL;
	char path[32];

	if (needs_frame)
		write_framed(file, 1, (struct bytes)BYTES(""), bytes);
	else
		fwrite(bytes.start, 1, bytes.size, file);
	fflush(file);
	snprintf(path, sizeof(path), "/proc/self/fd/%d", fileno(file));
	tgpi_reader_open(path, 0, true, &reader);
	fclose(file);
	return reader;
}

static void use(const struct tgp_snapshot *snapshot)
{
	TGPI_BUFFER(saved, 4096);
	FILE *out = fopen("/dev/null", "w");

	tgpi_export_heading(out, snapshot);
	tgpi_print_counters(out, snapshot, true);
	tgpi_export_stacks(out, snapshot);
	tgpi_print_call_tree(out, snapshot);
	tgpi_export_json(out, snapshot);
	fclose(out);

	const struct tgpi_trace *trace = ((const struct tgpi_snapshot *)snapshot)->trace;

	if (tgpi_profile_encode(&saved, &snapshot, &trace, 1) < 0)
		abort();

	struct tgp_reader *again = open_bytes((struct bytes){ saved.bytes, saved.length }, false);

	if (!again)
		abort();
	tgp_reader_close(again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	for (int framed = 0; framed <= 1; framed++) {
		struct tgp_reader *reader =
			open_bytes((struct bytes){ (const char *)data, size }, framed);
		const struct tgp_snapshot *snapshot;

		if (reader && tgp_reader_sample(reader, &snapshot) == 0)
			use(snapshot);
		tgp_reader_close(reader);
	}
	return 0;
}
