/* What a JVM's well-known entries say about the others, and about the process. */
#include "base/clock.h"
#include "reader/hsperfdata.h"
#include <errno.h>
#include <string.h>

/* Return: 0 for a string or a missing entry. */
static int64_t number_of(const struct tgp_entry *entry)
{
	if (!entry)
		return 0;
	return entry->kind == TGP_KIND_COUNTER ? (int64_t)entry->counter : entry->gauge;
}

static void set_number(struct tgp_entry *entry, int64_t number)
{
	if (entry->kind == TGP_KIND_COUNTER)
		entry->counter = (uint64_t)number;
	else
		entry->gauge = number;
}

/* Return: false, with *@time unchanged, if it has no value in nanoseconds. */
static bool convert_ticks(int64_t *time, int64_t frequency)
{
	if (frequency == (int64_t)TGPI_NS_PER_SECOND)
		return true;
	if (frequency <= 0)
		return false;

	long double ns = (long double)*time * TGPI_NS_PER_SECOND / (long double)frequency;

	if (ns >= 0x1p63L || ns <= -0x1p63L)
		return false;
	*time = (int64_t)ns;
	return true;
}

/* The frequency changes with the times, so that a formula which divides by it stays right. */
static uint64_t convert_entries(struct tgpi_snapshot *snapshot, int64_t frequency)
{
	uint64_t unconverted = 0;

	for (size_t i = 0; i < snapshot->view.entry_count; i++) {
		struct tgp_entry *entry = snapshot->entries[i];
		int64_t time = number_of(entry);

		if (frequency > 0 && strcmp(entry->name, TGPI_HSPERF_FREQUENCY) == 0) {
			set_number(entry, TGPI_NS_PER_SECOND);
		} else if (entry->unit == TGP_UNIT_NANOSECONDS && convert_ticks(&time, frequency)) {
			set_number(entry, time);
		} else if (entry->unit == TGP_UNIT_NANOSECONDS) {
			entry->unit = TGP_UNIT_NONE;
			unconverted++;
		}
	}
	return unconverted;
}

static bool ends_with(const char *text, const char *end)
{
	size_t length = strlen(text);

	return length >= strlen(end) && strcmp(text + length - strlen(end), end) == 0;
}

/* JDK 25 keeps no uptime, but its collectors note when they last ran. */
static uint64_t proven_uptime(const struct tgp_snapshot *snapshot, int64_t changed_ns)
{
	const struct tgp_entry *uptime = tgpi_snapshot_find(snapshot, TGPI_HSPERF_UPTIME);
	int64_t latest = changed_ns > 0 ? changed_ns : 0;

	if (number_of(uptime) > 0 && uptime->unit == TGP_UNIT_NANOSECONDS)
		return (uint64_t)number_of(uptime);
	for (size_t i = 0; i < snapshot->entry_count; i++) {
		const struct tgp_entry *entry = snapshot->entries[i];

		if (entry->unit == TGP_UNIT_NANOSECONDS && number_of(entry) > latest &&
		    ends_with(entry->name, ".lastExitTime"))
			latest = number_of(entry);
	}
	return (uint64_t)latest;
}

/* "app.jar" for "/opt/app.jar -v", and "Main" for "module/org.example.Main -v". */
static const char *program_of(struct tgpi_pool *pool, const char *command)
{
	const char *word = tgpi_pool_copy(pool, command, strcspn(command, " "));

	if (!word)
		return NULL;
	word = basename(word);

	const char *dot = strrchr(word, '.');

	return dot && !ends_with(word, ".jar") && !ends_with(word, ".war") ? dot + 1 : word;
}

int tgpi_hsperf_interpret(struct tgpi_snapshot *snapshot, int64_t changed_ticks,
			  uint64_t *unconverted)
{
	struct tgp_snapshot *view = &snapshot->view;
	int64_t frequency = number_of(tgpi_snapshot_find(view, TGPI_HSPERF_FREQUENCY));
	int64_t start_ms = number_of(tgpi_snapshot_find(view, TGPI_HSPERF_START_MS));
	const struct tgp_entry *command = tgpi_snapshot_find(view, TGPI_HSPERF_COMMAND);
	int64_t changed = changed_ticks;

	*unconverted = convert_entries(snapshot, frequency);
	view->uptime_ns = proven_uptime(view, convert_ticks(&changed, frequency) ? changed : 0);
	if (start_ms > 0 && start_ms <= INT64_MAX / TGPI_HSPERF_NS_PER_MS)
		view->start_unix_ns = start_ms * TGPI_HSPERF_NS_PER_MS;
	if (command && command->kind == TGP_KIND_STRING)
		view->command = command->string;
	view->program = program_of(&snapshot->pool, view->command);
	return view->program ? 0 : -ENOMEM;
}
