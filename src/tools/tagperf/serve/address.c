#include "tools/tagperf/serve/address.h"

#include "tools/common/usage.h"
#include <arpa/inet.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static bool parse_host(char *host, in_port_t port, union address *out)
{
	size_t length = strlen(host);

	if (length && host[0] == '[' && host[length - 1] == ']') {
		host[length - 1] = '\0';
		out->v6 = (struct sockaddr_in6){ .sin6_family = AF_INET6, .sin6_port = port };
		return inet_pton(AF_INET6, host + 1, &out->v6.sin6_addr) == 1;
	}
	out->v4 = (struct sockaddr_in){ .sin_family = AF_INET, .sin_port = port };
	return inet_pton(AF_INET, strcasecmp(host, "localhost") == 0 ? "127.0.0.1" : host,
			 &out->v4.sin_addr) == 1;
}

bool address_parse(const char *text, bool needs_port, union address *out)
{
	struct address_text host;

	if (snprintf(host.text, sizeof(host.text), "%s", text) >= (int)sizeof(host.text))
		return false;

	char *colon = strrchr(host.text, ':');

	if (!colon || strchr(colon, ']'))
		return !needs_port && parse_host(host.text, 0, out);
	*colon = '\0';

	uint16_t port = (uint16_t)number_in(colon + 1, "", UINT16_MAX);

	return (port || strcmp(colon + 1, "0") == 0) && parse_host(host.text, htons(port), out);
}

struct address_text address_text(const union address *address)
{
	struct address_text shown;
	char host[INET6_ADDRSTRLEN];

	if (address->any.sa_family == AF_INET6)
		snprintf(shown.text, sizeof(shown.text), "[%s]:%u",
			 inet_ntop(AF_INET6, &address->v6.sin6_addr, host, sizeof(host)),
			 ntohs(address->v6.sin6_port));
	else
		snprintf(shown.text, sizeof(shown.text), "%s:%u",
			 inet_ntop(AF_INET, &address->v4.sin_addr, host, sizeof(host)),
			 ntohs(address->v4.sin_port));
	return shown;
}

bool address_is_loopback(const union address *address)
{
	const struct in6_addr *v6 = &address->v6.sin6_addr;

	if (address->any.sa_family == AF_INET)
		return ntohl(address->v4.sin_addr.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
	return IN6_IS_ADDR_LOOPBACK(v6) ||
	       (IN6_IS_ADDR_V4MAPPED(v6) && v6->s6_addr[12] == IN_LOOPBACKNET);
}

int address_listen(union address *address)
{
	int fd = socket(address->any.sa_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
	socklen_t size = sizeof(*address);

	if (fd < 0)
		return -errno;
	/* So that a restart need not wait for old connections to time out. */
	if (setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){ 1 }, sizeof(int)) == 0 &&
	    bind(fd, &address->any, size) == 0 && listen(fd, SOMAXCONN) == 0 &&
	    getsockname(fd, &address->any, &size) == 0)
		return fd;

	int rc = -errno;

	close(fd);
	return rc;
}
