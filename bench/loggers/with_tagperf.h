#ifndef BENCH_LOGGERS_WITH_TAGPERF_H
#define BENCH_LOGGERS_WITH_TAGPERF_H

#include "loggers/logger.h"
#include <tagperf.h>

#define LOG_LINE(site, ...) tgp_info("gc+heap", PRINTF_LINE(site), __VA_ARGS__)
#define LOG_REAL_LINE(...) tgp_info("gc+heap", PRINTF_REAL_LINE, __VA_ARGS__)

#endif
