/* What reading another process costs the reader, and the writer. */
#include "base/clock.h"
#include "process.h"
#include "rows/rows.h"
#include "table.h"
#include <err.h>
#include <malloc.h>
#include <poll.h>
#include <stdlib.h>
#include <tagperf/reader.h>
#include <unistd.h>

#define READ_ROUNDS 21
#define POLL_ROUNDS 80
#define POLL_INTERVAL_NS 10000000

struct publisher {
	size_t counter_count;
	struct process process;
};

struct writer {
	struct process process;
	struct tgp_reader *reader;
	uint64_t turns;
	uint64_t polls;
	uint64_t polled_ns;
};

static struct tgp_reader *attach(const struct process *process)
{
	struct tgp_reader *reader;

	if (tgp_reader_attach(process->pid, &reader) < 0)
		errx(EXIT_FAILURE, "%s: %s", process->path, tgp_reader_error());
	return reader;
}

static const struct tgp_snapshot *sample(struct tgp_reader *reader)
{
	const struct tgp_snapshot *snapshot;

	if (tgp_reader_sample(reader, &snapshot) < 0)
		errx(EXIT_FAILURE, "%s", tgp_reader_error());
	return snapshot;
}

static double sample_first_read(struct variant *variant)
{
	/* As in a new process. Otherwise only the smaller read would be spared its page faults. */
	malloc_trim(0);

	const struct publisher *publisher = variant->context;
	uint64_t start = tgpi_clock_ns(CLOCK_MONOTONIC), sum = 0;
	struct tgp_reader *reader = attach(&publisher->process);
	const struct tgp_snapshot *snapshot = sample(reader);
	uint64_t end = tgpi_clock_ns(CLOCK_MONOTONIC);

	for (size_t i = 0; i < snapshot->entry_count; i++)
		sum += snapshot->entries[i]->counter;
	expect_count("counters read", sum, publisher->counter_count);
	tgp_reader_close(reader);
	return (double)(end - start) / 1e6;
}

void many_counters_rows(void)
{
	struct publisher small = { 10000, process_start_published(10000) };
	struct publisher large = { 100000, process_start_published(100000) };
	struct variant few = { .sample = sample_first_read, .context = &small };
	struct variant many = { .sample = sample_first_read, .context = &large };

	measure(READ_ROUNDS, &few, &many);
	process_finish(&small.process);
	process_finish(&large.process);
	table_row((struct row){ "Reading 100,000 counters", "ms", &many, "10,000 counters", &few,
				AMOUNT, 100 });
	table_row((struct row){ "Reading 100,000 counters, growth", "ms", &many, "10,000 counters",
				&few, TIMES_THE_COST, 15 });
}

/* Return: whether @process has printed something by @due_ns. */
static bool prints_by(const struct process *process, uint64_t due_ns)
{
	struct pollfd output = { .fd = fileno(process->output), .events = POLLIN };
	uint64_t now_ns = tgpi_clock_ns(CLOCK_MONOTONIC);
	struct timespec wait = tgpi_timespec_of(due_ns > now_ns ? due_ns - now_ns : 0);

	return ppoll(&output, 1, &wait, NULL) > 0;
}

/* Return: the nanoseconds of one of the writer's turns. */
static double write_batch(struct writer *writer, bool is_polled)
{
	uint64_t due_ns = tgpi_clock_ns(CLOCK_MONOTONIC) + POLL_INTERVAL_NS / 2;
	char line[64], *rest;

	if (write(writer->process.input, "", 1) != 1)
		err(EXIT_FAILURE, "%s", writer->process.path);
	for (; is_polled && !prints_by(&writer->process, due_ns); due_ns += POLL_INTERVAL_NS) {
		sample(writer->reader);
		writer->polls++;
	}
	if (!fgets(line, sizeof(line), writer->process.output))
		errx(EXIT_FAILURE, "%s ended", writer->process.path);

	uint64_t turns = strtoull(line, &rest, 10), elapsed_ns = strtoull(rest, NULL, 10);

	writer->turns += turns;
	writer->polled_ns += is_polled ? elapsed_ns : 0;
	return (double)elapsed_ns / (double)turns;
}

static double sample_polled(struct variant *variant)
{
	return write_batch(variant->context, true);
}

static double sample_alone(struct variant *variant)
{
	return write_batch(variant->context, false);
}

void polled_writer_rows(void)
{
	struct writer writer = { .process = process_start_published(100) };
	struct variant polled = { .sample = sample_polled, .context = &writer };
	struct variant alone = { .sample = sample_alone, .context = &writer };

	writer.reader = attach(&writer.process);
	measure(POLL_ROUNDS, &polled, &alone);
	sample(writer.reader);

	const struct tgp_entry *turns = tgp_reader_find(writer.reader, "writer.turns");

	expect_count("the writer's turns", turns ? turns->counter : 0, writer.turns);
	tgp_reader_close(writer.reader);
	process_finish(&writer.process);
	table_row((struct row){ "Writer, polled at 100 Hz", "ns", &polled, "with no reader", &alone,
				TIMES_THE_COST, 1.02 });
	table_note("The polling reader took %.0f samples a second.",
		   (double)writer.polls * 1e9 / (double)writer.polled_ns);
}
