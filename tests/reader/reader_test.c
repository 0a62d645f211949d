#include "../support/own_counters.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <tagperf/reader.h>
#include <unistd.h>

static struct child writer;
static struct tgp_reader *reader;

static void attach_to(void (*body)(void))
{
	writer = spawn_function(body);
	ck_assert_pstr_eq(child_read_line(&writer), "paused");
	ck_assert_int_eq(tgp_reader_attach(writer.pid, &reader), 0);
}

static void resume_until_next_pause(void)
{
	fputc('\n', writer.in);
	fflush(writer.in);
	ck_assert_pstr_eq(child_read_line(&writer), "paused");
}

static const struct tgp_snapshot *sample(void)
{
	const struct tgp_snapshot *snapshot = NULL;

	ck_assert_int_eq(tgp_reader_sample(reader, &snapshot), 0);
	return snapshot;
}

static void add_names(int count)
{
	struct tgp_counter *counter = NULL;
	char name[32];

	for (int i = 0; i < count; i++) {
		snprintf(name, sizeof(name), "n%d", i);
		tgp_counter_register(name, TGP_UNIT_NONE, NULL, &counter);
		tgp_counter_add(counter, 1);
	}
}

static void grow_between_pauses(void)
{
	PERF_COUNTER_SCOPE("main");
	add_names(1);
	pause_for_test();
	add_names(20000);
	pause_for_test();
	PERF_COUNTER_INC("last");
}

START_TEST(reader_follows_growth_and_outlives_the_writer)
{
	attach_to(grow_between_pauses);
	ck_assert_uint_eq(sample()->entry_count, 2);
	ck_assert_int_eq(sample()->state, TGP_STATE_RUNNING);
	resume_until_next_pause();
	ck_assert_uint_eq(sample()->entry_count, 20001);
	ck_assert_uint_eq(tgp_reader_find(reader, "n0")->counter, 2);
	ck_assert_uint_eq(tgp_reader_find(reader, "main")->times.open, 1);
	ck_assert_int_eq(child_finish(&writer), 0);
	ck_assert_int_eq(sample()->state, TGP_STATE_EXITED);
	ck_assert_uint_eq(tgp_reader_find(reader, "last")->counter, 1);
	ck_assert_uint_eq(tgp_reader_find(reader, "main")->times.open, 0);
	tgp_reader_close(reader);
}
END_TEST

static void leave_a_child_behind(void)
{
	PERF_COUNTER_SCOPE("hung");
	if (fork() == 0) {
		/* The child says so, since it holds the parent's lock until fork() returns. */
		pause_for_test();
		_exit(0);
	}
	pause();
}

START_TEST(killed_writer_is_dead_although_its_child_lives)
{
	attach_to(leave_a_child_behind);
	kill(writer.pid, SIGKILL);
	ck_assert_int_eq(waitpid(writer.pid, NULL, 0), writer.pid);
	ck_assert_int_eq(sample()->state, TGP_STATE_KILLED);

	uint64_t total_ns = tgp_reader_find(reader, "hung")->times.total_ns;

	spend_ms(2);
	sample();
	ck_assert_uint_gt(total_ns, 0);
	ck_assert_uint_eq(tgp_reader_find(reader, "hung")->times.total_ns, total_ns);
}
END_TEST

static void close_everything_between_pauses(void)
{
	PERF_COUNTER_SCOPE("shared");
	add_names(1);
	pause_for_test();
	close_all_but_streams();
	add_names(5000);
	PERF_COUNTER_SCOPE("private");
	pause_for_test();
	_exit(0);
}

START_TEST(writer_that_cannot_grow_stays_alive_and_says_what_is_missing)
{
	attach_to(close_everything_between_pauses);
	resume_until_next_pause();

	const struct tgp_snapshot *snapshot = sample();

	ck_assert_int_eq(snapshot->state, TGP_STATE_RUNNING);
	ck_assert_uint_eq(tgp_reader_find(reader, "n0")->counter, 2);
	ck_assert_uint_eq(snapshot->loss_count, 1);
	ck_assert_str_eq(snapshot->losses[0]->name, "unshared_records");
	ck_assert_int_eq(tgp_reader_attach(writer.pid, &reader), -EBADF);
	child_finish(&writer);
}
END_TEST

#define RACED_SAMPLES 3000

static bool stop;

static void nest(unsigned int depth)
{
	PERF_COUNTER_SCOPE("nested");
	if (depth)
		nest(depth - 1);
}

static void *write_until_stopped(void *rounds)
{
	static const char *const texts[] = { "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", "bbbbbbbbbbbb" };

	for (uint64_t *round = rounds; !__atomic_load_n(&stop, __ATOMIC_RELAXED); ++*round) {
		PERF_COUNTER_SCOPE("round");
		PERF_COUNTER_ADD("added", 5);
		PERF_STRING_SET("text", texts[*round % 2]);
		nest(*round % 40);
	}
	return NULL;
}

