/* Scopes that log their time when they end. */
#include "base/clock.h"
#include "base/text.h"
#include "timers/label.h"
#include <inttypes.h>
#include <string.h>
#include <tagperf/timers.h>

/* The line has seven decimals, as the JVM's has. */
#define NS_PER_LAST_DIGIT 100
#define DIGITS_PER_SECOND (TGPI_NS_PER_SECOND / NS_PER_LAST_DIGIT)

/*
 * What struct tgp_log_scope_ holds. It keeps its own start and label, since the line is due even
 * where the scope is not timed, as under -Xperf:off.
 */
struct __attribute__((may_alias)) log_scope {
	uint64_t token;
	uint64_t start_ticks;
	struct tgp_log_site_ *site; /* NULL if TGP_MAX_LEVEL drops the line */
	const char *tags;
	const char *title;
	const char *file;
	int line;
	int level;
	char label[TGPI_MAX_LABEL + 1];
};

_Static_assert(sizeof(struct log_scope) <= sizeof(struct tgp_log_scope_), "the size is frozen");

int tgp_log_scope_enter_(struct tgp_log_scope_ *storage, struct tgp_timer *timer, const char *label,
			 const void *frame, const void *caller, struct tgp_log_site_ *site,
			 int level, const char *tags, const char *title, const char *file, int line)
{
	struct log_scope *scope = (struct log_scope *)storage;
	const char *fitted = tgpi_label_fit(scope->label, label ? label : "");

	memmove(scope->label, fitted, strlen(fitted) + 1);
	scope->site = site;
	scope->tags = tags;
	scope->title = title;
	scope->file = file;
	scope->line = line;
	scope->level = level;
	scope->token = tgp_scope_enter_(timer, label, (uintptr_t)storage, frame, caller);
	scope->start_ticks = tgpi_ticks();
	return 0;
}

TGPI_COLD static void write_line(const struct log_scope *scope, uint64_t ticks)
{
	char label[TGPI_ESCAPED_SIZE(TGPI_MAX_LABEL)];
	uint64_t digits = (uint64_t)((double)ticks * tgpi_tick_length() / NS_PER_LAST_DIGIT + 0.5);

	/* Integers, since %f would follow the host's locale. */
	tgp_log_write_(scope->site, scope->level, scope->file, scope->line,
		       "%s%s%s, %" PRIu64 ".%07" PRIu64 " secs", scope->title,
		       *scope->label ? " " : "",
		       tgpi_text_escape(label, sizeof(label), scope->label),
		       digits / DIGITS_PER_SECOND, digits % DIGITS_PER_SECOND);
}

/* The level is tested only now, so a scope around tgp_init() logs as its options say. */
void tgp_log_scope_leave_(struct tgp_log_scope_ *storage)
{
	const struct log_scope *scope = (struct log_scope *)storage;
	bool unmuted = scope->site && tgp_log_unmuted_(scope->site, scope->level);
	uint64_t end_ticks = unmuted ? tgpi_ticks() : 0;

	tgp_scope_end(scope->token);
	if (unmuted && tgp_log_check_(scope->site, scope->level, scope->tags))
		write_line(scope, tgpi_ticks_between(scope->start_ticks, end_ticks));
}
