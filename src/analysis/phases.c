#include "analysis/phases.h"

#include "analysis/numbering.h"
#include "analysis/order.h"
#include "analysis/selection.h"
#include "base/clock.h"
#include "base/compiler_format.h"
#include <errno.h>
#include <stdlib.h>

struct duration {
	uint64_t ns;
	uint32_t row;
};

struct tally {
	struct tgpi_phases *phases;
	struct tgpi_numbering event_names;
	struct tgpi_numbering timer_names;
	struct duration *durations; /* one for each event */
};

static const struct tgpi_compiler_events *events_of(const struct tgpi_snapshot *process)
{
	static const struct tgpi_compiler_events none;

	return process->trace->compiler ?: &none;
}

static uint64_t saturated_sum(uint64_t one, uint64_t other)
{
	return one + other < one ? UINT64_MAX : one + other;
}

/* Return: the row that @part went into, or TGPI_NO_INDEX for want of memory. */
static uint32_t add_to_table(struct tgpi_phase_table *table, struct tgpi_numbering *names,
			     const struct tgpi_phase *part)
{
	uint32_t index = tgpi_number_of(names, part->name);

	if (index == TGPI_NO_INDEX)
		return index;
	if (index == table->count)
		table->rows[table->count++] =
			(struct tgpi_phase){ .name = part->name, .level = part->level };

	struct tgpi_phase *row = &table->rows[index];

	table->event_count += part->count;
	row->count += part->count;
	row->total_ns = saturated_sum(row->total_ns, part->total_ns);
	tgpi_raise(&row->max_ns, part->max_ns);
	if (part->level < row->level)
		row->level = part->level;
	if (part->level > row->max_level)
		row->max_level = part->level;
	return index;
}

static int add_timers(struct tally *tally, const struct tgp_snapshot *view)
{
	for (size_t i = 0; i < view->entry_count; i++) {
		const struct tgp_entry *entry = view->entries[i];

		if (entry->kind != TGP_KIND_TIMER || !entry->times.count ||
		    strncmp(entry->name, TGPI_PHASE_PREFIX, strlen(TGPI_PHASE_PREFIX)) != 0)
			continue;

		struct tgpi_phase part = { .name = *entry->description
							   ? entry->description
							   : entry->name +
								     strlen(TGPI_PHASE_PREFIX),
					   .count = entry->times.count,
					   .total_ns = entry->times.total_ns,
					   .max_ns = entry->times.max_ns };

		if (add_to_table(&tally->phases->timers, &tally->timer_names, &part) ==
		    TGPI_NO_INDEX)
			return -ENOMEM;
	}
	return 0;
}

static int add_events(struct tally *tally, const struct tgpi_compiler_events *events)
{
	struct tgpi_phase_table *table = &tally->phases->events;

	for (size_t i = 0; i < events->phase_count; i++) {
		const struct tgpi_phase_event *event = &events->phases[i];
		struct duration *duration = &tally->durations[table->event_count];
		struct tgpi_phase part = { .name = events->phase_names[event->name],
					   .count = 1,
					   .total_ns = event->duration_ns,
					   .max_ns = event->duration_ns,
					   .level = event->level };

		duration->ns = event->duration_ns;
		duration->row = add_to_table(table, &tally->event_names, &part);
		if (duration->row == TGPI_NO_INDEX)
			return -ENOMEM;
	}
	return 0;
}

/* Events come by start, so only what lies past the latest end is new. */
static void cover(struct tgpi_compilation_time *time, const struct tgpi_phase_event *event)
{
	uint64_t end_ns = saturated_sum(event->start_ns, event->duration_ns);

	tgpi_raise(&time->end_ns, event->start_ns);
	time->total_ns += tgpi_ticks_between(time->end_ns, end_ns);
	tgpi_raise(&time->end_ns, end_ns);
	time->phase_count++;
}

