#include "tools/tagperf/common/naming.h"

#include "base/text.h"
#include "tools/common/usage.h"
#include "tools/tagperf/common/progress.h"

static void warn(void *context, const char *text)
{
	char shown[8192];

	(void)context;
	progress_clear();
	complain(NULL, "%s", tgpi_text_escape(shown, sizeof(shown), text));
}

struct tgpi_symbols *naming_new(void)
{
	return allocated(tgpi_symbols_new(TGPI_DEBUG_FOLDER, warn, NULL));
}

void naming_apply(struct tgpi_symbols *symbols, struct tgpi_snapshot *process)
{
	if (tgpi_symbols_name_sites(symbols, process) < 0)
		allocated(NULL);
	for (size_t i = 0; i < process->trace->site_count; i++)
		if (!*process->trace->sites[i].name)
			process->trace->sites[i].name = "?";
}
