#include "tools/tagperf/http.h"

#include "tools/common/usage.h"
#include <errno.h>
#include <microhttpd.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#define MAX_CONNECTIONS 32u
#define MAX_IDLE_SECONDS 10u
#define MAX_REQUEST_BYTES ((size_t)32 * 1024)

struct server {
	const struct http_site *site;
	bool is_loopback;
};

/* Takes @response, which may be NULL. */
static enum MHD_Result send_response(struct MHD_Connection *connection, unsigned int status,
				     const char *content_type, struct MHD_Response *response)
{
	const char *const headers[][2] = {
		{ MHD_HTTP_HEADER_CONTENT_TYPE, content_type },
		{ MHD_HTTP_HEADER_ALLOW, "GET, HEAD" },
		{ MHD_HTTP_HEADER_CACHE_CONTROL, "no-store" },
		{ "X-Content-Type-Options", "nosniff" },
	};
	enum MHD_Result result = MHD_YES;

	if (!response)
		return MHD_NO;
	for (size_t i = 0; result == MHD_YES && i < TGPI_LENGTH(headers); i++)
		result = MHD_add_response_header(response, headers[i][0], headers[i][1]);
	if (result == MHD_YES)
		result = MHD_queue_response(connection, status, response);
	MHD_destroy_response(response);
	return result;
}

static enum MHD_Result refuse(struct MHD_Connection *connection, unsigned int status,
			      const char *reason)
{
	char line[128];

	snprintf(line, sizeof(line), "%s\n", reason);
	return send_response(
		connection, status, "text/plain; charset=utf-8",
		MHD_create_response_from_buffer(strlen(line), line, MHD_RESPMEM_MUST_COPY));
}

static enum MHD_Result follow_route(struct MHD_Connection *connection,
				    const struct http_route *route, void *context)
{
	char *bytes = NULL;
	size_t size = 0;
	FILE *body = open_memstream(&bytes, &size);
	int rc = body ? route->print(body, context) : -ENOMEM;
	struct MHD_Response *response = NULL;

	if (body && (ferror(body) | fclose(body)) && rc == 0)
		rc = -ENOMEM;
	if (rc == 0)
		response = MHD_create_response_from_buffer(size, bytes, MHD_RESPMEM_MUST_FREE);
	if (response)
		return send_response(connection, MHD_HTTP_OK, route->content_type, response);
	free(bytes);
	return refuse(connection, MHD_HTTP_INTERNAL_SERVER_ERROR, strerror(rc ? -rc : ENOMEM));
}

static const char *header_of(struct MHD_Connection *connection, const char *name)
{
	return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

/*
 * A web page can point a name of its own at loopback, and so read from us through the browser.
 * That name is then in the Host header, which browsers always send. A tunnel may change the port.
 */
static bool has_foreign_host(struct MHD_Connection *connection)
{
	const char *host = header_of(connection, MHD_HTTP_HEADER_HOST);
	union address address;

	return host && !(address_parse(host, false, &address) && address_is_loopback(&address));
}

static bool has_body(struct MHD_Connection *connection)
{
	const char *length = header_of(connection, MHD_HTTP_HEADER_CONTENT_LENGTH);

	return (length && strcmp(length, "0") != 0) ||
	       header_of(connection, MHD_HTTP_HEADER_TRANSFER_ENCODING);
}

/* An answer at the first call means that no body is read, and that the connection is closed. */
static enum MHD_Result answer(void *context, struct MHD_Connection *connection, const char *path,
			      const char *method, const char *version, const char *upload,
			      size_t *upload_size, // NOLINT(readability-non-const-parameter)
			      void **request)
{
	const struct server *server = context;
	const struct http_site *site = server->site;

	(void)version, (void)upload, (void)upload_size, (void)request;
	if (server->is_loopback && has_foreign_host(connection))
		return refuse(connection, MHD_HTTP_FORBIDDEN,
			      "The Host header must be localhost or a loopback address.");
	if (strcmp(method, MHD_HTTP_METHOD_GET) != 0 && strcmp(method, MHD_HTTP_METHOD_HEAD) != 0)
		return refuse(connection, MHD_HTTP_METHOD_NOT_ALLOWED, "Use GET or HEAD.");
	if (has_body(connection))
		return refuse(connection, MHD_HTTP_BAD_REQUEST, "A request must have no body.");
	for (size_t i = 0; i < site->route_count; i++)
		if (strcmp(path, site->routes[i].path) == 0)
			return follow_route(connection, &site->routes[i], site->context);
	return refuse(connection, MHD_HTTP_NOT_FOUND, "There is no such page.");
}

/* The daemon owns @fd. Without its wake-up channel, it could not be stopped while it is full. */
static struct MHD_Daemon *start_daemon(int fd, struct server *server)
{
	return MHD_start_daemon(MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL, answer,
				server, MHD_OPTION_LISTEN_SOCKET, fd, MHD_OPTION_CONNECTION_LIMIT,
				MAX_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT, MAX_IDLE_SECONDS,
				MHD_OPTION_CONNECTION_MEMORY_LIMIT, MAX_REQUEST_BYTES,
				MHD_OPTION_END);
}

/* Before the daemon's thread starts, so that it inherits the mask. */
static sigset_t block_stop_signals(void)
{
	sigset_t signals;

	sigemptyset(&signals);
	sigaddset(&signals, SIGTERM);
	sigaddset(&signals, SIGINT);
	pthread_sigmask(SIG_BLOCK, &signals, NULL);
	return signals;
}

bool http_serve(union address address, const struct http_site *site)
{
	struct server server = { site, address_is_loopback(&address) };
	sigset_t stop_signals = block_stop_signals();
	int fd = address_listen(&address);

	if (fd < 0) {
		complain(address_text(&address).text, "cannot listen: %s", strerror(-fd));
		return false;
	}
	/* Whoever wanted only the URL may have closed our output. */
	signal(SIGPIPE, SIG_IGN);

	struct MHD_Daemon *daemon = start_daemon(fd, &server);

	if (!daemon) {
		complain(NULL, "cannot start the server: %m");
		return false;
	}
	printf("http://%s%s\n", address_text(&address).text, site->routes[0].path);
	fflush(stdout);
	sigwait(&stop_signals, &(int){ 0 });
	MHD_stop_daemon(daemon);
	return true;
}
