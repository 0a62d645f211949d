/* Where a server listens. No name is ever looked up. */
#ifndef TAGPERF_SERVE_ADDRESS_H
#define TAGPERF_SERVE_ADDRESS_H

#include <netinet/in.h>
#include <stdbool.h>

union address {
	struct sockaddr any;
	struct sockaddr_in v4;
	struct sockaddr_in6 v6;
};

struct address_text {
	char text[INET6_ADDRSTRLEN + sizeof("[]:65535")];
};

/* "127.0.0.1:80", "[::1]:80" or "localhost:80". Return: false if @text is none of these. */
bool address_parse(const char *text, bool needs_port, union address *out);

struct address_text address_text(const union address *address);
bool address_is_loopback(const union address *address);

/* A port of 0 is replaced by the one that was picked. Return: the socket, or -errno. */
int address_listen(union address *address);

#endif
