#include "runtime/perf_settings.h"

#include "base/format.h"
#include "base/journal_format.h"
#include "base/name.h"
#include "base/trace_format.h"
#include "log/outputs/settings.h"
#include <limits.h>

#define MIN_RING_SIZE (16 << 10)
#define MAX_RING_SIZE (1 << 30)
#define MAX_NODES 8000000

static bool parse_count(struct tgpi_span text, uint32_t most, uint32_t *out)
{
	uint64_t count;

	if (!tgpi_take_number(&text, 10, &count) || text.length || count < 1 || count > most)
		return false;
	*out = (uint32_t)count;
	return true;
}

static const char *parse_timeline(struct tgpi_span text, struct tgpi_perf_settings *settings)
{
	uint64_t size;

	if (!tgpi_parse_size(text, &size) || (size && size < TGPI_MIN_TIMELINE_SIZE) ||
	    size > TGPI_MAX_TIMELINE_SIZE)
		return "timeline must be 0, or from 4k to 256m";
	settings->has_timeline_size = true;
	settings->timeline_size = size;
	return NULL;
}

static const char *parse_shortest(struct tgpi_span text, struct tgpi_perf_settings *settings)
{
	static const char *const units[] = { "ns", "us", "ms", "s" };
	uint64_t number, unit_ns = 1;
	bool has_number = tgpi_take_number(&text, 10, &number);

	for (size_t i = 0; has_number && i < TGPI_LENGTH(units); i++, unit_ns *= 1000) {
		bool has_unit = tgpi_span_spells(text, units[i]) || (!number && !text.length);

		if (has_unit && number <= TGPI_MAX_SHORTEST_NS / unit_ns) {
			settings->has_shortest = true;
			settings->shortest_ns = number * unit_ns;
			return NULL;
		}
	}
	return "shortest must be a whole number of ns, us, ms or s, up to an hour";
}

static const char *parse_ring_size(struct tgpi_span text, uint64_t *out)
{
	if (!tgpi_parse_size(text, out) || *out < MIN_RING_SIZE || *out > MAX_RING_SIZE)
		return "logring must be from 16k to 1g";
	return NULL;
}

static const char *parse_journal_size(struct tgpi_span text, uint64_t *out)
{
	if (!tgpi_parse_size(text, out) || *out < TGPI_MIN_JOURNAL_SIZE ||
	    *out > TGPI_MAX_JOURNAL_SIZE)
		return "journal must be from 64k to 512m";
	return NULL;
}

static const char *parse_path(struct tgpi_span text, struct tgpi_span *out)
{
	bool quoted = tgpi_span_skip(&text, "\"");

	if (tgpi_span_find(text, '"') + quoted != text.length)
		return "quotes must enclose the whole path";
	text.length -= quoted;
	if (!text.length || text.length >= PATH_MAX)
		return "a path must have from 1 to 4095 bytes";
	*out = text;
	return NULL;
}

static const char *parse_histogram(struct tgpi_span text, struct tgpi_perf_settings *settings)
{
	char name[TGPI_MAX_NAME + 2] = "";

	memcpy(name, text.text, text.length <= TGPI_MAX_NAME ? text.length : TGPI_MAX_NAME + 1);
	if (!tgpi_span_is(text, "*") && tgpi_name_fault(name))
		return "histogram takes a timer's name, its first segments such as gc for gc.mark, or *";
	if (settings->histogram_count == TGPI_MAX_HISTOGRAM_CHOICES)
		return "histogram takes at most 64 names at a time";
	settings->histograms[settings->histogram_count++] = text;
	return NULL;
}

/* One name, or a list in quotes. */
static const char *parse_histograms(struct tgpi_span text, struct tgpi_perf_settings *settings)
{
	const char *fault = NULL;

	if (text.length > 1 && text.text[text.length - 1] == '"' && tgpi_span_skip(&text, "\""))
		text.length--;
	for (struct tgpi_span name; !fault && tgpi_span_next(&text, ',', &name);) {
		while (tgpi_span_skip(&name, " "))
			;
		fault = parse_histogram(name, settings);
	}
	return fault;
}

static const char *parse_setting(struct tgpi_span text, struct tgpi_perf_settings *settings)
{
	if (tgpi_span_skip(&text, "depth="))
		return parse_count(text, TGPI_MAX_DEPTH, &settings->depth)
			       ? NULL
			       : "depth must be from 1 to 32768";
	if (tgpi_span_skip(&text, "calldepth="))
		return parse_count(text, TGPI_MAX_DEPTH, &settings->call_depth)
			       ? NULL
			       : "calldepth must be from 1 to 32768";
	if (tgpi_span_skip(&text, "nodes="))
		return parse_count(text, MAX_NODES, &settings->nodes)
			       ? NULL
			       : "nodes must be from 1 to 8000000";
	if (tgpi_span_skip(&text, "timeline="))
		return parse_timeline(text, settings);
	if (tgpi_span_skip(&text, "journal="))
		return parse_journal_size(text, &settings->journal_size);
	if (tgpi_span_skip(&text, "shortest="))
		return parse_shortest(text, settings);
	if (tgpi_span_skip(&text, "histogram="))
		return parse_histograms(text, settings);
	if (tgpi_span_skip(&text, "dir="))
		return parse_path(text, &settings->directory);
	if (tgpi_span_skip(&text, "logdir="))
		return parse_path(text, &settings->log_directory);
	if (tgpi_span_skip(&text, "logring="))
		return parse_ring_size(text, &settings->ring_size);
	if (tgpi_span_skip(&text, "save="))
		return parse_path(text, &settings->profile);
	if (tgpi_span_is(text, "off"))
		settings->off = true;
	else if (tgpi_span_is(text, "keep"))
		settings->keep = true;
	else if (tgpi_span_is(text, "help"))
		settings->help = true;
	else
		return "the settings are off, depth=N, histogram=NAME, save=FILE, dir=DIR, keep, logdir=DIR, logring=SIZE, "
		       "timeline=SIZE, shortest=TIME, calldepth=N, nodes=N, journal=SIZE and help";
	return NULL;
}

const char *tgpi_perf_settings_parse(const char *option, struct tgpi_perf_settings *settings)
{
	struct tgpi_span rest = tgpi_span_of(option);
	const char *fault = NULL;

	if (!tgpi_span_skip(&rest, "-Xperf:"))
		return "a colon and a setting must follow -Xperf";
	for (struct tgpi_span setting; rest.text && !fault;) {
		tgpi_span_take_quoted(&rest, ",", &setting);
		fault = parse_setting(setting, settings);
	}
	return fault;
}
