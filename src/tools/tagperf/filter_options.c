#include "tools/tagperf/filter_options.h"

#include "tools/common/usage.h"
#include <stdlib.h>
#include <string.h>

#define MAX_NS 1e18

const char *take_decimal(const char *word, double *number)
{
	char *end;

	*number = strtod(word, &end);
	return end > word && end == word + strspn(word, "0123456789.") ? end : NULL;
}

static uint64_t parse_call_time_ns(const char *word)
{
	static const struct {
		const char *suffix;
		double ns;
	} units[] = { { "ns", 1 }, { "us", 1e3 }, { "ms", 1e6 }, { "s", 1e9 }, { "m", 60e9 } };
	double number;
	const char *suffix = take_decimal(word, &number);

	if (strcmp(word, "0") == 0)
		return 0;
	for (size_t i = 0; suffix && i < TGPI_LENGTH(units); i++)
		if (strcmp(suffix, units[i].suffix) == 0 && number * units[i].ns < MAX_NS)
			return (uint64_t)(number * units[i].ns * 2 + 1) / 2;
	refuse_usage("-t takes a time in ns, us, ms, s or m, such as 40ms", word);
}

static void add_pattern(struct tgpi_patterns *patterns, const char *text)
{
	if (!*text)
		refuse_usage("-F and -N take a name or a glob", text);
	patterns->texts =
		allocated(reallocarray(patterns->texts, patterns->count + 1, sizeof(text)));
	patterns->texts[patterns->count++] = text;
}

bool filter_take_option(struct tgpi_filter *filter, int letter, const char *value)
{
	switch (letter) {
	case 'F':
		add_pattern(&filter->only, value);
		return true;
	case 'N':
		add_pattern(&filter->never, value);
		return true;
	case 'D':
		filter->depth = (uint32_t)number_in(value, "", INT32_MAX);
		if (!filter->depth)
			refuse_usage("-D takes a positive number", value);
		return true;
	case 't':
		filter->shortest_ns = parse_call_time_ns(value);
		return true;
	default:
		return false;
	}
}

void filter_free(struct tgpi_filter *filter)
{
	free(filter->only.texts);
	free(filter->never.texts);
	*filter = (struct tgpi_filter){ 0 };
}
