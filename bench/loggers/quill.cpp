#ifdef HAVE_QUILL /* the linter reads this file even where it is not built */
#include "loggers/with_quill.h"
#include <err.h>
#include <quill/Backend.h>
#include <quill/Frontend.h>
#include <quill/sinks/FileSink.h>

using frontend = quill::FrontendImpl<queue_options>;

quill::LoggerImpl<queue_options> *logger;

/* It reports every wait for a full queue, which the throughput rows cause on purpose. */
static void report(const std::string &message)
{
	if (message.find("blocking occurrences") == std::string::npos)
		warnx("%s", message.c_str());
}

static void start_backend()
{
	quill::BackendOptions options;

	options.sleep_duration = std::chrono::nanoseconds{ 0 }; /* as in its own benchmarks */
	options.check_printable_char = {}; /* work that spdlog does not do either */
	options.log_level_descriptions[static_cast<size_t>(quill::LogLevel::Info)] = "info";
	options.error_notifier = report;
	quill::Backend::start(options);
}

void logger_open(enum delivery delivery)
{
	quill::PatternFormatterOptions pattern{
		"[%(time)+0000][%(thread_id)][%(log_level)][%(logger)] %(message)",
		"%Y-%m-%dT%H:%M:%S.%Qms", quill::Timezone::GmtTime, false
	};
	quill::FileSinkConfig file;

	if (delivery != ASYNCHRONOUS)
		errx(EXIT_FAILURE, "quill is always asynchronous");
	start_backend();
	file.set_open_mode('a');
	file.set_write_buffer_size(ASYNC_WRITE_SIZE);
	logger = frontend::create_or_get_logger(
		"gc,heap", frontend::create_or_get_sink<quill::FileSink>(LOG_FILE, file), pattern,
		quill::ClockSourceType::Tsc);
}

void logger_prepare_thread(void)
{
	frontend::preallocate();
}

void logger_flush(void)
{
	logger->flush_log(0);
}

DEFINE_SINGLE_SITES
#endif
