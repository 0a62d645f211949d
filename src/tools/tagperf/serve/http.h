/* An HTTP server that only lets clients read. It knows nothing of what it serves. */
#ifndef TAGPERF_SERVE_HTTP_H
#define TAGPERF_SERVE_HTTP_H

#include "tools/tagperf/serve/address.h"
#include "tools/tagperf/serve/hosts.h"
#include "tools/tagperf/serve/request.h"
#include <pthread.h>

enum http_use {
	HTTP_PAGE,   /* another site may link to it */
	HTTP_DATA,   /* it takes parameters, and only our own page may ask for it */
	HTTP_SCRAPE, /* it is answered however busy we are */
};

struct http_route {
	const char *path;
	const char *content_type;
	enum http_use use;
	/* Print the body, or refuse. Each connection calls this on a thread of its own. */
	void (*answer)(struct request *request, void *context);
	pthread_mutex_t *lock; /* held meanwhile */
	void *context;
};

struct http_site {
	const struct http_route *routes; /* the first is the one whose URL is printed */
	size_t route_count;
	struct hosts hosts;
};

/*
 * Print the URL on stdout, and serve until SIGTERM or SIGINT. Both stay blocked afterwards.
 * Return: false on failure, which has been reported.
 */
bool http_serve(union address address, const struct http_site *site);

#endif
