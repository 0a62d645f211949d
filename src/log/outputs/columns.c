#include "log/outputs/columns.h"

#include "log/outputs/calendar.h"
#include <stdlib.h>
#include <unistd.h>

#define MAX_DIGITS 20

#define LEADING_DECORATORS ((1u << TGPI_DECORATOR_LEVEL) - 1)
#define NANOSECOND_DECORATORS (1u << TGPI_DECORATOR_TIMENANOS | 1u << TGPI_DECORATOR_UPTIMENANOS)

/* Short values are copied and padded in steps of this size, whatever their length. */
#define STEP TGPI_LABEL_PADDING

static char host_name[HOST_NAME_MAX + 1];

const char *tgpi_host_name(void)
{
	if (!host_name[0] && (gethostname(host_name, sizeof(host_name)) < 0 || !host_name[0]))
		strcpy(host_name, "localhost");
	return host_name;
}

void tgpi_decorators_prepare(unsigned int decorators)
{
	if (decorators & 1u << TGPI_DECORATOR_TIME)
		tgpi_zone_load();
	if (decorators & 1u << TGPI_DECORATOR_HOSTNAME)
		tgpi_host_name();
}

/* The put functions return the end of what they wrote. */

static char *put_digits(char *out, uint64_t value, size_t count)
{
	for (size_t i = count; i > 0; i--, value /= 10)
		out[i - 1] = (char)('0' + value % 10);
	return out + count;
}

static char *put_number(char *out, uint64_t value)
{
	size_t count = 1;

	for (uint64_t bound = 10; count < MAX_DIGITS && value >= bound; bound *= 10)
		count++;
	return put_digits(out, value, count);
}

static char *put_field(char *out, char before, int value, size_t count)
{
	*out = before;
	return put_digits(out + 1, (uint64_t)value, count);
}

static void set_date(struct tgpi_date *date, time_t second, bool local)
{
	int offset = local ? tgpi_zone_offset(second) : 0, offset_minutes = abs(offset) / 60;
	struct tgpi_civil_time civil = tgpi_civil_time(second, offset);
	char *out = put_digits(date->text, (uint64_t)civil.year, 4);

	out = put_field(out, '-', civil.month, 2);
	out = put_field(out, '-', civil.day, 2);
	out = put_field(out, 'T', civil.hour, 2);
	out = put_field(out, ':', civil.minute, 2);
	out = put_field(out, ':', civil.second, 2);
	out = put_field(out, '.', 0, 3);
	put_field(out, offset < 0 ? '-' : '+', offset_minutes / 60 * 100 + offset_minutes % 60, 4);
	date->second = second;
}

static char *put_date(char *out, struct tgpi_date *date, uint64_t unix_ns, bool local)
{
	time_t second = (time_t)(unix_ns / TGPI_NS_PER_SECOND);

	if (second != date->second || !date->text[0])
		set_date(date, second, local);
	memcpy(out, date->text, sizeof(date->text) - 1);
	put_digits(out + strlen("2000-01-01T00:00:00."), unix_ns / TGPI_NS_PER_MILLISECOND, 3);
	return out + sizeof(date->text) - 1;
}

static char *put_seconds(char *out, uint64_t ns)
{
	uint64_t rounded = (ns + TGPI_NS_PER_MILLISECOND / 2) / TGPI_NS_PER_MILLISECOND;

	return stpcpy(put_field(put_number(out, rounded / 1000), '.', (int)(rounded % 1000), 3),
		      "s");
}

