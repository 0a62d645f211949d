#include "tools/tagperf/serve/http.h"

#include "base/memory_stream.h"
#include "documents/json.h"
#include "tools/common/usage.h"
#include "tools/tagperf/serve/clients.h"
#include <errno.h>
#include <inttypes.h>
#include <microhttpd.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#define MAX_IDLE_SECONDS 10u
#define MAX_REQUEST_BYTES ((size_t)32 * 1024)

struct server {
	const struct http_site *site;
	struct clients clients;
};

struct body {
	const char *content_type;
	char *bytes;
	size_t size;
};

static enum MHD_Result add_headers(struct MHD_Response *response, const char *content_type,
				   uint64_t sample)
{
	char number[24];
	const char *const headers[][2] = {
		{ MHD_HTTP_HEADER_CONTENT_TYPE, content_type },
		{ MHD_HTTP_HEADER_ALLOW, "GET, HEAD" },
		{ MHD_HTTP_HEADER_CACHE_CONTROL, "no-store" },
		{ "X-Content-Type-Options", "nosniff" },
		/* The rest of the policy is in the page, but this part counts only in a header. */
		{ "Content-Security-Policy", "frame-ancestors 'none'" },
		{ "Cross-Origin-Resource-Policy", "same-origin" },
		{ "Tagperf-Sample", sample ? number : NULL },
	};
	enum MHD_Result result = MHD_YES;

	snprintf(number, sizeof(number), "%" PRIu64, sample);
	for (size_t i = 0; result == MHD_YES && i < TGPI_LENGTH(headers); i++)
		if (headers[i][1])
			result = MHD_add_response_header(response, headers[i][0], headers[i][1]);
	return result;
}

static void replace_by_refusal(struct body *body, const char *refusal)
{
	free(body->bytes);
	body->content_type = "application/json";

	FILE *out = allocated(tgpi_memory_stream(&body->bytes, &body->size));

	fputs("{\"error\": ", out);
	tgpi_print_string(out, refusal);
	fputs("}\n", out);
	if (ferror(out) | fclose(out))
		allocated(NULL);
}

/* Takes the bytes of @body, and the refusal of @request. */
static enum MHD_Result respond(struct MHD_Connection *connection, struct request *request,
			       struct body body)
{
	unsigned int status = request->refusal ? request->status : MHD_HTTP_OK;

	if (request->refusal)
		replace_by_refusal(&body, request->refusal);
	free(request->refusal);

	struct MHD_Response *response = allocated(
		MHD_create_response_from_buffer(body.size, body.bytes, MHD_RESPMEM_MUST_FREE));
	enum MHD_Result result = add_headers(response, body.content_type, request->sample);

	if (result == MHD_YES)
		result = MHD_queue_response(connection, status, response);
	MHD_destroy_response(response);
	return result;
}

static const char *header_of(struct MHD_Connection *connection, const char *name)
{
	return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static bool has_body(struct MHD_Connection *connection)
{
	const char *length = header_of(connection, MHD_HTTP_HEADER_CONTENT_LENGTH);

	return (length && strcmp(length, "0") != 0) ||
	       header_of(connection, MHD_HTTP_HEADER_TRANSFER_ENCODING);
}

/* A browser would keep the answer from that site, but we would have done the work. */
static bool is_from_another_site(struct MHD_Connection *connection)
{
	const char *site = header_of(connection, "Sec-Fetch-Site");

	return site && strcmp(site, "same-origin") != 0 && strcmp(site, "none") != 0;
}

static const struct http_route *find_route(const struct http_site *site, const char *path)
{
	for (size_t i = 0; i < site->route_count; i++)
		if (strcmp(path, site->routes[i].path) == 0)
			return &site->routes[i];
	return NULL;
}

/* @route may be NULL. */
static void screen(struct request *request, struct MHD_Connection *connection,
		   const struct hosts *hosts, const struct http_route *route, const char *method)
{
	if (!hosts_allow(hosts, header_of(connection, MHD_HTTP_HEADER_HOST),
			 route && route->use == HTTP_SCRAPE))
		request_refuse(request, STATUS_FORBIDDEN,
			       "The Host header must be localhost, %s address, or a name given to "
			       "--allow-host.",
			       hosts->is_loopback ? "a loopback" : "an IP");
	if (strcmp(method, MHD_HTTP_METHOD_GET) != 0 && strcmp(method, MHD_HTTP_METHOD_HEAD) != 0)
		request_refuse(request, STATUS_BAD_METHOD, "Use GET or HEAD.");
	if (has_body(connection))
		request_refuse(request, STATUS_BAD_REQUEST, "A request must have no body.");
	if (!route)
		request_refuse(request, STATUS_NOT_FOUND, "There is no such page.");
	else if (route->use == HTTP_DATA && is_from_another_site(connection))
		request_refuse(request, STATUS_FORBIDDEN, "Another site may not ask for this.");
}

static enum MHD_Result take_parameter(void *request, enum MHD_ValueKind kind, const char *name,
				      size_t name_size, const char *value, size_t value_size)
{
	(void)kind;
	if (strlen(name) != name_size || (value && strlen(value) != value_size))
		request_refuse(request, STATUS_BAD_REQUEST, "A parameter holds a null byte.");
	else
		request_add_parameter(request, name, value ? value : "");
	return MHD_YES;
}

static void print_body(struct request *request, const struct http_route *route, struct body *body)
{
	body->content_type = route->content_type;
	request->body = allocated(tgpi_memory_stream(&body->bytes, &body->size));
	route->answer(request, route->context);
	if (ferror(request->body) | fclose(request->body))
		request_require(request, -ENOMEM);
}

static struct client *client_of(struct MHD_Connection *connection)
{
	return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)
		->socket_context;
}

