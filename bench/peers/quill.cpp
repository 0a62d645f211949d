#ifdef HAVE_QUILL /* the linter reads this file even where it is not built */
#include "peers/quill.h"

#include "measure.h"
#include <quill/Frontend.h>
#include <quill/LogMacros.h>
#include <quill/Logger.h>
#include <quill/sinks/NullSink.h>

/* Its level is info, so debug is muted, and no backend needs to run. */
static quill::Logger *muted_logger()
{
	static quill::Logger *const created = quill::Frontend::create_or_get_logger(
		"gc,heap", quill::Frontend::create_or_get_sink<quill::NullSink>("null"));

	return created;
}

#define MUTED_LOOP(logger) \
	BENCH_LOOP(QUILL_LOG_DEBUG(logger, "moved {} of {} objects in {} us to {}", turn, 4096, \
				   17, "old-space-01"))

void quill_muted_loop(void)
{
	quill::Logger *logger = muted_logger();

	MUTED_LOOP(logger)
}

/* Not static, so that each statement loads it, as one in a program of many files would. */
quill::Logger *quill_global_logger;

void quill_global_muted_loop(void)
{
	quill_global_logger = muted_logger();
	MUTED_LOOP(quill_global_logger)
}
#endif
