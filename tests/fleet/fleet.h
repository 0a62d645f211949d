/* Processes to export, and a client for the servers that the tests start on loopback. */
#ifndef TESTS_FLEET_H
#define TESTS_FLEET_H

#include "../support/own_counters.h"
#include "../support/shorthands.h"

#define counterstat(...) run(build_path("counterstat"), __VA_ARGS__)
#define AWKWARD_TEXT "a\"b\\c\n\033[2J\xff\xc3\xa9,d"

/* @body runs in a child, which then pauses. */
struct child start_target(void (*body)(void));

void publish_every_kind(void);

/* Each of the words that mean something in a metric's name, joined in every way. */
size_t awkward_name_count(void);

/* Return: one process for each kind and unit, all with those names, as a list of pids. */
const char *start_awkward_targets(void);
void finish_awkward_targets(void);

struct server {
	struct child child;
	int port;
};

#define start_server(...) \
	start_server_argv((const char *[]){ build_path("tagperf"), "serve", "--listen", \
					    "127.0.0.1:0", __VA_ARGS__, NULL })
struct server start_server_argv(const char *const *argv);

/* Return: the exit status. */
int stop_child(struct child *child, int signal);

/* Return: the socket, or -1. */
int connect_to(int port);

/* Return: the whole response, head and body; "" if there was none. It lasts until the next. */
const char *exchange(int port, const char *request);
const char *http_get(int port, const char *path);

#endif
