#include "query/sum.h"

#include "base/clock.h"
#include "query/join.h"
#include "snapshot/histogram.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define OWN_LOSSES 3

struct adder {
	struct tgpi_pool pool;
	struct tgpi_pool scratch;
	struct tgp_snapshot *total;
	uint64_t conflicts;
	uint64_t overflows;
	bool lacks_memory;
};

static void *noted(struct adder *adder, void *memory)
{
	adder->lacks_memory |= !memory;
	return memory;
}

static const char *copy(struct adder *adder, const char *text)
{
	return noted(adder, tgpi_pool_copy(&adder->pool, text, strlen(text)));
}

static void add(struct adder *adder, uint64_t *total, uint64_t amount)
{
	if (__builtin_add_overflow(*total, amount, total)) {
		*total = UINT64_MAX;
		adder->overflows++;
	}
}

/* The level of a process that has ended is history, unless all of them have. */
static bool is_current(const struct adder *adder, const struct tgpi_member *member)
{
	return member->sample->now->state == TGP_STATE_RUNNING ||
	       adder->total->state != TGP_STATE_RUNNING;
}

static void add_gauges(struct adder *adder, struct tgp_entry *total, struct tgpi_members group)
{
	for (size_t i = 0; i < group.count; i++) {
		int64_t level =
			is_current(adder, &group.items[i]) ? group.items[i].entry->gauge : 0;

		if (__builtin_add_overflow(total->gauge, level, &total->gauge)) {
			total->gauge = level < 0 ? INT64_MIN : INT64_MAX;
			adder->overflows++;
		}
	}
}

static void add_strings(struct adder *adder, struct tgp_entry *total, struct tgpi_members group)
{
	const char *text = group.items->entry->string;

	for (size_t i = 0; i < group.count; i++) {
		if (strcmp(text, group.items[i].entry->string) != 0)
			text = "(various)";
		total->truncated |= group.items[i].entry->truncated;
	}
	total->string = copy(adder, text);
}

static void add_timers(struct adder *adder, struct tgp_entry *total, struct tgpi_members group)
{
	const struct tgp_histogram **histograms =
		noted(adder, tgpi_pool_alloc(&adder->scratch, group.count, sizeof(void *)));

	if (!histograms)
		return;
	for (size_t i = 0; i < group.count; i++) {
		const struct tgp_entry *part = group.items[i].entry;

		add(adder, &total->times.count, part->times.count);
		add(adder, &total->times.total_ns, part->times.total_ns);
		add(adder, &total->times.self_ns, part->times.self_ns);
		add(adder, &total->times.open, part->times.open);
		add(adder, &total->abandoned, part->abandoned);
		add(adder, &total->untimed, part->untimed);
		total->times.max_ns = MAX(total->times.max_ns, part->times.max_ns);
		histograms[i] = part->histogram;
	}
	adder->lacks_memory |= tgpi_histograms_merge(&adder->pool, histograms, group.count,
						     total->times.max_ns, &total->histogram) < 0;
}

/* A process that gave no unit agrees with any. Return: false if the members cannot be added. */
static bool describe_entry(struct adder *adder, struct tgp_entry *total, struct tgpi_members group)
{
	const char *description = "";

	total->kind = group.items->entry->kind;
	for (size_t i = 0; i < group.count; i++) {
		const struct tgp_entry *part = group.items[i].entry;

		if (!total->unit)
			total->unit = part->unit;
		if (part->kind != total->kind || (part->unit && part->unit != total->unit))
			return false;
		if (!*description)
			description = part->description;
	}
	total->name = copy(adder, group.items->entry->name);
	total->description = copy(adder, description);
	return true;
}

/* Return: NULL if there is none. */
static const struct tgp_entry *add_group(struct adder *adder, struct tgpi_members group)
{
	struct tgp_entry *total = noted(adder, tgpi_pool_alloc(&adder->pool, 1, sizeof(*total)));

	if (!total || !describe_entry(adder, total, group)) {
		adder->conflicts++;
		return NULL;
	}
	if (total->kind == TGP_KIND_TIMER)
		add_timers(adder, total, group);
	else if (total->kind == TGP_KIND_GAUGE)
		add_gauges(adder, total, group);
	else if (total->kind == TGP_KIND_STRING)
		add_strings(adder, total, group);
	else
		for (size_t i = 0; i < group.count; i++)
			add(adder, &total->counter, group.items[i].entry->counter);
	return total;
}

static void add_entries(struct adder *adder, struct tgpi_samples samples)
{
	struct tgpi_members rest = tgpi_join(samples, &adder->scratch);
	const struct tgp_entry **entries =
		noted(adder, tgpi_pool_alloc(&adder->pool, rest.count, sizeof(void *)));

	noted(adder, rest.items);
	adder->total->entries = entries;
	while (entries && rest.count) {
		const struct tgp_entry *entry = add_group(adder, tgpi_join_next(&rest));

		if (entry)
			entries[adder->total->entry_count++] = entry;
	}
}

