#ifndef BENCH_LOGGERS_WITH_QUILL_H
#define BENCH_LOGGERS_WITH_QUILL_H

#include "loggers/logger.h"
#include <quill/LogMacros.h>
#include <quill/Logger.h>

/* Like our ring in stall mode: 1 MiB a thread, and a full one makes the caller wait. */
struct queue_options : quill::FrontendOptions {
	static constexpr quill::QueueType queue_type = quill::QueueType::BoundedBlocking;
	static constexpr uint32_t initial_queue_capacity = 1024 * 1024;
};

extern quill::LoggerImpl<queue_options> *logger;

#define LOG_LINE(site, ...) QUILL_LOG_INFO(logger, BRACES_LINE(site), __VA_ARGS__)
#define LOG_REAL_LINE(...) QUILL_LOG_INFO(logger, BRACES_REAL_LINE, __VA_ARGS__)

#endif
