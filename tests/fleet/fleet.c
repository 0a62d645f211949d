#include "fleet.h"

#include <netinet/in.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static void (*target_body)(void);

static void run_target(void)
{
	target_body();
	pause_for_test();
}

struct child start_target(void (*body)(void))
{
	target_body = body;

	struct child child = spawn_function(run_target);

	ck_assert_pstr_eq(child_read_line(&child), "paused");
	return child;
}

void publish_every_kind(void)
{
	tgp_counter_register("class.size", TGP_UNIT_BYTES, AWKWARD_TEXT, NULL);
	tgp_counter_register("gc.pause", TGP_UNIT_NANOSECONDS, NULL, NULL);
	tgp_gauge_register("clock.skew", TGP_UNIT_NANOSECONDS, NULL, NULL);
	PERF_COUNTER_ADD("class.size", 4096);
	PERF_COUNTER_ADD("gc.pause", 1500000001);
	PERF_COUNTER_ADD("huge", UINT64_MAX);
	PERF_GAUGE_SET("clock.skew", -2500);
	PERF_GAUGE_SET("lowest", INT64_MIN);
	PERF_STRING_SET("vm.name", AWKWARD_TEXT);
	PERF_COUNTER_INC("bad name");
	for (int i = 0; i < 3; i++) {
		PERF_COUNTER_SCOPE("class.link");
		PERF_HISTOGRAM_SCOPE("request");
		spend_ms(2);
	}
	tgp_milestone("=ready");
	tgp_milestone("=ready");
}

static const char *const words[] = {
	"b",
	"B",
	"b0",
	"dot",
	"value",
	"total",
	"count",
	"sum",
	"bucket",
	"bytes",
	"seconds",
	"info",
	"calls",
	"Max",
	"max.seconds",
	"self",
	"open.calls",
	"duration.seconds",
	"milliseconds",
	"gauge",
	"value.total",
};
static const char *const joints[] = { ".", "_", "", "._", "_.", "__", ".dot." };

size_t awkward_name_count(void)
{
	return 1 + LENGTH(words) * LENGTH(joints);
}

static void publish_awkward_names(enum tgp_kind kind, enum tgp_unit unit)
{
	for (size_t i = 0; i < awkward_name_count(); i++) {
		const char *name = i ? format_text("x%s%s", joints[(i - 1) % LENGTH(joints)],
						   words[(i - 1) / LENGTH(joints)])
				     : "x";
		struct tgp_timer *timer;

		if (kind == TGP_KIND_COUNTER) {
			tgp_counter_register(name, unit, NULL, NULL);
		} else if (kind == TGP_KIND_GAUGE) {
			tgp_gauge_register(name, unit, NULL, NULL);
		} else if (kind == TGP_KIND_STRING) {
			tgp_string_register(name, NULL, NULL);
		} else if (tgp_timer_register(name, NULL, &timer) == 0) {
			tgp_timer_enable_histogram(timer);
			tgp_scope_end(tgp_scope_begin(timer, NULL));
		}
	}
}

static const struct {
	enum tgp_kind kind;
	enum tgp_unit unit;
} forms[] = {
	{ TGP_KIND_COUNTER, TGP_UNIT_NONE },	    { TGP_KIND_COUNTER, TGP_UNIT_BYTES },
	{ TGP_KIND_COUNTER, TGP_UNIT_NANOSECONDS }, { TGP_KIND_GAUGE, TGP_UNIT_NONE },
	{ TGP_KIND_GAUGE, TGP_UNIT_BYTES },	    { TGP_KIND_GAUGE, TGP_UNIT_NANOSECONDS },
	{ TGP_KIND_STRING, TGP_UNIT_NONE },	    { TGP_KIND_TIMER, TGP_UNIT_NONE },
};
static struct child awkward_targets[LENGTH(forms)];
static size_t form;

static void publish_form(void)
{
	publish_awkward_names(forms[form].kind, forms[form].unit);
}

const char *start_awkward_targets(void)
{
	const char *pids = "";

	for (form = 0; form < LENGTH(forms); form++) {
		awkward_targets[form] = start_target(publish_form);
		pids = format_text("%s%s%s", pids, form ? "," : "", pid_of(awkward_targets[form]));
	}
	return pids;
}

/* The last first, since each holds the pipes of those before it. */
void finish_awkward_targets(void)
{
	while (form--)
		child_finish(&awkward_targets[form]);
}

struct server start_server_argv(const char *const *argv)
{
	struct server server = { .child = spawn_argv(argv) };
	const char *url = child_read_line(&server.child);

	ck_assert_ptr_nonnull(url);
	assert_matches(url, "^http://127.0.0.1:[1-9][0-9]*/(metrics)?$");
	server.port = (int)strtol(strrchr(url, ':') + 1, NULL, 10);
	return server;
}

int stop_child(struct child *child, int signal)
{
	ck_assert_int_eq(kill(child->pid, signal), 0);
	return child_finish(child);
}

int connect_to(int port)
{
	struct sockaddr_in address = { .sin_family = AF_INET,
				       .sin_port = htons((uint16_t)port),
				       .sin_addr.s_addr = htonl(INADDR_LOOPBACK) };
	int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);

	ck_assert_int_ge(fd, 0);
	if (connect(fd, (struct sockaddr *)&address, sizeof(address)) == 0)
		return fd;
	close(fd);
	return -1;
}

const char *exchange(int port, const char *request)
{
	static char *response;
	static size_t size;
	int fd = connect_to(port);

	if (fd < 0)
		return "";
	send(fd, request, strlen(request), MSG_NOSIGNAL);

	FILE *in = fdopen(fd, "r");
	ssize_t length = getdelim(&response, &size, '\0', in);

	fclose(in);
	return length > 0 ? response : "";
}

const char *http_get(int port, const char *path)
{
	return exchange(port,
			format_text("GET %s HTTP/1.0\r\nHost: 127.0.0.1:%d\r\n\r\n", path, port));
}
