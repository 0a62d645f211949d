#include "contender.h"

#include "files.h"
#include "log_check.h"
#include "peers/quill.h"
#include "peers/spdlog.h"
#include <err.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* Enough to go round every ring and queue, so that no timed line touches a new page. */
#define WARM_UP_LINES 40000

#define QUICK_LINES 1000
#define QUICK_BURSTS (LEAD_IN_BURSTS + 2)

static char scratch[] = PROGRAMS_DIR "/scratch-XXXXXX";

const char *logger_program(enum logger logger, enum statements statements)
{
	static const char *const paths[][2] = {
		[TAGPERF] = { PROGRAMS_DIR "/log-tagperf", PROGRAMS_DIR "/log-tagperf-many" },
		[QUILL] = { IF_QUILL(PROGRAMS_DIR "/log-quill"),
			    IF_QUILL(PROGRAMS_DIR "/log-quill-many") },
		[SPDLOG] = { IF_SPDLOG(PROGRAMS_DIR "/log-spdlog"),
			     IF_SPDLOG(PROGRAMS_DIR "/log-spdlog-many") },
		[BARE_WRITES] = { PROGRAMS_DIR "/log-bare" },
	};

	return paths[logger][statements == MANY_SITES];
}

static void remove_scratch(void)
{
	remove_all(scratch);
}

static void make_folder(char *folder)
{
	static bool have_scratch;

	if (!have_scratch && (!mkdtemp(scratch) || atexit(remove_scratch) != 0))
		err(EXIT_FAILURE, "%s", scratch);
	have_scratch = true;
	snprintf(folder, PATH_MAX, "%s/XXXXXX", scratch);
	if (!mkdtemp(folder))
		err(EXIT_FAILURE, "%s", folder);
}

/* Inlined, it makes gcc 12 take a whole struct for its first member. */
__attribute__((noinline)) static void tell(const struct process *process, const void *data,
					   size_t size)
{
	if (write(process->input, data, size) != (ssize_t)size)
		err(EXIT_FAILURE, "%s", process->path);
}

static double read_cost(const struct process *process)
{
	double cost;

	if (fread(&cost, sizeof(cost), 1, process->output) != 1)
		errx(EXIT_FAILURE, "%s did not finish its turn", process->path);
	return cost;
}

static void read_bursts(struct contender *self, int bursts)
{
	size_t most = self->burst_count + (size_t)(self->setup.producers * bursts);

	self->burst_costs = reallocarray(self->burst_costs, most, sizeof(*self->burst_costs));
	if (!self->burst_costs)
		err(EXIT_FAILURE, "bursts");
	for (int i = 0; i < self->setup.producers * bursts; i++) {
		double cost = read_cost(&self->process);

		if (i % bursts >= LEAD_IN_BURSTS)
			self->burst_costs[self->burst_count++] = cost;
	}
}

static void stop(const struct process *process)
{
	int status;

	if (kill(process->pid, SIGSTOP) < 0 || waitpid(process->pid, &status, WUNTRACED) < 0 ||
	    !WIFSTOPPED(status))
		errx(EXIT_FAILURE, "%s ended early", process->path);
}

/* The file stays open: ext4 starts to write an emptied file to disk at its next close. */
static void check_and_empty_log(struct contender *self, int lines)
{
	char path[sizeof(self->setup.folder) + sizeof("/" LOG_FILE)];

	snprintf(path, sizeof(path), "%s/" LOG_FILE, self->setup.folder);
	if (!self->log)
		self->log = fopen(path, "r+e");
	if (!self->log)
		err(EXIT_FAILURE, "%s", path);
	log_check(self->process.path, self->log, &self->setup, lines, self->started);
	if (ftruncate(fileno(self->log), 0) < 0)
		err(EXIT_FAILURE, "%s", path);
	rewind(self->log);
}

static double take_turn(struct contender *self, struct turn turn)
{
	if (quick_mode) {
		turn.bursts = MIN(turn.bursts, QUICK_BURSTS);
		turn.lines = MIN(turn.lines, QUICK_LINES);
	}
	kill(self->process.pid, SIGCONT);
	tell(&self->process, &turn, sizeof(turn));

	double cost = read_cost(&self->process);

	read_bursts(self, turn.bursts);
	stop(&self->process);
	check_and_empty_log(self, turn.bursts * turn.lines);
	return cost;
}

static double sample_turn(struct variant *variant)
{
	struct contender *self = variant->context;
	double cost = take_turn(self, self->turn);

	if (variant->taken == 1)
		self->burst_count = 0; /* it only warmed up */
	return cost;
}

struct contender *contender_start(enum logger logger, struct workload workload)
{
	const char *program = logger_program(logger, workload.statements);
	struct contender *self = calloc(1, sizeof(*self));

	if (!self)
		err(EXIT_FAILURE, "contender");
	if (!program)
		return self;
	self->variant = (struct variant){ .sample = sample_turn, .context = self };
	self->setup =
		(struct setup){ workload.delivery, workload.statements, workload.producers, "" };
	self->turn = workload.turn;
	self->started = time(NULL);
	make_folder(self->setup.folder);
	self->process = process_start(program, NULL);
	tell(&self->process, &self->setup, sizeof(self->setup));
	take_turn(self, (struct turn){ .bursts = 1, .lines = WARM_UP_LINES });
	return self;
}

struct variant contender_percentile(struct contender *self, double share)
{
	return (struct variant){
		.sample = self->variant.sample,
		.median = percentile(self->burst_costs, self->burst_count, share),
	};
}

void contender_end(struct contender *self)
{
	if (self->variant.sample) {
		kill(self->process.pid, SIGCONT);
		process_wait(&self->process);
		fclose(self->process.output);
		fclose(self->log);
	}
	free(self->burst_costs);
	free(self);
}
