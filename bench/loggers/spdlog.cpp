#include "loggers/with_spdlog.h"
#include <semaphore.h>
#include <spdlog/async.h>
#include <spdlog/sinks/basic_file_sink.h>

/* Four times its default, and more lines than one of our rings holds. */
#define QUEUE_LINES 32768

std::shared_ptr<spdlog::logger> logger;

static sem_t flushed;

/* An asynchronous flush() only queues a request. This sink, placed last, says when it is done. */
class flush_signal : public spdlog::sinks::base_sink<spdlog::details::null_mutex>
{
	void sink_it_(const spdlog::details::log_msg &) override
	{
	}
	void flush_() override
	{
		sem_post(&flushed);
	}
};

/* As large a buffer as the others have, in place of stdio's one page. */
template <typename Sink, size_t size> static spdlog::sink_ptr open_file()
{
	static char buffer[size];
	spdlog::file_event_handlers handlers;

	handlers.after_open = [](const spdlog::filename_t &, FILE *file) {
		setvbuf(file, buffer, _IOFBF, sizeof(buffer));
	};
	return std::make_shared<Sink>(LOG_FILE, false, handlers);
}

/* Only the one backend thread uses the sinks, so they need no lock. */
static std::shared_ptr<spdlog::logger> asynchronous_logger()
{
	spdlog::sink_ptr signal = std::make_shared<flush_signal>();

	sem_init(&flushed, 0, 0);
	signal->set_level(spdlog::level::off);
	spdlog::init_thread_pool(QUEUE_LINES, 1);
	return std::make_shared<spdlog::async_logger>(
		"gc,heap",
		spdlog::sinks_init_list{
			open_file<spdlog::sinks::basic_file_sink_st, ASYNC_WRITE_SIZE>(), signal },
		spdlog::thread_pool(), spdlog::async_overflow_policy::block);
}

void logger_open(enum delivery delivery)
{
	if (delivery == ASYNCHRONOUS)
		logger = asynchronous_logger();
	else
		logger = std::make_shared<spdlog::logger>(
			"gc,heap",
			open_file<spdlog::sinks::basic_file_sink_mt, WRITE_BUFFER_SIZE>());
	logger->set_pattern("[%Y-%m-%dT%T.%e+0000][%t][%l][%n] %v", spdlog::pattern_time_type::utc);
	if (delivery == WRITE_PER_LINE)
		logger->flush_on(spdlog::level::info);
}

void logger_prepare_thread(void)
{
}

void logger_flush(void)
{
	logger->flush();
	if (dynamic_cast<spdlog::async_logger *>(logger.get()))
		sem_wait(&flushed);
}

DEFINE_SINGLE_SITES
