#include "tools/counterstat/save.h"

#include "base/replace.h"
#include "snapshot/profile.h"
#include "tools/common/usage.h"
#include <stdlib.h>

int save_profile(const char *path, struct tgpi_samples samples)
{
	TGPI_BUFFER(bytes, 4096);
	const struct tgp_snapshot **processes =
		allocated(calloc(samples.count + 1, sizeof(void *)));

	for (size_t i = 0; i < samples.count; i++)
		processes[i] = samples.items[i].now;

	int rc = tgpi_profile_encode(&bytes, processes, samples.count);

	free(processes);
	return rc == 0 ? tgpi_file_replace(path, (struct tgpi_span){ bytes.bytes, bytes.length })
		       : rc;
}
