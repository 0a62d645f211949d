/* A JavaScript runner on Duktape: a model of how to instrument a runtime with tagperf. */
#include "heap.h"
#include "natives.h"

#include <err.h>
#include <getopt.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tagperf.h>
#include <unistd.h>

enum {
	EXIT_USAGE = 2
};

static const char usage[] =
	"usage: jsrun [-Xlog:...] [--repeat FUNCTION] SCRIPT...\n"
	"Run each SCRIPT in one engine. With --repeat, then call the global FUNCTION\n"
	"again and again, until Enter is pressed or the input ends.\n"
	"Try -Xlog:startuptime,initcounters, -Xlog:js*=debug or -Xlog:help.\n";

static void describe_engine(void)
{
	char version[32];

	snprintf(version, sizeof(version), "Duktape %ld.%ld.%ld", DUK_VERSION / 10000,
		 DUK_VERSION / 100 % 100, DUK_VERSION % 100);
	tgp_string_register("js.engine", "The engine that this was built for", NULL);
	PERF_STRING_SET("js.engine", version);
	tgp_info("js", "engine: %s", version);

	tgp_counter_register("js.source", TGP_UNIT_BYTES, "Script text read", NULL);
	tgp_timer_register("js.compile", "Turning script text into bytecode", NULL);
	tgp_timer_register("js.run", "Running the top level of scripts", NULL);
}

/* Return: the text, for the caller to free, or NULL after saying why. */
static char *read_script(const char *path, size_t *length)
{
	/* The label tells the scripts apart in the log and the call tree; the timer sums them. */
	PERF_STARTUP_SCOPE_LABEL("js.read", basename(path));
	FILE *file = fopen(path, "re");
	char *text = NULL;
	size_t capacity = 0;

	if (!file) {
		warn("%s", path);
		return NULL;
	}
	for (*length = 0; *length == capacity;) {
		capacity = capacity * 2 + BUFSIZ;
		text = realloc(text, capacity);
		if (!text)
			err(EXIT_FAILURE, "%s", path);
		*length += fread(text + *length, 1, capacity - *length, file);
	}
	if (ferror(file)) {
		warn("%s", path);
		free(text);
		text = NULL;
	}
	fclose(file);
	return text;
}

/* Report the error on top of the stack. */
static void report_error(duk_context *context, const char *origin)
{
	warnx("%s: %s", origin, duk_safe_to_stacktrace(context, -1));
}

/* On success, the script is a function on top of the stack. */
static bool compile_script(duk_context *context, const char *path, const char *text, size_t length)
{
	PERF_STARTUP_SCOPE_LABEL("js.compile", basename(path));

	duk_push_string(context, path);
	if (duk_pcompile_lstring_filename(context, DUK_COMPILE_SHEBANG, text, length) == 0)
		return true;
	report_error(context, path);
	return false;
}

/* Call and pop the function on top of the stack. */
static bool call_protected(duk_context *context, const char *origin)
{
	uint64_t mark = tgp_scope_mark();
	bool succeeded = duk_pcall(context, 0) == DUK_EXEC_SUCCESS;

	/* Scopes that an error jumped out of end here, and are not charged for what follows. */
	tgp_scope_unwind(mark);
	if (!succeeded)
		report_error(context, origin);
	duk_pop(context);
	return succeeded;
}

static bool load_script(duk_context *context, const char *path)
{
	size_t length;
	char *text = read_script(path, &length);

	if (!text)
		return false;
	PERF_COUNTER_ADD("js.source", length);
	tgp_info("js+load", "%s: %zu bytes", path, length);

	bool compiled = compile_script(context, path, text, length);

	free(text);
	if (!compiled)
		return false;

	PERF_STARTUP_SCOPE_LABEL("js.run", basename(path));
	return call_protected(context, path);
}

static bool stop_requested(void)
{
	return poll(&(struct pollfd){ .fd = STDIN_FILENO, .events = POLLIN }, 1, 0) > 0;
}

static bool repeat_function(duk_context *context, const char *name)
{
	unsigned long calls = 0;

	duk_get_global_string(context, name);
	if (!duk_is_function(context, -1)) {
		warnx("the scripts define no function named %s", name);
		return false;
	}
	printf("Calling %s() until Enter is pressed or the input ends.\n", name);
	do {
		PERF_COUNTER_SCOPE_LABEL("js.call", name);

		tgp_debug("js+call", "%s(), call %lu", name, ++calls);
		duk_dup_top(context);
		if (!call_protected(context, name))
			return false;
	} while (!stop_requested());
	return true;
}

static bool run(char *const *scripts, const char *function)
{
	describe_engine();

	duk_context *context = heap_create();
	bool succeeded = true;

	if (!context)
		errx(EXIT_FAILURE, "no memory for the engine");
	natives_define(context);
	for (; succeeded && *scripts; scripts++)
		succeeded = load_script(context, *scripts);
	if (succeeded)
		tgp_startup_done();
	if (succeeded && function)
		succeeded = repeat_function(context, function);
	heap_destroy(context);
	return succeeded;
}

int main(int argc, char **argv)
{
	static const struct option options[] = {
		{ "repeat", required_argument, NULL, 'r' },
		{ "help", no_argument, NULL, 'h' },
		{ 0 },
	};
	const char *function = NULL;
	int option, rc = tgp_init(&argc, argv, 0); /* first, so that getopt never sees -Xlog */

	if (rc)
		return rc < 0 ? EXIT_USAGE : EXIT_SUCCESS;
	while ((option = getopt_long(argc, argv, "", options, NULL)) == 'r')
		function = optarg;
	if (option != -1 || optind == argc) {
		fputs(usage, option == 'h' ? stdout : stderr);
		return option == 'h' ? EXIT_SUCCESS : EXIT_USAGE;
	}
	/* Log lines are written at once, so this keeps ours in order with them in a pipe too. */
	setvbuf(stdout, NULL, _IOLBF, 0);

	bool succeeded = run(argv + optind, function);

	if (ferror(stdout))
		errx(EXIT_FAILURE, "some output could not be written");
	return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
