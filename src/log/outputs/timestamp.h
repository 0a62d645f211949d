/* The times of a message, worked out from ticks: one cheap read in place of two of the kernel's
 * clocks. */
#ifndef TGPI_LOG_OUTPUTS_TIMESTAMP_H
#define TGPI_LOG_OUTPUTS_TIMESTAMP_H

#include "log/outputs/message.h"

/* One instant on all three clocks. It serves for ticks that are near it. */
struct tgpi_timebase {
	uint64_t ticks;
	uint64_t monotonic_ns;
	uint64_t unix_ns;
	double tick_length_ns;
};

struct tgpi_timebase tgpi_timebase_now(void);

static inline void tgpi_timebase_convert(const struct tgpi_timebase *timebase, uint64_t ticks,
					 struct tgpi_message *message)
{
	uint64_t ns = (uint64_t)(int64_t)((double)(int64_t)(ticks - timebase->ticks) *
					  timebase->tick_length_ns);

	message->monotonic_ns = timebase->monotonic_ns + ns;
	message->unix_ns = timebase->unix_ns + ns;
}

/* Hold the times of @message at *@latest_ns if they would go back, and then move that on. */
static inline void tgpi_timestamp_keep_rising(struct tgpi_message *message, uint64_t *latest_ns)
{
	if (message->monotonic_ns < *latest_ns) {
		message->unix_ns += *latest_ns - message->monotonic_ns;
		message->monotonic_ns = *latest_ns;
	}
	*latest_ns = message->monotonic_ns;
}

/* Fill in the process, the thread and the times. */
void tgpi_message_stamp(struct tgpi_message *message);

void tgpi_timestamp_after_fork_in_child(void);

#endif
