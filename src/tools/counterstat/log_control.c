#include "tools/counterstat/log_control.h"

#include "base/format.h"
#include "base/text.h"
#include "log/config/command.h"
#include "reader/request.h"
#include "tools/common/usage.h"
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <tagperf/reader.h>
#include <unistd.h>

/* The text comes from another process, so only its line ends are obeyed. */
static void print_lines(FILE *out, const char *prefix, char *text)
{
	for (char *line; (line = strsep(&text, "\n")) && (text || *line);) {
		fputs(prefix, out);
		tgpi_text_print(out, line);
		fputc('\n', out);
	}
}

static bool is_query(const char *text)
{
	return strcmp(text, "list") == 0 || strcmp(text, "help") == 0 ||
	       strcmp(text, "rotate") == 0;
}

/* An idle process would queue a typing slip, and refuse it when nobody is listening. */
static bool is_well_formed(const char *text)
{
	TGPI_BUFFER(reason, 512);
	struct tgpi_command command;

	if (tgpi_command_parse_text(text, &command, &reason) == 0 &&
	    tgpi_command_check(&command, &reason) == 0)
		return true;
	fprintf(stderr, "counterstat: %.*s", (int)reason.length, reason.bytes);
	return false;
}

static const char *explain(int error)
{
	switch (-error) {
	case EINPROGRESS:
		return "pending: the process has run no log statement since; the request stays queued for its next one";
	case EBUSY:
		return "not sent: earlier requests are still waiting for the process";
	case E2BIG:
		return "not sent: a request has at most 2048 bytes";
	default:
		return tgp_reader_error();
	}
}

/* The mailbox needs atomic accesses, and so a mapping; it is the only file that we map. */
static void report_truncation(int signal_number)
{
	static const char text[] =
		"counterstat: the region is truncated: the request may not have been carried out\n";

	(void)signal_number;
	(void)!write(STDERR_FILENO, text, sizeof(text) - 1);
	_exit(EXIT_FAILURE);
}

int control_logging(const struct arguments *arguments)
{
	struct tgpi_log_request request = { .text = arguments->log,
					    .duration_ns = arguments->duration_ns,
					    .timeout_ns = arguments->timeout_ns };
	pid_t pid = parse_pid(arguments->targets[0]);
	bool wants_text = is_query(request.text);
	char prefix[48];

	snprintf(prefix, sizeof(prefix), "counterstat: %d: ", (int)pid);
	if (wants_text && request.duration_ns) {
		fprintf(stderr, "counterstat: --for does not go with --log %s\n", request.text);
		return EXIT_USAGE;
	}
	if (!is_well_formed(request.text))
		return EXIT_FAILURE;
	signal(SIGBUS, report_truncation);

	int rc = tgpi_log_request_send(pid, &request);

	if (rc != 0) {
		fprintf(stderr, "%s%s\n", prefix, explain(rc));
		return EXIT_FAILURE;
	}
	if (!request.reply) {
		fprintf(stderr, "%sthe request %s, but the process had no room for its reply\n",
			prefix, request.status ? "failed" : "was carried out");
		return request.status || wants_text ? EXIT_FAILURE : EXIT_SUCCESS;
	}
	if (wants_text && request.status == 0)
		print_lines(stdout, "", request.reply);
	else
		print_lines(stderr, prefix, request.reply);
	free(request.reply);
	return request.status ? EXIT_FAILURE : EXIT_SUCCESS;
}
