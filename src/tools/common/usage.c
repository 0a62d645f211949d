#include "tools/common/usage.h"

#include "base/text.h"
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define NS_PER_MS UINT64_C(1000000)
#define MAX_INTERVAL_MS (UINT64_C(24) * 3600 * 1000)

void complain(const char *subject, const char *format, ...)
{
	va_list arguments;

	fprintf(stderr, "%s: ", program_invocation_short_name);
	if (subject) {
		tgpi_text_print(stderr, subject);
		fputs(": ", stderr);
	}
	va_start(arguments, format);
	/* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): said of a file's second build */
	vfprintf(stderr, format, arguments);
	va_end(arguments);
	fputc('\n', stderr);
}

void refuse_usage(const char *problem, const char *word)
{
	char shown[256];

	if (word)
		complain(NULL, "%s, not '%s'", problem,
			 tgpi_text_escape(shown, sizeof(shown), word));
	else if (problem)
		complain(NULL, "%s", problem);
	fprintf(stderr, "Try '%s --help'.\n", program_invocation_short_name);
	exit(EXIT_USAGE);
}

int status_without_memory = EXIT_FAILURE;

void *allocated(void *memory)
{
	if (memory)
		return memory;
	complain(NULL, "out of memory");
	exit(status_without_memory);
}

char *text_of(const char *format, ...)
{
	va_list arguments;
	char *text;

	va_start(arguments, format);

	int length = vasprintf(&text, format, arguments);

	va_end(arguments);
	return allocated(length < 0 ? NULL : text);
}

uint64_t number_in(const char *word, const char *suffix, uint64_t max)
{
	char *end;

	errno = 0;

	uint64_t number = strtoumax(word, &end, 10);

	return *word >= '0' && *word <= '9' && !errno && number <= max && strcmp(end, suffix) == 0
		       ? number
		       : 0;
}

bool is_pid_list(const char *word)
{
	return *word && !word[strspn(word, "0123456789,")];
}

pid_t parse_pid(const char *word)
{
	pid_t pid = (pid_t)number_in(word, "", INT_MAX);

	if (!pid)
		refuse_usage("a pid must be a positive number", word);
	return pid;
}

void add_patterns(struct tgpi_name_selection *selection, char *list)
{
	for (const char *pattern; (pattern = strsep(&list, ","));) {
		selection->patterns = allocated(reallocarray(
			selection->patterns, selection->pattern_count + 1, sizeof(char *)));
		selection->patterns[selection->pattern_count++] = pattern;
	}
}

uint64_t parse_interval_ns(const char *word)
{
	uint64_t ms = number_in(word, "", MAX_INTERVAL_MS) +
		      number_in(word, "ms", MAX_INTERVAL_MS) +
		      number_in(word, "s", MAX_INTERVAL_MS / 1000) * 1000;

	if (!ms)
		refuse_usage("the interval must be a whole number of ms or s, from 1ms to a day",
			     word);
	return ms * NS_PER_MS;
}

uint64_t parse_time_ns(const char *word)
{
	static const struct {
		const char *suffix;
		uint64_t ms;
	} units[] = { { "ms", 1 }, { "s", 1000 }, { "m", 60000 }, { "h", 3600000 } };
	uint64_t ms = 0;

	for (size_t i = 0; i < sizeof(units) / sizeof(units[0]); i++)
		ms += number_in(word, units[i].suffix, MAX_INTERVAL_MS / units[i].ms) * units[i].ms;
	if (!ms)
		refuse_usage("a time must be a whole number of ms, s, m or h, from 1ms to a day",
			     word);
	return ms * NS_PER_MS;
}
