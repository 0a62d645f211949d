/* Outputs to the host's functions, and logging from inside the library's locks. */
#include "../log/helpers.h"
#include <dlfcn.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <time.h>

static void keep(const struct tgp_log_record *record, void *context)
{
	char **seen = context;

	ck_assert_uint_eq(record->size, sizeof(*record));
	ck_assert_uint_eq(strlen(record->message), record->message_length);
	ck_assert_uint_eq(strlen(record->formatted), record->formatted_length);
	*seen = format_text("%s%d|%s|%s|%s;", *seen, record->level, record->tags, record->message,
			    record->formatted);
}

static void keep_record(const struct tgp_log_record *record, void *context)
{
	*(struct tgp_log_record *)context = *record;
}

START_TEST(callback_gets_the_message_and_the_line)
{
	char *seen = format_text("%s", "");

	ck_assert_int_eq(tgp_log_callback_register("c", keep, &seen), 0);
	configure("gc*:callback=c:level");
	tgp_info("gc+heap", "freed %d", 3);
	ck_assert_str_eq(seen, "30|gc,heap|freed 3|[info] freed 3;");
}
END_TEST

START_TEST(callback_learns_where_and_when)
{
	struct tgp_log_record record = { 0 };
	time_t before = time(NULL);

	ck_assert_int_eq(tgp_log_callback_register("c", keep_record, &record), 0);
	configure("gc:callback=c");
	tgp_info("gc", "x");
	ck_assert_int_eq(record.line, __LINE__ - 1);
	ck_assert_str_eq(record.file, __FILE__);
	ck_assert_int_eq(record.tid, gettid());
	ck_assert_int_ge((time_t)(record.unix_ns / 1000000000), before);
}
END_TEST

START_TEST(lines_without_a_function_are_counted)
{
	char *seen = format_text("%s", "");

	configure("gc:callback=late");
	tgp_info("gc", "early");
	ck_assert_int_eq(tgp_log_callback_register("late", keep, &seen), 0);
	ck_assert_int_eq(tgp_log_callback_register("late", keep, &seen), -EEXIST);
	tgp_info("gc", "x");
	ck_assert_int_eq(tgp_log_callback_unregister("late"), 0);
	ck_assert_int_eq(tgp_log_callback_unregister("late"), -ENOENT);
	tgp_info("gc", "gone");
	ck_assert_str_eq(seen, "30|gc|x|x;");
	ck_assert_uint_eq(lost_lines(), 2);
	ck_assert_int_eq(tgp_log_callback_register("a b", keep, &seen), -EINVAL);
}
END_TEST

static void log_again(const struct tgp_log_record *record, void *context)
{
	(void)context;
	tgp_info("gc", "inside %s", record->message);
	ck_assert_int_eq(tgp_log_callback_unregister("c"), -EDEADLK);
	ck_assert_int_eq(tgp_log_configure("disable"), -EDEADLK);
}

START_TEST(callback_may_log_to_other_outputs)
{
	ck_assert_int_eq(tgp_log_callback_register("c", log_again, NULL), 0);
	configure("gc:f:none");
	configure("gc:callback=c");
	tgp_info("gc", "x");
	assert_file("f", "x\ninside x\n");
	ck_assert_uint_eq(lost_lines(), 1);
}
END_TEST

static sem_t call_began, call_may_end;
static bool call_ended;

static void linger(const struct tgp_log_record *record, void *context)
{
	(void)record;
	(void)context;
	sem_post(&call_began);
	sem_wait(&call_may_end);
	call_ended = true;
}

static void *log_once(void *unused)
{
	tgp_info("gc", "x");
	return unused;
}

static pthread_t start_lingering_call(void)
{
	pthread_t thread;

	sem_init(&call_began, 0, 0);
	sem_init(&call_may_end, 0, 0);
	ck_assert_int_eq(tgp_log_callback_register("c", linger, NULL), 0);
	configure("gc:callback=c");
	ck_assert_int_eq(pthread_create(&thread, NULL, log_once, NULL), 0);
	sem_wait(&call_began);
	return thread;
}

static void *unregister(void *result)
{
	*(int *)result = tgp_log_callback_unregister("c");
	if (*(int *)result == -ENOENT)
		sem_post(&call_may_end);
	else
		ck_assert(call_ended);
	return NULL;
}

/* The call goes on until one of two threads finds that the other has begun to unregister. */
START_TEST(unregistering_waits_for_a_call_under_way)
{
	pthread_t logger = start_lingering_call(), other;
	int results[2];

	ck_assert_int_eq(pthread_create(&other, NULL, unregister, &results[0]), 0);
	unregister(&results[1]);
	pthread_join(other, NULL);
	pthread_join(logger, NULL);
	ck_assert_int_eq(results[0] + results[1], -ENOENT);
}
END_TEST

static bool interrupt_next_lock;

/* The library finds this before the C library's, so the signal arrives inside its lock. */
int pthread_mutex_unlock(pthread_mutex_t *mutex)
{
	int (*real)(pthread_mutex_t *) = dlsym(RTLD_NEXT, "pthread_mutex_unlock");

	if (__atomic_exchange_n(&interrupt_next_lock, false, __ATOMIC_RELAXED))
		ck_assert_int_eq(raise(SIGUSR1), 0);
	return real(mutex);
}

static void log_from_handler(int signal_number)
{
	(void)signal_number;
	log_once(NULL);
}

START_TEST(handler_inside_the_librarys_lock_does_not_wait_for_an_output)
{
	pthread_t logger = start_lingering_call();

	sigaction(SIGUSR1, &(struct sigaction){ .sa_handler = log_from_handler }, NULL);
	__atomic_store_n(&interrupt_next_lock, true, __ATOMIC_RELAXED);
	tagset("never+seen");
	sem_post(&call_may_end);
	pthread_join(logger, NULL);
	ck_assert_uint_eq(lost_lines(), 1);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, callback_gets_the_message_and_the_line);
	tcase_add_test(tests, callback_learns_where_and_when);
	tcase_add_test(tests, lines_without_a_function_are_counted);
	tcase_add_test(tests, callback_may_log_to_other_outputs);
	tcase_add_test(tests, unregistering_waits_for_a_call_under_way);
	tcase_add_test(tests, handler_inside_the_librarys_lock_does_not_wait_for_an_output);
}