static int compare_losses(const void *one, const void *other)
{
	return strcmp(((const struct tgp_loss *)one)->name, ((const struct tgp_loss *)other)->name);
}

static void merge_losses(struct adder *adder, struct tgp_loss *all, size_t count)
{
	const struct tgp_loss **losses =
		noted(adder, tgpi_pool_alloc(&adder->pool, count, sizeof(void *)));
	struct tgp_loss *last = NULL;

	qsort(all, count, sizeof(*all), compare_losses);
	adder->total->losses = losses;
	for (size_t i = 0; !adder->lacks_memory && i < count; i++) {
		if (last && compare_losses(last, &all[i]) == 0) {
			add(adder, &last->count, all[i].count);
		} else if (all[i].count) {
			losses[adder->total->loss_count++] = last = &all[i];
			last->name = copy(adder, last->name);
			last->explanation = copy(adder, last->explanation);
		}
	}
}

static void add_losses(struct adder *adder, struct tgpi_samples samples, size_t unread)
{
	size_t count = OWN_LOSSES;

	for (size_t i = 0; i < samples.count; i++)
		count += samples.items[i].now->loss_count;

	struct tgp_loss *all = noted(adder, tgpi_pool_alloc(&adder->pool, count, sizeof(*all)));
	struct tgp_loss *next = all;

	if (!all)
		return;
	*next++ = (struct tgp_loss){ "unread_targets", "targets that could not be read", unread };
	*next++ = (struct tgp_loss){ "conflicting_names",
				     "names left out because their kinds or units differ",
				     adder->conflicts };
	*next++ = (struct tgp_loss){ "overflowed_sums", "additions that did not fit in 64 bits",
				     adder->overflows };
	for (size_t i = 0; i < samples.count; i++)
		for (size_t j = 0; j < samples.items[i].now->loss_count; j++)
			*next++ = *samples.items[i].now->losses[j];
	merge_losses(adder, all, count);
}

static enum tgp_state joint_state(enum tgp_state one, enum tgp_state other)
{
	static const int weight[] = {
		[TGP_STATE_KILLED] = 1, [TGP_STATE_SAVED] = 2, [TGP_STATE_RUNNING] = 3
	};

	return weight[one] > weight[other] ? one : other;
}

/* The sum lives from the first start to the last sign of life. */
static void describe_total(struct adder *adder, struct tgpi_samples samples)
{
	struct tgp_snapshot *total = adder->total;
	const char *program = samples.count ? samples.items->now->program : "";

	total->state = TGP_STATE_EXITED;
	total->unix_ns = samples.count ? INT64_MIN : (int64_t)tgpi_clock_ns(CLOCK_REALTIME);
	total->start_unix_ns = samples.count ? INT64_MAX : total->unix_ns;
	for (size_t i = 0; i < samples.count; i++) {
		const struct tgp_snapshot *part = samples.items[i].now;

		total->state = joint_state(total->state, part->state);
		total->start_unix_ns = MIN(total->start_unix_ns, part->start_unix_ns);
		total->unix_ns = MAX(total->unix_ns, part->unix_ns);
		if (strcmp(program, part->program) != 0)
			program = "";
	}
	for (size_t i = 0; i < samples.count; i++) {
		const struct tgp_snapshot *part = samples.items[i].now;
		uint64_t delay_ns = (uint64_t)part->start_unix_ns - (uint64_t)total->start_unix_ns;

		total->uptime_ns = MAX(total->uptime_ns, delay_ns + part->uptime_ns);
	}
	total->program = copy(adder, program);
	total->command = "";
}

int tgpi_sum_update(struct tgpi_sum *sum, struct tgpi_samples samples, size_t unread)
{
	struct adder adder = { 0 };

	adder.total = tgpi_pool_alloc(&adder.pool, 1, sizeof(*adder.total));
	if (!adder.total)
		return -ENOMEM;
	describe_total(&adder, samples);
	add_entries(&adder, samples);
	add_losses(&adder, samples, unread);
	tgpi_pool_free(&adder.scratch);
	if (adder.lacks_memory) {
		tgpi_pool_free(&adder.pool);
		return -ENOMEM;
	}
	tgpi_pool_free(&sum->before_pool);
	sum->before_pool = sum->now_pool;
	sum->now_pool = adder.pool;
	sum->sample = (struct tgpi_sample){
		.now = adder.total,
		.before = sum->sample.now,
	};
	return 0;
}

void tgpi_sum_free(struct tgpi_sum *sum)
{
	tgpi_pool_free(&sum->now_pool);
	tgpi_pool_free(&sum->before_pool);
	*sum = (struct tgpi_sum){ 0 };
}
