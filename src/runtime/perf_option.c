#include "runtime/perf_option.h"

#include "base/lock.h"
#include "base/region.h"
#include "base/text.h"
#include "counters/entry.h"
#include "log/log.h"
#include "timers/scope.h"
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define PREFIX "-Xperf:"

static const char usage[] =
	"Usage: -Xperf:SETTING[,SETTING...]\n"
	"  off      no counters and no timers, and nothing for other processes to read\n"
	"  depth=N  time scopes that are nested up to N deep, and only count deeper ones\n"
	"           (1 to 32768; 1024 by default)\n"
	"  help     this text\n"
	"See also -Xlog:help and tagperf(7).\n";

struct settings {
	bool off;
	bool help;
	uint32_t depth; /* 0 if it is not given */
};

static bool is_word(const char *text, size_t length, const char *word)
{
	return length == strlen(word) && memcmp(text, word, length) == 0;
}

static const char *parse_depth(const char *text, size_t length, uint32_t *out)
{
	unsigned long depth = strspn(text, "0123456789") == length ? strtoul(text, NULL, 10) : 0;

	*out = (uint32_t)depth;
	return depth >= 1 && depth <= TGPI_MAX_DEPTH ? NULL : "depth must be from 1 to 32768";
}

/* Return: what is wrong with the setting, or NULL. */
static const char *parse_setting(const char *text, size_t length, struct settings *settings)
{
	size_t key_length = strcspn(text, "=,");

	if (is_word(text, key_length + 1, "depth="))
		return parse_depth(text + key_length + 1, length - key_length - 1,
				   &settings->depth);
	if (is_word(text, length, "off"))
		settings->off = true;
	else if (is_word(text, length, "help"))
		settings->help = true;
	else
		return "the settings are off, depth=N and help";
	return NULL;
}

static const char *parse(const char *option, struct settings *settings)
{
	if (strncmp(option, PREFIX, strlen(PREFIX)) != 0)
		return "a colon and a setting must follow -Xperf";
	for (const char *text = option + strlen(PREFIX);; text++) {
		size_t length = strcspn(text, ",");
		const char *fault = parse_setting(text, length, settings);

		text += length;
		if (fault || !*text)
			return fault;
	}
}

static void switch_off(void)
{
	struct tgpi_guard guard;

	tgpi_entries_switch_off();
	if (tgpi_lock(&guard)) {
		tgpi_region_stop_sharing();
		tgpi_unlock(&guard);
	}
}

int tgpi_perf_option_apply(const char *option, bool inherited)
{
	struct settings settings = { 0 };
	const char *fault = parse(option, &settings);
	char shown[128];

	if (fault) {
		tgpi_log_print(STDERR_FILENO, "%s '%s'%s: %s.\n",
			       inherited ? "Warning: ignoring" : "Invalid -Xperf option",
			       tgpi_text_escape(shown, sizeof(shown), option),
			       inherited ? " in TAGPERF_OPTIONS" : "", fault);
		return -EINVAL;
	}
	if (settings.help) {
		tgpi_log_print(STDOUT_FILENO, "%s", usage);
		return 1;
	}
	if (settings.depth)
		tgpi_scopes_set_depth_limit(settings.depth);
	if (settings.off)
		switch_off();
	return 0;
}