/* Memory is checked after the wait, during which others may have been answered. */
static void follow_route(struct clients *clients, struct client *client, struct request *request,
			 const struct http_route *route, struct body *body)
{
	bool is_urgent = route->use == HTTP_SCRAPE;
	bool is_admitted = clients_start_serving(clients, client, is_urgent);

	if (is_admitted) {
		pthread_mutex_lock(route->lock);
		is_admitted = is_urgent || clients_have_memory(clients);
		if (is_admitted)
			print_body(request, route, body);
		clients_hold(clients, client, body->size);
		pthread_mutex_unlock(route->lock);
	}
	if (!is_admitted)
		request_refuse(request, STATUS_BUSY, "The server is too busy. Try again.");
}

/* An answer at the first call means that no body is read, and that the connection is closed. */
static enum MHD_Result answer(void *context, struct MHD_Connection *connection, const char *path,
			      const char *method, const char *version, const char *upload,
			      size_t *upload_size, // NOLINT(readability-non-const-parameter)
			      void **seen)
{
	struct server *server = context;
	struct client *client = client_of(connection);
	const struct http_route *route = find_route(server->site, path);
	struct request request = { 0 };
	struct body body = { 0 };

	(void)version, (void)upload, (void)upload_size;
	if (!client)
		return MHD_NO;
	if (!*seen && !has_body(connection)) {
		*seen = client;
		return MHD_YES;
	}
	screen(&request, connection, &server->site->hosts, route, method);
	if (route && route->use == HTTP_DATA)
		MHD_get_connection_values_n(connection, MHD_GET_ARGUMENT_KIND, take_parameter,
					    &request);
	if (route && !request.refusal)
		follow_route(&server->clients, client, &request, route, &body);
	return respond(connection, &request, body);
}

static void note_completion(void *clients, struct MHD_Connection *connection, void **seen,
			    enum MHD_RequestTerminationCode code)
{
	(void)connection, (void)code;
	if (*seen)
		clients_hold(clients, *seen, 0);
}

static void note_connection(void *clients, struct MHD_Connection *connection, void **client,
			    enum MHD_ConnectionNotificationCode code)
{
	if (code == MHD_CONNECTION_NOTIFY_STARTED)
		*client = clients_join(
			clients,
			MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)
				->connect_fd);
	else if (*client)
		clients_leave(clients, *client);
}

/* The daemon owns @fd. Without its wake-up channel, it could not be stopped while it is full. */
static struct MHD_Daemon *start_daemon(int fd, struct server *server)
{
	return MHD_start_daemon(
		MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC, 0, NULL,
		NULL, answer, server, MHD_OPTION_LISTEN_SOCKET, fd, MHD_OPTION_CONNECTION_LIMIT,
		MAX_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT, MAX_IDLE_SECONDS,
		MHD_OPTION_CONNECTION_MEMORY_LIMIT, MAX_REQUEST_BYTES, MHD_OPTION_NOTIFY_CONNECTION,
		note_connection, &server->clients, MHD_OPTION_NOTIFY_COMPLETED, note_completion,
		&server->clients, MHD_OPTION_END);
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
	struct server server = { site, { .lock = PTHREAD_MUTEX_INITIALIZER } };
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
