/* What the server refuses or lets go of, so that its memory stays bounded. */
#include "fleet.h"

#include "../profiler/sample.h"
#include "tools/tagperf/serve/clients.h"
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define MIB ((size_t)1 << 20)

/* No client can keep the server at a request, so this one goes without a server. */
START_TEST(only_a_scrape_joins_96_waiting_requests)
{
	struct clients clients = { .lock = PTHREAD_MUTEX_INITIALIZER };
	struct client *late = clients_join(&clients, -1), *waiting = NULL;

	for (int i = 0; i < 96; i++) {
		waiting = clients_join(&clients, -1);
		ck_assert(clients_start_serving(&clients, waiting, false));
	}
	ck_assert(!clients_start_serving(&clients, late, false));
	ck_assert(clients_start_serving(&clients, late, true));
	clients_hold(&clients, late, 0);
	clients_hold(&clients, waiting, 0);
	ck_assert(clients_start_serving(&clients, late, false));
}
END_TEST

static void save_main(const char *name, size_t calls)
{
	sample_process(100, calls);

	uint32_t node = sample_node(ROOT, sample_site(name), calls, calls);

	for (size_t i = 0; i < calls; i++)
		sample_call(node, i, 1);
	sample_sum();
	sample_save("saved");
	sample_clear();
}

/* Return: a socket on which all of the answer but its @status is left waiting. */
static int ask_without_reading(int port, const char *query, int *status)
{
	const char *request = format_text("GET /api/v1/%s HTTP/1.0\r\n\r\n", query);
	char head[sizeof("HTTP/1.1 200")] = "";
	int fd = connect_to(port);

	ck_assert_int_eq(send(fd, request, strlen(request), MSG_NOSIGNAL), strlen(request));
	ck_assert_int_eq(recv(fd, head, sizeof(head) - 1, MSG_WAITALL), sizeof(head) - 1);
	*status = (int)strtol(strchr(head, ' '), NULL, 10);
	return fd;
}

/* One answer passes the limit, so that a slow machine cannot let an earlier one time out. */
START_TEST(answer_not_taken_holds_up_documents_but_not_scrapes)
{
	char *name = calloc(MIB + 1, 1);
	uint32_t node = ROOT;
	int status;

	sample_process(100, 280);

	uint32_t site = sample_site(memset(name, 'a', MIB));

	for (int i = 0; i < 280; i++)
		node = sample_node(node, site, 1, 1);
	sample_sum();
	sample_save("saved");
	sample_clear();
	free(name);

	struct server server = start_server("--no-fold", "saved");
	int fd = ask_without_reading(server.port, "subtree?profile=1", &status);

	ck_assert_int_eq(status, 200);
	assert_matches(http_get(server.port, "/api/v1/profiles"), "^HTTP/1.1 503 ");
	assert_contains(http_get(server.port, "/metrics"), " 200 OK");
	close(fd);
	while (!strstr(http_get(server.port, "/api/v1/profiles"), " 200 OK"))
		spend_ms(10);
	ck_assert_int_eq(stop_child(&server.child, SIGTERM), 0);
}
END_TEST

START_TEST(large_samples_expire_down_to_two)
{
	const char *queries[3];

	save_main("main", 180 * MIB / sizeof(struct tgpi_trace_call));
	ck_assert_int_eq(link("saved", "second") | link("saved", "third"), 0);

	struct server server = start_server("saved", "second", "third");

	for (size_t i = 0; i < LENGTH(queries); i++) {
		const char *header = strstr(
			http_get(server.port, format_text("/api/v1/tree?profile=%zu", i + 1)),
			"Tagperf-Sample: ");

		ck_assert_ptr_nonnull(header);
		queries[i] = format_text("/api/v1/tree?sample=%lld",
					 strtoll(strchr(header, ' '), NULL, 10));
	}
	assert_contains(http_get(server.port, queries[0]), " 410 ");
	assert_contains(http_get(server.port, queries[1]), " 200 OK");
	assert_contains(http_get(server.port, queries[2]), " 200 OK");
	ck_assert_int_eq(stop_child(&server.child, SIGTERM), 0);
}
END_TEST

/* ThreadSanitizer would take several times the gigabyte that the large ones need. */
static bool may_take_much_memory(void)
{
#ifdef __SANITIZE_THREAD__
	return false;
#else
	return getenv("TAGPERF_TEST_ALL");
#endif
}

void add_tests(TCase *tests)
{
	tcase_add_test(tests, only_a_scrape_joins_96_waiting_requests);
	if (may_take_much_memory()) {
		tcase_add_test(tests, answer_not_taken_holds_up_documents_but_not_scrapes);
		tcase_add_test(tests, large_samples_expire_down_to_two);
	} else {
		puts("Skipping the limits on memory: scripts/check --all runs them.");
	}
}
