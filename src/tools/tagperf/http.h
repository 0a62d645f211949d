/* An HTTP server that only lets clients read. It knows nothing of what it serves. */
#ifndef TAGPERF_HTTP_H
#define TAGPERF_HTTP_H

#include "tools/tagperf/address.h"
#include <stdio.h>

struct http_route {
	const char *path;
	const char *content_type;
	/* Print the body. One runs at a time. Return: 0, or -errno for status 500. */
	int (*print)(FILE *body, void *context);
};

struct http_site {
	const struct http_route *routes; /* the first is the one whose URL is printed */
	size_t route_count;
	void *context;
};

/*
 * Print the URL on stdout, and serve until SIGTERM or SIGINT. Both stay blocked afterwards.
 * Return: false on failure, which has been reported.
 */
bool http_serve(union address address, const struct http_site *site);

#endif
