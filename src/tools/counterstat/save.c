#include "tools/counterstat/save.h"

#include "base/replace.h"
#include "profile/profile.h"

int save_profile(const char *path, struct tgpi_samples samples)
{
	TGPI_BUFFER(bytes, 4096);
	TGPI_BUFFER(ends, 64);

	for (size_t i = 0; i < samples.count; i++)
		tgpi_profile_add(&bytes, &ends, samples.items[i].now, samples.items[i].trace);

	int rc = tgpi_profile_finish(&bytes, &ends);

	return rc == 0 ? tgpi_file_replace(path, (struct tgpi_span){ bytes.bytes, bytes.length })
		       : rc;
}
