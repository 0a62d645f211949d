#include "tools/tagperf/read_ahead.h"

#include "base/compiler.h"
#include "tools/common/usage.h"
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

struct read_ahead {
	struct tgpi_symbols *symbols;
	pid_t pid;
	pthread_t thread;
	bool stop; /* atomic */
};

static void *read_program(void *argument)
{
	struct read_ahead *self = argument;
	char *link = text_of("/proc/%d/exe", (int)self->pid);
	char *path = realpath(link, NULL);

	if (path)
		tgpi_symbols_read_ahead(self->symbols, path, &self->stop);
	free(path);
	free(link);
	return NULL;
}

/* On a single core, our time would show up in the command's. */
static bool has_second_core(void)
{
	cpu_set_t cores;

	return sched_getaffinity(0, sizeof(cores), &cores) == 0 && CPU_COUNT(&cores) > 1;
}

/* The thread inherits a mask that blocks the signals which the launch awaits. */
struct read_ahead *read_ahead_start(struct tgpi_symbols *symbols, pid_t pid)
{
	struct read_ahead *self = allocated(malloc(sizeof(*self)));

	*self = (struct read_ahead){ .symbols = symbols, .pid = pid };
	if (has_second_core() && pthread_create(&self->thread, NULL, read_program, self) == 0)
		return self;
	free(self);
	return NULL;
}

void read_ahead_stop(struct read_ahead *self)
{
	if (!self)
		return;
	TGPI_STORE(self->stop, true);
	pthread_join(self->thread, NULL);
	free(self);
}