static void write_while_paused(void)
{
	uint64_t rounds[2] = { 0 };
	pthread_t threads[2];

	tgp_counter_register("added", TGP_UNIT_NONE, NULL, NULL);
	tgp_timer_register("round", NULL, NULL);
	tgp_timer_register("nested", NULL, NULL);
	PERF_STRING_SET("text", "bbbbbbbbbbbb");
	for (size_t i = 0; i < LENGTH(threads); i++)
		pthread_create(&threads[i], NULL, write_until_stopped, &rounds[i]);
	pause_for_test();
	__atomic_store_n(&stop, true, __ATOMIC_RELAXED);
	for (size_t i = 0; i < LENGTH(threads); i++)
		pthread_join(threads[i], NULL);
	PERF_COUNTER_ADD("expected", rounds[0] + rounds[1]);
}

static void assert_rises(struct tgp_entry *before, const struct tgp_entry *now)
{
	ck_assert(now->counter >= before->counter && now->counter % 5 == 0);
	ck_assert_uint_ge(now->times.count, before->times.count);
	ck_assert(now->times.total_ns >= before->times.total_ns);
	ck_assert(now->times.self_ns <= now->times.total_ns);
	ck_assert(now->times.max_ns <= now->times.total_ns);
	*before = *now;
}

START_TEST(racing_reader_sees_whole_and_rising_values)
{
	struct tgp_entry added = { 0 }, round = { 0 }, nested = { 0 };
	const uint64_t start_ns = monotonic_ns();

	attach_to(write_while_paused);
	for (int changes = 0; changes < RACED_SAMPLES;) {
		sample();

		uint64_t wall_ns = monotonic_ns() - start_ns;
		const char *text = tgp_reader_find(reader, "text")->string;

		ck_assert_msg((strspn(text, "a") == 32 && !text[32]) ||
				      strcmp(text, "bbbbbbbbbbbb") == 0,
			      "torn: %s", text);
		changes += tgp_reader_find(reader, "added")->counter != added.counter;
		assert_rises(&added, tgp_reader_find(reader, "added"));
		assert_rises(&round, tgp_reader_find(reader, "round"));
		assert_rises(&nested, tgp_reader_find(reader, "nested"));
		ck_assert_uint_le(round.times.open, 2);
		ck_assert_uint_le(round.times.total_ns, 2 * wall_ns + wall_ns / 100);
	}
	ck_assert_int_eq(child_finish(&writer), 0);
	sample();

	uint64_t expected = tgp_reader_find(reader, "expected")->counter;

	ck_assert_uint_eq(tgp_reader_find(reader, "added")->counter, 5 * expected);
	ck_assert_uint_eq(tgp_reader_find(reader, "round")->times.count, expected);
}
END_TEST

#define NEW_TIMERS 20000

static void keep_inventing_timers(void)
{
	PERF_COUNTER_SCOPE("main");
	pause_for_test();
	for (int i = 0; i < NEW_TIMERS; i++) {
		struct tgp_timer *timer = NULL;
		char name[32];

		snprintf(name, sizeof(name), "t%d", i);
		tgp_timer_register(name, NULL, &timer);

		uint64_t token = tgp_scope_begin(timer, name);

		nest(1);
		tgp_scope_end(token);
	}
}

START_TEST(nodes_that_are_newer_than_the_sample_are_no_corruption)
{
	attach_to(keep_inventing_timers);
	fclose(writer.in);
	while (sample()->state == TGP_STATE_RUNNING)
		continue;
	ck_assert_uint_eq(tgp_reader_find(reader, "nested")->times.count, UINT64_C(2) * NEW_TIMERS);
}
END_TEST

START_TEST(own_snapshot_may_race_writers_too)
{
	struct tgp_entry round = { 0 };
	uint64_t rounds = 0;
	pthread_t thread;

	tgp_timer_register("round", NULL, NULL);
	pthread_create(&thread, NULL, write_until_stopped, &rounds);
	while (round.times.count < 20000) {
		struct tgp_entry now = entry_now("round");

		ck_assert_uint_ge(now.times.count, round.times.count);
		round = now;
	}
	__atomic_store_n(&stop, true, __ATOMIC_RELAXED);
	pthread_join(thread, NULL);
	ck_assert_uint_eq(entry_now("round").times.count, rounds);
}
END_TEST

static void *pause_and_exit(void *first_thread)
{
	pthread_join(*(pthread_t *)first_thread, NULL);
	pause_for_test();
	_exit(0);
}

static void end_the_first_thread(void)
{
	static pthread_t first, other;

	add_names(1);
	first = pthread_self();
	pthread_create(&other, NULL, pause_and_exit, &first);
	pthread_exit(NULL);
}