char *tgpi_decorator_put(char *out, enum tgpi_decorator decorator, struct tgpi_columns *columns,
			 const struct tgpi_message *message)
{
	uint64_t uptime_ns = tgpi_message_uptime_ns(message);

	switch (decorator) {
	case TGPI_DECORATOR_TIME:
		return put_date(out, &columns->local, message->unix_ns, true);
	case TGPI_DECORATOR_UTCTIME:
		return put_date(out, &columns->utc, message->unix_ns, false);
	case TGPI_DECORATOR_UPTIME:
		return put_seconds(out, uptime_ns);
	case TGPI_DECORATOR_TIMEMILLIS:
		return stpcpy(put_number(out, message->unix_ns / TGPI_NS_PER_MILLISECOND), "ms");
	case TGPI_DECORATOR_UPTIMEMILLIS:
		return stpcpy(put_number(out, uptime_ns / TGPI_NS_PER_MILLISECOND), "ms");
	case TGPI_DECORATOR_TIMENANOS:
		return stpcpy(put_number(out, message->monotonic_ns), "ns");
	case TGPI_DECORATOR_UPTIMENANOS:
		return stpcpy(put_number(out, uptime_ns), "ns");
	case TGPI_DECORATOR_HOSTNAME:
		return stpcpy(out, host_name);
	case TGPI_DECORATOR_PID:
		return put_number(out, (uint64_t)message->pid);
	case TGPI_DECORATOR_TID:
		return put_number(out, (uint64_t)message->tid);
	case TGPI_DECORATOR_LEVEL:
		return stpcpy(out, tgpi_level_name(message->level));
	default:
		return mempcpy(out, message->tagset->label, message->tagset->label_length);
	}
}

/* Pad and close the column whose @length bytes of value are at @value. */
static inline char *close_column(char *value, size_t length, uint16_t *width)
{
	if (length > *width)
		*width = (uint16_t)length;
	value[-1] = '[';
	for (size_t at = length; at < *width; at += STEP)
		tgpi_copy_in_steps(value + at, "                ", STEP, STEP);
	value[*width] = ']';
	return value + *width + 1;
}

static char *put_columns(char *out, unsigned int decorators, struct tgpi_columns *columns,
			 const struct tgpi_message *message)
{
	for (; decorators; decorators &= decorators - 1) {
		enum tgpi_decorator decorator = (enum tgpi_decorator)__builtin_ctz(decorators);
		char *value = out + 1,
		     *end = tgpi_decorator_put(value, decorator, columns, message);

		out = close_column(value, (size_t)(end - value), &columns->widths[decorator]);
	}
	return out;
}

static char *put_level_column(char *out, uint16_t *width, int level)
{
	static const uint8_t lengths[TGPI_RANKS] = { 5, 7, 4, 5, 5 };

	memcpy(out + 1, tgpi_level_name(level), 8);
	return close_column(out + 1, lengths[tgpi_level_rank(level)], width);
}

static char *put_tags_column(char *out, uint16_t *width, const struct tgp_tagset *tagset)
{
	tgpi_copy_in_steps(out + 1, tagset->label, tagset->label_length, STEP);
	return close_column(out + 1, tagset->label_length, width);
}

void tgpi_columns_relabel(struct tgpi_columns *columns, unsigned int decorators,
			  const struct tgpi_message *message)
{
	char *out = columns->text + columns->leading_length;

	if (decorators & 1u << TGPI_DECORATOR_LEVEL)
		out = put_level_column(out, &columns->widths[TGPI_DECORATOR_LEVEL], message->level);
	if (decorators & 1u << TGPI_DECORATOR_TAGS)
		out = put_tags_column(out, &columns->widths[TGPI_DECORATOR_TAGS], message->tagset);
	columns->length = (uint16_t)(out - columns->text);
	columns->tagset = message->tagset;
	columns->level = message->level;
}

void tgpi_columns_renew(struct tgpi_columns *columns, unsigned int decorators,
			const struct tgpi_message *message)
{
	char *end = put_columns(columns->text, decorators & LEADING_DECORATORS, columns, message);

	columns->leading_length = (uint16_t)(end - columns->text);
	columns->moment = tgpi_moment_of(message, decorators);
	if (decorators & NANOSECOND_DECORATORS)
		columns->moment.unix_ms = UINT64_MAX; /* no line matches that */
	tgpi_columns_relabel(columns, decorators, message);
}
