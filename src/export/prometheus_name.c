#include "export/prometheus_name.h"

#include "base/compiler.h"
#include <string.h>

/* Stands between a stem and a suffix that would otherwise read as another metric's. */
#define SPACER "_value"

const struct tgpi_metric_form tgpi_metric_forms[] = {
	[TGPI_METRIC_COUNTER] = { "_total", "counter", "counter", false },
	[TGPI_METRIC_COUNTER_BYTES] = { "_bytes_total", "counter", "counter", false },
	[TGPI_METRIC_COUNTER_SECONDS] = { "_seconds_total", "counter", "counter", true },
	[TGPI_METRIC_COUNTER_HERTZ] = { "_hertz_total", "counter", "counter", false },
	[TGPI_METRIC_GAUGE] = { "", "gauge", "gauge", false },
	[TGPI_METRIC_GAUGE_BYTES] = { "_bytes", "gauge", "gauge", false },
	[TGPI_METRIC_GAUGE_SECONDS] = { "_seconds", "gauge", "gauge", true },
	[TGPI_METRIC_GAUGE_HERTZ] = { "_hertz", "gauge", "gauge", false },
	[TGPI_METRIC_STRING] = { "_info", "gauge", "string", false },
	[TGPI_METRIC_CALLS] = { "_calls_total", "counter", "calls", false },
	[TGPI_METRIC_ELAPSED] = { "_elapsed_seconds_total", "counter", "total time", true },
	[TGPI_METRIC_SELF] = { "_self_seconds_total", "counter", "time without nested scopes",
			       true },
	[TGPI_METRIC_MAX] = { "_max_seconds", "gauge", "longest call", true },
	[TGPI_METRIC_OPEN] = { "_open_calls", "gauge", "calls that have not ended", false },
	[TGPI_METRIC_ABANDONED] = { "_abandoned_calls_total", "counter",
				    "calls whose end was skipped", false },
	[TGPI_METRIC_UNTIMED] = { "_untimed_calls_total", "counter", "calls that were not timed",
				  false },
	[TGPI_METRIC_HISTOGRAM] = { "_duration_seconds", "histogram", "time of each ended call",
				    true },
};

/* Lists of words, each between blanks. promtool objects to all of them but "dot", which is ours. */
static const char reserved_words[] =
	" dot counter gauge histogram summary b kb mb gb tb pb ns us ms s sec m h d ";
static const char base_units[] =
	" amperes bytes celsius grams joules kelvin meters metres seconds volts ";
static const char other_units[] = " bits calories days fahrenheit hours inches kelvins miles "
				  "minutes ounces pounds rankine weeks yards ";
static const char unit_prefixes[] = " pico nano micro milli centi deci deca hecto kilo kibi mega "
				    "mibi giga gibi tera tebi peta pebi ";

enum tgpi_metric tgpi_metric_of(const struct tgp_entry *entry)
{
	unsigned int unit = entry->unit == TGP_UNIT_BYTES	  ? 1
			    : entry->unit == TGP_UNIT_NANOSECONDS ? 2
			    : entry->unit == TGP_UNIT_HERTZ	  ? 3
								  : 0;

	switch (entry->kind) {
	case TGP_KIND_COUNTER:
		return TGPI_METRIC_COUNTER + unit;
	case TGP_KIND_GAUGE:
		return TGPI_METRIC_GAUGE + unit;
	case TGP_KIND_STRING:
		return TGPI_METRIC_STRING;
	default:
		return TGPI_METRIC_CALLS;
	}
}

static bool is_lower(char c)
{
	return c >= 'a' && c <= 'z';
}

static bool is_upper(char c)
{
	return c >= 'A' && c <= 'Z';
}

/* In either case. */
static bool is_listed(const char *list, const char *word, size_t length)
{
	char wanted[16];

	if (length >= sizeof(wanted))
		return false;
	for (size_t i = 0; i < length; i++)
		wanted[i] = (char)(is_upper(word[i]) ? word[i] - 'A' + 'a' : word[i]);
	wanted[length] = ' ';
	/* strstr() would stop at each blank, and is slow for that. */
	for (const char *next = list; (next = strchr(next + 1, *wanted));)
		if (next[-1] == ' ' && strncmp(next, wanted, length + 1) == 0)
			return true;
	return false;
}

static bool has_unit_prefix(const char *word, size_t length, size_t prefix)
{
	return length > prefix && is_listed(unit_prefixes, word, prefix) &&
	       (is_listed(base_units, word + prefix, length - prefix) ||
		is_listed(other_units, word + prefix, length - prefix));
}

/* Zeros at the end do not count, so "ms" becomes "ms0" and "ms0" makes way as "ms00". */
static bool is_reserved(const char *word, size_t length)
{
	while (length && word[length - 1] == '0')
		length--;
	return is_listed(reserved_words, word, length) || is_listed(other_units, word, length) ||
	       has_unit_prefix(word, length, 4) || has_unit_prefix(word, length, 5);
}

/* A word ends at a dot, an underscore, or a hump of camelCase. */
static size_t word_length(const char *word)
{
	size_t length = 1;

	while (word[length] && word[length] != '.' && word[length] != '_' &&
	       !(is_lower(word[length - 1]) && is_upper(word[length])))
		length++;
	return length;
}

/* A single underscore is a hump before a capital, and otherwise a dot. */
void tgpi_metric_name_start(struct tgpi_metric_name *name, const char *entry_name)
{
	char *end = stpcpy(name->text, "perf_");

	for (const char *next = entry_name; *next;) {
		size_t length = 1;

		if (*next == '_') {
			end = stpcpy(end, "__");
		} else if (*next == '.') {
			bool is_plain = next[-1] != '_' && next[1] != '_' && !is_upper(next[1]);

			end = stpcpy(end, is_plain ? "_" : "_dot_");
		} else {
			length = word_length(next);
			end = mempcpy(end, next, length);
			end = stpcpy(end, is_reserved(next, length) ? "0" : "");
			end = stpcpy(end, is_upper(next[length]) ? "_" : "");
		}
		next += length;
	}
	name->stem_end = (size_t)(end - name->text);
}

static bool ends_in(const char *text, size_t length, const char *suffix)
{
	size_t size = strlen(suffix);

	return size <= length && memcmp(text + length - size, suffix, size) == 0;
}

/* The longest suffix that a metric's name ends in must be its own. */
static bool is_ambiguous(const struct tgpi_metric_name *name, size_t suffix_length)
{
	size_t length = name->stem_end + suffix_length;

	for (size_t i = 0; i < TGPI_LENGTH(tgpi_metric_forms); i++)
		if (strlen(tgpi_metric_forms[i].suffix) > suffix_length &&
		    ends_in(name->text, length, tgpi_metric_forms[i].suffix))
			return true;
	return ends_in(name->text, name->stem_end, SPACER) ||
	       ends_in(name->text, length, "_bucket") || ends_in(name->text, length, "_count") ||
	       ends_in(name->text, length, "_sum");
}

void tgpi_metric_name_finish(struct tgpi_metric_name *name, enum tgpi_metric metric)
{
	const char *suffix = tgpi_metric_forms[metric].suffix;
	char *end = name->text + name->stem_end;

	if (is_ambiguous(name, (size_t)(stpcpy(end, suffix) - end)))
		stpcpy(stpcpy(end, SPACER), suffix);
}
