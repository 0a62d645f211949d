#include "peers/spdlog.h"

#include "measure.h"
#include <spdlog/spdlog.h>

/* The logger is looked up once, outside the loop. Its level is info, so debug is muted. */
void spdlog_muted_loop(void)
{
	spdlog::logger *logger = spdlog::default_logger_raw();

	BENCH_LOOP(logger->debug("moved {} of {} objects in {} us to {}", turn, 4096, 17,
				 "old-space-01"))
}

void spdlog_guarded_loop(void)
{
	spdlog::logger *logger = spdlog::default_logger_raw();

	BENCH_LOOP(if (logger->should_log(spdlog::level::debug)) logger->debug(
		"moved {} of {} objects in {} us to {}", turn, 4096, 17, "old-space-01"))
}
