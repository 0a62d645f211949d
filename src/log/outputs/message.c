#include "log/outputs/message.h"

#include "base/clock.h"
#include <sys/syscall.h>
#include <unistd.h>

static pid_t pid;
static TGPI_THREAD_LOCAL pid_t tid;

void tgpi_message_stamp(struct tgpi_message *message)
{
	if (TGPI_UNLIKELY(!tid)) {
		TGPI_STORE(pid, getpid());
		TGPI_SIGNAL_FENCE();
		tid = (pid_t)syscall(SYS_gettid);
	}
	message->pid = TGPI_LOAD(pid);
	message->tid = tid;
	message->monotonic_ns = tgpi_clock_ns(CLOCK_MONOTONIC);
	message->unix_ns = tgpi_clock_ns(CLOCK_REALTIME);
}

void tgpi_message_after_fork_in_child(void)
{
	tid = 0;
}
