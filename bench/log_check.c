#include "log_check.h"

#include "loggers/line.h"
#include "measure.h"
#include <err.h>
#include <stdlib.h>
#include <string.h>

#define LINE_SIZE 256
#define LINES_PER_SPOT_CHECK 997

static const int site_counts[] = {
	[ONE_SITE] = 1,
	[FEW_SITES] = FEW_SITE_COUNT,
	[MANY_SITES] = MANY_SITE_COUNT,
};

static bool message_is_right(const char *message, enum statements statements, int number,
			     int producer)
{
	char expected[LINE_SIZE];

	if (statements == ONE_SITE_WITH_REAL)
		snprintf(expected, sizeof(expected), PRINTF_REAL_LINE "\n",
			 REAL_LINE_ARGUMENTS(number, producer, LINE_SPACE));
	else
		snprintf(expected, sizeof(expected), PRINTF_LINE("%03d") "\n",
			 number % site_counts[statements],
			 LINE_ARGUMENTS(number, producer, LINE_SPACE));
	return strcmp(message, expected) == 0;
}

static bool decorations_are_right(const char *line, const char *message, time_t since)
{
	struct tm date = { 0 };
	const char *rest = strptime(line, "[%Y-%m-%dT%H:%M:%S", &date);
	int length = 0;

	if (!rest || timegm(&date) < since - 1 || timegm(&date) > time(NULL) + 1)
		return false;
	sscanf(rest, ".%*3[0-9]+0000][%*[0-9 ]][info][gc,heap] %n", &length);
	return rest + length == message;
}

/* Return: the producer that @message names, or -1. */
static int producer_of(const char *message, const struct setup *setup)
{
	const char *label = message ? strstr(message, "gen ") : NULL;
	int producer = label ? label[strlen("gen ")] - '0' : -1;

	return producer < setup->producers ? producer : -1;
}

void log_check(const char *who, FILE *file, const struct setup *setup, int lines, time_t since)
{
	int found[MAX_PRODUCERS] = { 0 };
	char line[LINE_SIZE];

	for (size_t index = 0; fgets(line, sizeof(line), file); index++) {
		const char *message = strchr(line, '#');
		int producer = producer_of(message, setup);

		if (producer < 0 ||
		    !message_is_right(message, setup->statements, found[producer]++, producer) ||
		    (index % LINES_PER_SPOT_CHECK == 0 &&
		     !decorations_are_right(line, message, since)))
			errx(EXIT_FAILURE, "%s: line %zu is wrong, or follows a lost one: %.*s",
			     who, index + 1, (int)strcspn(line, "\n"), line);
	}
	for (int producer = 0; producer < setup->producers; producer++)
		expect_count(who, (uint64_t)found[producer], (uint64_t)lines);
}
