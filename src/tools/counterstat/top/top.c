#include "tools/counterstat/top/top.h"

#include "base/clock.h"
#include "tools/common/targets.h"
#include "tools/common/usage.h"
#include "tools/counterstat/top/draw.h"
#include "tools/counterstat/top/keys.h"
#include "tools/counterstat/top/messages.h"
#include "tools/counterstat/top/terminal.h"
#include <signal.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

#define IDLE_WAIT_NS (3600 * TGPI_NS_PER_SECOND)

static void give_terminal_back(void)
{
	terminal_close();
	messages_release();
}

/* Return: when the next is due. However short the interval, half of the time is left for keys. */
static uint64_t take_sample(struct model *model, struct targets *targets)
{
	uint64_t start_ns = tgpi_clock_ns(CLOCK_MONOTONIC);
	const struct arguments *arguments = model->arguments;
	struct tgpi_samples samples = targets_sample(targets);
	bool is_summed = arguments->sum || samples.count > 1;

	model_advance(model, samples,
		      is_summed ? targets_sum(targets, &arguments->selection)->now : NULL);

	uint64_t spent_ns = tgpi_clock_ns(CLOCK_MONOTONIC) - start_ns;

	return start_ns + MAX(arguments->interval_ns, 2 * spent_ns);
}

/* Return: the signal that ended it, or 0. */
static int interact(struct model *model, struct targets *targets, uint64_t due_ns)
{
	uint64_t count = model->arguments->count, taken = 1;
	int ending_signal = 0;

	while (!ending_signal && keys_take(model)) {
		if (!model->is_paused && tgpi_clock_ns(CLOCK_MONOTONIC) >= due_ns) {
			if (taken++ == count)
				break;
			due_ns = take_sample(model, targets);
			if (count == UINT64_MAX && !targets_may_change(targets))
				due_ns = UINT64_MAX;
		}
		draw(model);

		uint64_t left_ns = due_ns - MIN(due_ns, tgpi_clock_ns(CLOCK_MONOTONIC));

		ending_signal =
			terminal_wait(model->is_paused ? IDLE_WAIT_NS : MIN(left_ns, IDLE_WAIT_NS));
	}
	return ending_signal;
}

int show_top(const struct arguments *arguments)
{
	struct model model;

	model_init(&model, arguments);
	if (!isatty(STDOUT_FILENO)) {
		complain(NULL,
			 "--top needs a terminal as its output; for a pipe or a file, use --table");
		return EXIT_FAILURE;
	}
	if (!messages_hold())
		return EXIT_FAILURE;
	atexit(give_terminal_back); /* running out of memory exits */

	struct targets *targets = targets_new(arguments->sum);

	for (size_t i = 0; i < arguments->target_count; i++)
		targets_add(targets, arguments->targets[i]);

	uint64_t due_ns = take_sample(&model, targets);
	bool is_open = (model.samples.count || targets_may_change(targets)) && terminal_open();
	int ending_signal = is_open ? interact(&model, targets, due_ns) : 0;
	bool succeeded = is_open && !targets_failures(targets);

	give_terminal_back();
	model_release(&model);
	targets_free(targets);
	if (ending_signal) {
		signal(ending_signal, SIG_DFL);
		raise(ending_signal);
	}
	return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
