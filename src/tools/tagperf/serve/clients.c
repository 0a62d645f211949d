#include "tools/tagperf/serve/clients.h"

#include <sys/socket.h>

/* Fewer than MAX_CLIENTS, so that there is always one to dismiss. */
#define MAX_BEING_SERVED 96u
#define MAX_HELD_BYTES ((size_t)256 << 20)

static void dismiss_one_if_full(struct clients *clients)
{
	struct client *oldest = NULL;
	size_t count = 0;

	for (struct client *one = clients->all; one < clients->all + MAX_CONNECTIONS; one++) {
		if (!one->is_open || one->is_dismissed)
			continue;
		count++;
		if (!one->is_being_served && (!oldest || one->turn < oldest->turn))
			oldest = one;
	}
	if (count >= MAX_CLIENTS && oldest) {
		oldest->is_dismissed = true;
		shutdown(oldest->fd, SHUT_RDWR);
	}
}

struct client *clients_join(struct clients *clients, int fd)
{
	struct client *client = NULL;

	pthread_mutex_lock(&clients->lock);
	dismiss_one_if_full(clients);
	for (size_t i = 0; !client && i < MAX_CONNECTIONS; i++)
		if (!clients->all[i].is_open)
			client = &clients->all[i];
	if (client)
		*client = (struct client){ .is_open = true, .fd = fd, .turn = ++clients->turns };
	pthread_mutex_unlock(&clients->lock);
	return client;
}

void clients_leave(struct clients *clients, struct client *client)
{
	pthread_mutex_lock(&clients->lock);
	*client = (struct client){ 0 };
	pthread_mutex_unlock(&clients->lock);
}

bool clients_start_serving(struct clients *clients, struct client *client, bool is_urgent)
{
	size_t being_served = 0;

	pthread_mutex_lock(&clients->lock);
	for (size_t i = 0; i < MAX_CONNECTIONS; i++)
		being_served += clients->all[i].is_being_served;

	bool may_start = is_urgent || being_served < MAX_BEING_SERVED;

	client->is_being_served = may_start;
	pthread_mutex_unlock(&clients->lock);
	return may_start;
}

bool clients_have_memory(struct clients *clients)
{
	size_t held_bytes = 0;

	pthread_mutex_lock(&clients->lock);
	for (size_t i = 0; i < MAX_CONNECTIONS; i++)
		held_bytes += clients->all[i].held_bytes;
	pthread_mutex_unlock(&clients->lock);
	return held_bytes < MAX_HELD_BYTES;
}

void clients_hold(struct clients *clients, struct client *client, size_t bytes)
{
	pthread_mutex_lock(&clients->lock);
	client->is_being_served = false;
	client->held_bytes = bytes;
	client->turn = ++clients->turns;
	pthread_mutex_unlock(&clients->lock);
}
