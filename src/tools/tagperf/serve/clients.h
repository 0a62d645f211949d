/* The open connections. Those that only wait or dawdle make room for new ones. */
#ifndef TAGPERF_SERVE_CLIENTS_H
#define TAGPERF_SERVE_CLIENTS_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MAX_CLIENTS 128u

/* One that has been told to go still takes a moment to do so. */
#define MAX_CONNECTIONS (2 * MAX_CLIENTS)

struct client {
	bool is_open;
	bool is_dismissed;
	bool is_being_served;
	int fd;
	uint64_t turn;	   /* when it came, or was last answered */
	size_t held_bytes; /* of an answer that it has not taken yet */
};

/* Set up the lock, and zero the rest. Any thread may call the functions. */
struct clients {
	pthread_mutex_t lock;
	uint64_t turns;
	struct client all[MAX_CONNECTIONS];
};

/* Return: NULL if there is no room. @fd must stay open until clients_leave(). */
struct client *clients_join(struct clients *clients, int fd);
void clients_leave(struct clients *clients, struct client *client);

/* Return: false if there is too much to do already, which never holds up what @is_urgent. */
bool clients_start_serving(struct clients *clients, struct client *client, bool is_urgent);

/* Whether the answers that have not been taken yet leave room for another. */
bool clients_have_memory(struct clients *clients);

/* @client is no longer being served, and has an answer of @bytes left to take. */
void clients_hold(struct clients *clients, struct client *client, size_t bytes);

#endif
