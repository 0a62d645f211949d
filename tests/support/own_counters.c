#include "own_counters.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

const struct tgp_snapshot *take_snapshot(void)
{
	static struct tgp_snapshot *latest;

	tgp_snapshot_free(latest);
	ck_assert_int_eq(tgp_snapshot_take(&latest), 0);
	return latest;
}

struct tgp_entry entry_now(const char *name)
{
	const struct tgp_entry *entry = tgp_snapshot_find(take_snapshot(), name);

	ck_assert_msg(entry, "there is no entry %s", name);
	return *entry;
}

uint64_t loss_now(const char *name)
{
	const struct tgp_snapshot *snapshot = take_snapshot();

	for (size_t i = 0; i < snapshot->loss_count; i++)
		if (strcmp(snapshot->losses[i]->name, name) == 0)
			return snapshot->losses[i]->count;
	return 0;
}

char *tree_now(void)
{
	const struct tgp_snapshot *snapshot = take_snapshot();
	char *text = format_text("%s", "");

	for (size_t i = 0; i < snapshot->node_count; i++) {
		const struct tgp_node *node = snapshot->nodes[i];
		bool is_last = i + 1 == snapshot->node_count;
		uint32_t next_depth = is_last ? 0 : snapshot->nodes[i + 1]->depth;

		text = format_text("%s%s%s:%llu", text, node->timer->name,
				   node->label ? format_text("[%s]", node->label) : "",
				   (unsigned long long)node->times.count);
		for (uint32_t depth = node->depth; depth > next_depth; depth--)
			text = format_text("%s)", text);
		text = format_text("%s%s", text,
				   next_depth > node->depth ? "("
				   : is_last		    ? ""
							    : " ");
	}
	return text;
}

int own_region_descriptor(void)
{
	for (int fd = 0; fd < 1024; fd++) {
		char link[64] = "";

		if (readlink(format_text("/proc/self/fd/%d", fd), link, sizeof(link) - 1) > 0 &&
		    strstr(link, "memfd:tagperf"))
			return fd;
	}
	ck_abort_msg("the process has no region");
}

uint64_t monotonic_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (uint64_t)now.tv_sec * 1000 * NS_PER_MS + (uint64_t)now.tv_nsec;
}

void spend_ms(unsigned int ms)
{
	/* A little more, since the timers' clock and this one may differ by some parts in 10,000.
	 */
	uint64_t end = monotonic_ns() + ms * NS_PER_MS * 101 / 100;

	while (monotonic_ns() < end)
		continue;
}

struct team {
	pthread_barrier_t all_started;
	void (*body)(void);
};

static void *run_member(void *argument)
{
	struct team *team = argument;

	pthread_barrier_wait(&team->all_started);
	team->body();
	return NULL;
}

void run_threads(size_t count, void (*body)(void))
{
	pthread_t *threads = calloc(count, sizeof(*threads));
	struct team team = { .body = body };

	pthread_barrier_init(&team.all_started, NULL, (unsigned int)count);
	for (size_t i = 0; i < count; i++)
		ck_assert_int_eq(pthread_create(&threads[i], NULL, run_member, &team), 0);
	for (size_t i = 0; i < count; i++)
		pthread_join(threads[i], NULL);
	pthread_barrier_destroy(&team.all_started);
	free(threads);
}

void pause_for_test(void)
{
	puts("paused");
	fflush(stdout);
	getchar();
}