static void add_compilations(struct tgpi_phases *phases, const struct tgpi_snapshot *process)
{
	const struct tgpi_compiler_events *events = events_of(process);
	struct tgpi_compilation_time *times = phases->compilations + phases->compilation_count;

	for (size_t i = 0; i < events->compilation_count; i++)
		times[i] = (struct tgpi_compilation_time){ .compilation = &events->compilations[i],
							   .pid = process->view.pid };
	for (size_t i = 0; i < events->phase_count; i++)
		if (events->phases[i].compilation != TGPI_NO_INDEX)
			cover(&times[events->phases[i].compilation], &events->phases[i]);
	for (size_t i = 0; i < events->compilation_count; i++)
		if (times[i].phase_count)
			phases->compilations[phases->compilation_count++] = times[i];
}

static int compare_durations(const void *left, const void *right)
{
	const struct duration *one = left, *other = right;

	return tgpi_order(one->row, other->row) ?: tgpi_order(one->ns, other->ns);
}

static void find_percentiles(struct tgpi_phase_table *table, struct duration *durations)
{
	qsort(durations, table->event_count, sizeof(*durations), compare_durations);
	for (size_t i = 0; i < table->count; i++) {
		struct tgpi_phase *row = &table->rows[i];

		row->p95_ns = durations[(row->count * 95 + 99) / 100 - 1].ns;
		durations += row->count;
	}
}

static int compare_phases(const void *left, const void *right)
{
	const struct tgpi_phase *one = left, *other = right;

	return tgpi_order(one->level, other->level) ?: tgpi_order(other->total_ns, one->total_ns) ?: strcmp(one->name, other->name);
}

static int compare_times(const void *left, const void *right)
{
	const struct tgpi_compilation_time *one = left, *other = right;

	return tgpi_order(other->total_ns, one->total_ns) ?: tgpi_order((uint32_t)one->pid, (uint32_t)other->pid) ?: tgpi_order(one->compilation->id, other->compilation->id);
}

static int make_room(struct tally *tally, struct tgpi_snapshot *const *processes, size_t count)
{
	struct tgpi_phases *phases = tally->phases;
	size_t names = 1, timers = 1, compilations = 1, events = 1;

	for (size_t i = 0; i < count; i++) {
		names += events_of(processes[i])->phase_name_count;
		timers += processes[i]->view.entry_count;
		compilations += events_of(processes[i])->compilation_count;
		events += events_of(processes[i])->phase_count;
	}
	phases->events.rows = tgpi_pool_alloc(&phases->pool, names, sizeof(struct tgpi_phase));
	phases->timers.rows = tgpi_pool_alloc(&phases->pool, timers, sizeof(struct tgpi_phase));
	phases->compilations =
		tgpi_pool_alloc(&phases->pool, compilations, sizeof(*phases->compilations));
	tally->durations = calloc(events, sizeof(*tally->durations));
	return phases->events.rows && phases->timers.rows && phases->compilations &&
			       tally->durations
		       ? 0
		       : -ENOMEM;
}

int tgpi_phases_analyse(struct tgpi_snapshot *const *processes, size_t process_count,
			struct tgpi_phases *out)
{
	struct tally tally = { .phases = out };

	*out = (struct tgpi_phases){ 0 };

	int rc = make_room(&tally, processes, process_count);

	for (size_t i = 0; rc == 0 && i < process_count; i++) {
		add_compilations(out, processes[i]);
		rc = add_timers(&tally, &processes[i]->view)
			     ?: add_events(&tally, events_of(processes[i]));
	}
	if (rc == 0) {
		find_percentiles(&out->events, tally.durations);
		qsort(out->events.rows, out->events.count, sizeof(struct tgpi_phase),
		      compare_phases);
		qsort(out->timers.rows, out->timers.count, sizeof(struct tgpi_phase),
		      compare_phases);
		qsort(out->compilations, out->compilation_count, sizeof(*out->compilations),
		      compare_times);
	}
	free(tally.durations);
	tgpi_numbering_free(&tally.event_names);
	tgpi_numbering_free(&tally.timer_names);
	return rc;
}

void tgpi_phases_free(struct tgpi_phases *phases)
{
	tgpi_pool_free(&phases->pool);
}
