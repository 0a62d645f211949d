/* The decorators' names. No state: the tools link this to check syntax. */
#include "log/outputs/decorators.h"

#include <errno.h>

const struct tgpi_decorator_names tgpi_decorator_names[TGPI_DECORATORS] = {
	{ "time", "t", "local date and time" },
	{ "utctime", "utc", "date and time in UTC" },
	{ "uptime", "u", "seconds since the start" },
	{ "timemillis", "tm", "milliseconds since 1970" },
	{ "uptimemillis", "um", "milliseconds since the start" },
	{ "timenanos", "tn", "nanoseconds of the monotonic clock" },
	{ "uptimenanos", "un", "nanoseconds since the start" },
	{ "hostname", "hn", "name of this host" },
	{ "pid", "p", "process id" },
	{ "tid", "ti", "thread id" },
	{ "level", "l", "level of the message" },
	{ "tags", "tg", "tag set of the message" },
};

static unsigned int bit_named(struct tgpi_span name)
{
	for (int i = 0; i < TGPI_DECORATORS; i++)
		if (tgpi_span_spells(name, tgpi_decorator_names[i].full) ||
		    tgpi_span_spells(name, tgpi_decorator_names[i].brief))
			return 1u << i;
	return 0;
}

int tgpi_decorators_parse(struct tgpi_span list, unsigned int *out, struct tgpi_buffer *reason)
{
	struct tgpi_span name;

	*out = 0;
	if (tgpi_span_spells(list, "none"))
		return 0;
	while (tgpi_span_next(&list, ',', &name)) {
		unsigned int bit = bit_named(name);

		if (!bit)
			return tgpi_refuse(reason, EINVAL, "Invalid decorator '%s'.",
					   TGPI_SHOW(name));
		*out |= bit;
	}
	return 0;
}

void tgpi_decorators_spell(unsigned int decorators, struct tgpi_buffer *buffer)
{
	if (!decorators)
		tgpi_buffer_add_text(buffer, "none");
	for (unsigned int rest = decorators; rest; rest &= rest - 1) {
		tgpi_buffer_add_text(buffer, rest == decorators ? "" : ",");
		tgpi_buffer_add_text(buffer, tgpi_decorator_names[__builtin_ctz(rest)].full);
	}
}
