#include "tools/tagperf/common/filter_options.h"

#include "regression/amount.h"
#include "tools/common/usage.h"
#include <math.h>
#include <stdlib.h>

static uint64_t parse_call_time_ns(const char *word)
{
	struct tgpi_amount time;

	if (!tgpi_amount_parse(word, &time) ||
	    (time.dimension != TGPI_AMOUNT_TIME && time.value > 0))
		refuse_usage("-t takes a time in ns, us, ms, s or min, such as 40ms", word);
	return (uint64_t)llround(time.value);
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
