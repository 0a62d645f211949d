#include "log/tags/builtin.h"

#include "base/compiler.h"

static const struct {
	char tags[16];
	char description[64];
} builtin_names[] = {
	[TGPI_TAGSET_LOGGING] = { "logging", "The log configuration, and problems with -Xlog" },
	[TGPI_TAGSET_STARTUPTIME] = { "startuptime", "How long each phase of start-up took" },
	[TGPI_TAGSET_INITCOUNTERS] = { "initcounters",
				       "Counters and timers, at milestones and at exit" },
	[TGPI_TAGSET_TAGPERF] = { "tagperf", "Warnings from the tagperf library itself" },
};

static struct tgp_tagset *builtins[TGPI_LENGTH(builtin_names)];

void tgpi_log_make_builtins(int (*add)(struct tgpi_span tags, const char *description,
				       struct tgp_tagset **out))
{
	for (size_t i = 0; i < TGPI_LENGTH(builtins); i++)
		add(tgpi_span_of(builtin_names[i].tags), builtin_names[i].description,
		    &builtins[i]);
}

const struct tgp_tagset *tgpi_log_builtin(enum tgpi_builtin_tagset which)
{
	return builtins[which];
}