START_TEST(process_is_found_after_its_first_thread_has_ended)
{
	attach_to(end_the_first_thread);
	ck_assert_uint_eq(sample()->entry_count, 1);
	child_finish(&writer);
}
END_TEST

START_TEST(zombie_has_ended)
{
	siginfo_t unused;

	attach_to(leave_a_child_behind);
	kill(writer.pid, SIGKILL);
	waitid(P_PID, (id_t)writer.pid, &unused, WEXITED | WNOWAIT);
	ck_assert_int_eq(tgp_reader_attach(writer.pid, &reader), -ESRCH);
}
END_TEST

START_TEST(reader_is_not_mistaken_for_what_it_reads)
{
	struct tgp_reader *second = NULL;

	attach_to(grow_between_pauses);
	ck_assert_int_eq(tgp_reader_attach(getpid(), &second), -ENODATA);
	ck_assert_ptr_null(second);
	child_finish(&writer);
}
END_TEST

/* Return: a writable mapping of the test's own region. */
static uint8_t *map_own_region(size_t *size)
{
	struct stat status = { 0 };
	int fd = own_region_descriptor();

	ck_assert_int_eq(fstat(fd, &status), 0);
	ck_assert_int_eq(status.st_mode & 0777, 0600);
	ck_assert_int_eq(ftruncate(fd, 0), -1);
	*size = (size_t)status.st_size;
	return mmap(NULL, *size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
}

static void fill_with_every_record(void)
{
	tgp_counter_register("n0", TGP_UNIT_BYTES, "Described", NULL);
	add_names(3);
	PERF_STRING_SET("text", "value");
	PERF_COUNTER_SCOPE_LABEL("labelled", "label");
	nest(10);
	tgp_startup_done();
}

/* Walks all of it, so that a sanitizer sees any pointer that is wrong. */
static size_t text_size(const struct tgp_snapshot *snapshot)
{
	size_t size = 0;

	for (size_t i = 0; i < snapshot->entry_count; i++)
		size += strlen(snapshot->entries[i]->name) + strlen(snapshot->entries[i]->string) +
			strlen(snapshot->entries[i]->description);
	for (size_t i = 0; i < snapshot->node_count; i++)
		size += strlen(snapshot->nodes[i]->timer->name);
	return size;
}

START_TEST(corrupt_region_is_an_error_and_no_crash)
{
	const struct tgp_snapshot *snapshot;
	size_t size, refused = 0;
	unsigned int seed = 1;

	PERF_COUNTER_SCOPE("open");
	fill_with_every_record();

	uint8_t *region = map_own_region(&size);

	ck_assert_int_eq(tgp_reader_attach(getpid(), &reader), 0);
	for (int round = 0; round < 20000; round++) {
		size_t at = (size_t)rand_r(&seed) % size;

		/* Most of a region is zero, and the fields that matter sit beside other bytes. */
		while (!region[at])
			at = (at + 1) % size;
		at = (at + (size_t)rand_r(&seed) % 24) % size;

		uint8_t original = region[at];

		region[at] = (uint8_t)rand_r(&seed);

		int rc = tgp_reader_sample(reader, &snapshot);

		if (rc == 0 ? text_size(snapshot) > size : rc != -EBADMSG)
			ck_abort_msg("byte %zu gave %d", at, rc);
		refused += rc != 0;
		region[at] = original;
	}
	ck_assert_uint_gt(refused, 100);
}
END_TEST

START_TEST(newer_format_is_named_as_such)
{
	size_t size;

	add_names(1);
	((uint32_t *)(void *)map_own_region(&size))[2] += 1;
	ck_assert_int_eq(tgp_reader_attach(getpid(), &reader), -EPROTONOSUPPORT);
	assert_contains(tgp_reader_error(), "newer");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, reader_follows_growth_and_outlives_the_writer);
	tcase_add_test(tests, killed_writer_is_dead_although_its_child_lives);
	tcase_add_test(tests, writer_that_cannot_grow_stays_alive_and_says_what_is_missing);
	tcase_add_test(tests, racing_reader_sees_whole_and_rising_values);
	tcase_add_test(tests, nodes_that_are_newer_than_the_sample_are_no_corruption);
	tcase_add_test(tests, own_snapshot_may_race_writers_too);
	/* ThreadSanitizer's runtime cannot join the first thread. */
	if (!UNDER_TSAN)
		tcase_add_test(tests, process_is_found_after_its_first_thread_has_ended);
	tcase_add_test(tests, zombie_has_ended);
	tcase_add_test(tests, reader_is_not_mistaken_for_what_it_reads);
	tcase_add_test(tests, corrupt_region_is_an_error_and_no_crash);
	tcase_add_test(tests, newer_format_is_named_as_such);
}
