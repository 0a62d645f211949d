/* A change of configuration reads the loader's list, whose lock glibc leaves held in a child. */
#include "../support/harness.h"

#include <link.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <tagperf.h>
#include <unistd.h>

#define FORKS 200

static atomic_bool stops;

static void *look_at_the_configuration(void *unused)
{
	while (!stops)
		tgp_log_rotate();
	return unused;
}

static int stop_at_first(struct dl_phdr_info *object, size_t size, void *unused)
{
	(void)object, (void)size, (void)unused;
	return 1;
}

START_TEST(child_can_use_the_loader_while_its_parent_configures)
{
	pthread_t thread;

	ck_assert_int_eq(pthread_create(&thread, NULL, look_at_the_configuration, NULL), 0);
	for (int i = 0; i < FORKS; i++) {
		pid_t child = fork();
		int status;

		if (child == 0) {
			signal(SIGALRM, SIG_DFL);
			alarm(10);
			dl_iterate_phdr(stop_at_first, NULL);
			/* Not _exit(), at which TSan would wait a second for the other thread. */
			raise(SIGKILL);
		}
		ck_assert_int_eq(waitpid(child, &status, 0), child);
		ck_assert_int_eq(WTERMSIG(status), SIGKILL);
	}
	stops = true;
	pthread_join(thread, NULL);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, child_can_use_the_loader_while_its_parent_configures);
}
