#include "tools/counterstat/top/history.h"

#include "tools/common/usage.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

static struct series *series_new(const char *name)
{
	size_t size = strlen(name) + 1;
	struct series *series = allocated(calloc(1, sizeof(*series) + size));

	memcpy(series->name, name, size);
	return series;
}

static void follow_entries(struct history *history, const struct tgp_snapshot *shown)
{
	struct series **list = allocated(calloc(shown->entry_count + 1, sizeof(void *)));
	size_t old = 0;

	for (size_t i = 0; i < shown->entry_count; i++) {
		const char *name = shown->entries[i]->name;
		int order = 1;

		while (old < history->count &&
		       (order = strcmp(history->series[old]->name, name)) < 0)
			free(history->series[old++]);
		list[i] = order == 0 ? history->series[old++] : series_new(name);
		list[i]->entry = shown->entries[i];
		list[i]->rate = list[i]->share = NAN;
	}
	while (old < history->count)
		free(history->series[old++]);
	free(history->series);
	*history = (struct history){ list, shown->entry_count };
}

/* Return: @like's namesake in @snapshot, or NULL. *@place moves forward with rising names. */
static const struct tgp_entry *seek(const struct tgp_snapshot *snapshot, size_t *place,
				    const struct tgp_entry *like)
{
	for (; *place < snapshot->entry_count; ++*place) {
		const struct tgp_entry *entry = snapshot->entries[*place];
		int order = strcmp(entry->name, like->name);

		if (order >= 0)
			return order == 0 && entry->kind == like->kind && entry->unit == like->unit
				       ? entry
				       : NULL;
	}
	return NULL;
}

static double change(uint64_t now, uint64_t before)
{
	return (double)(int64_t)(now - before);
}

static void accumulate(double *sum, double part)
{
	*sum = isnan(*sum) ? part : *sum + part;
}

static void add_change(struct series *series, const struct tgp_entry *now,
		       const struct tgp_entry *before, double ns)
{
	static const struct tgp_entry unused;

	if (now->kind == TGP_KIND_GAUGE && before)
		accumulate(&series->rate,
			   change((uint64_t)now->gauge, (uint64_t)before->gauge) * 1e9 / ns);
	if (!before)
		before = &unused;
	if (now->kind == TGP_KIND_TIMER) {
		accumulate(&series->rate, change(now->times.count, before->times.count) * 1e9 / ns);
		if (now->times.count > now->untimed)
			accumulate(&series->share,
				   change(now->times.total_ns, before->times.total_ns) / ns);
	} else if (now->kind == TGP_KIND_COUNTER) {
		accumulate(&series->rate, change(now->counter, before->counter) * 1e9 / ns);
		if (entry_is_time(now))
			series->share = series->rate / 1e9;
	}
}

/* Process by process, because a sum jumps when one joins or leaves. */
static void add_rates(struct history *history, const struct tgpi_sample *sample)
{
	size_t now_place = 0, before_place = 0;

	if (!sample->before || sample->now->state != TGP_STATE_RUNNING || !sample->elapsed_ns)
		return;
	for (size_t i = 0; i < history->count; i++) {
		struct series *series = history->series[i];
		const struct tgp_entry *now = seek(sample->now, &now_place, series->entry);

		if (now)
			add_change(series, now, seek(sample->before, &before_place, now),
				   (double)sample->elapsed_ns);
	}
}

static void add_point(struct series *series)
{
	if (isnan(series->rate))
		return;
	memmove(series->points, series->points + 1, sizeof(series->points) - sizeof(double));
	series->points[HISTORY_LENGTH - 1] =
		series->entry->kind == TGP_KIND_GAUGE ? (double)series->entry->gauge : series->rate;
	if (series->point_count < HISTORY_LENGTH)
		series->point_count++;
}

void history_advance(struct history *history, const struct tgp_snapshot *shown,
		     struct tgpi_samples samples)
{
	follow_entries(history, shown);
	for (size_t i = 0; i < samples.count; i++)
		add_rates(history, &samples.items[i]);
	for (size_t i = 0; i < history->count; i++)
		add_point(history->series[i]);
}

void history_clear(struct history *history)
{
	for (size_t i = 0; i < history->count; i++)
		free(history->series[i]);
	free(history->series);
	*history = (struct history){ 0 };
}
