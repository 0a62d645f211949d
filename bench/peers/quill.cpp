#ifdef HAVE_QUILL /* the linter reads this file even where it is not built */
#include "peers/quill.h"

#include "measure.h"
#include <quill/Frontend.h>
#include <quill/LogMacros.h>
#include <quill/Logger.h>
#include <quill/sinks/NullSink.h>

/* Its level is info, so debug is muted, and no backend needs to run. */
void quill_muted_loop(void)
{
	static quill::Logger *const created = quill::Frontend::create_or_get_logger(
		"gc,heap", quill::Frontend::create_or_get_sink<quill::NullSink>("null"));
	quill::Logger *logger = created;

	BENCH_LOOP(QUILL_LOG_DEBUG(logger, "moved {} of {} objects in {} us to {}", turn, 4096, 17,
				   "old-space-01"))
}
#endif
