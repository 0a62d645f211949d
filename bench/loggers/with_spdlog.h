#ifndef BENCH_LOGGERS_WITH_SPDLOG_H
#define BENCH_LOGGERS_WITH_SPDLOG_H

#include "loggers/logger.h"
#include <spdlog/logger.h>

extern std::shared_ptr<spdlog::logger> logger;

#define LOG_LINE(site, ...) logger->info(BRACES_LINE(site), __VA_ARGS__)
#define LOG_REAL_LINE(...) logger->info(BRACES_REAL_LINE, __VA_ARGS__)

#endif
