/* Timing phases, as scopes or afterwards. */
#include "base/clock.h"
#include "base/hooks.h"
#include "base/region.h"
#include "compiler/dump.h"
#include "compiler/phase_name.h"
#include "compiler/recording.h"
#include "timers/scope.h"
#include "tracing/posted.h"

/* What struct tgp_phase_scope holds. It has its own start, for the log under -Xperf:off. */
struct __attribute__((may_alias)) phase_scope {
	const struct tgp_phase *phase; /* NULL if there is nothing to end */
	struct tgp_compilation *compilation;
	uint64_t token;
	uint64_t start_ticks;
	uint32_t level;
};

_Static_assert(sizeof(struct phase_scope) <= sizeof(struct tgp_phase_scope), "the size is frozen");
_Static_assert(sizeof(struct tgpi_mark) <= sizeof(struct tgp_ticks), "the size is frozen");

static struct tgp_timer *timer_of(const struct tgp_phase *phase)
{
	return phase ? TGPI_LOAD_ACQUIRE(phase->timer) : NULL;
}

/* By handle, since a site would add these tags to every program that links the library. */
static const struct tgp_tagset *phase_tagset(void)
{
	static struct tgp_tagset *known; /* atomic */
	struct tgp_tagset *tagset = TGPI_LOAD_ACQUIRE(known);

	if (TGPI_UNLIKELY(!tagset) && tgp_tagset_register(TGPI_PHASE_TAGS, NULL, &tagset) == 0)
		TGPI_STORE_RELEASE(known, tagset);
	return tagset;
}

static void report(struct tgp_compilation *compilation, const struct tgpi_ended_phase *phase)
{
	bool is_logged = compilation && tgp_tagset_enabled(phase_tagset(), TGP_LEVEL_INFO);
	bool is_recorded = compilation && tgpi_is_recording();

	if (TGPI_LIKELY(!is_logged && !is_recorded) || !tgpi_compilation_check(compilation))
		return;
	if (is_recorded)
		tgpi_record_phase(compilation, phase);
	if (is_logged)
		tgpi_dump_phase(phase_tagset(), compilation, phase);
}

static void start_scope(struct tgp_phase_scope *storage, struct tgp_compilation *compilation,
			const struct tgp_phase *phase, uint32_t level, uint64_t token)
{
	*(struct phase_scope *)storage =
		(struct phase_scope){ timer_of(phase) ? phase : NULL, compilation, token,
				      token ? 0 : tgpi_ticks(), level };
}

int tgp_phase_enter_(struct tgp_phase_scope *scope, struct tgp_compilation *compilation,
		     struct tgp_phase *phase, unsigned int level, const void *frame,
		     const void *caller)
{
	start_scope(scope, compilation, phase, level,
		    tgp_scope_enter_(timer_of(phase), NULL, (uintptr_t)scope, frame, caller));
	return 0;
}

void tgp_phase_begin(struct tgp_phase_scope *scope, struct tgp_compilation *compilation,
		     struct tgp_phase *phase, unsigned int level)
{
	if (scope)
		start_scope(scope, compilation, phase, level,
			    tgp_scope_begin(timer_of(phase), NULL));
}

/* A timed scope's event has the timer's own ticks, so that their totals agree. */
void tgp_phase_end(struct tgp_phase_scope *storage)
{
	struct phase_scope *scope = (struct phase_scope *)storage;

	if (!scope || !scope->phase)
		return;

	struct tgpi_ended_phase ended = { scope->phase->name.bytes, scope->level,
					  scope->start_ticks, 0 };

	scope->phase = NULL;
	if (!scope->token)
		ended.ticks = tgpi_ticks_between(ended.start_ticks, tgpi_ticks());
	else if (!tgpi_scope_leave_timed(scope->token, &ended.start_ticks, &ended.ticks))
		return;
	report(scope->compilation, &ended);
}

struct tgp_ticks tgp_ticks_now(void)
{
	struct tgp_ticks now = { { 0 } };

	tgpi_hook_start();
	tgpi_mark_take((struct tgpi_mark *)&now);
	return now;
}

/* A forked child's time starts at the fork, as that of its open scopes does. */
static struct tgpi_mark within_this_process(struct tgpi_mark mark, const struct tgpi_entry *timer)
{
	tgpi_entry_record(timer); /* opens a child's region */

	const struct tgpi_region_header *header = tgpi_region_header();

	if (header && mark.ticks < header->start_ticks)
		return (struct tgpi_mark){ .ticks = header->start_ticks };
	return mark;
}

void tgp_phase_post(struct tgp_compilation *compilation, struct tgp_phase *phase,
		    unsigned int level, const struct tgp_ticks *start)
{
	const struct tgpi_entry *timer = (const struct tgpi_entry *)timer_of(phase);

	if (!timer || !start)
		return;

	struct tgpi_mark mark = *(const struct tgpi_mark *)start;

	/* It is not from tgp_ticks_now(), so the phase is counted but not timed. */
	if (!mark.ticks) {
		TGPI_FETCH_ADD(tgpi_entry_record(timer)->value, 1);
		return;
	}
	mark = within_this_process(mark, timer);

	uint64_t now = tgpi_ticks();

	tgpi_post_call(timer, &mark, now, level);
	report(compilation, &(struct tgpi_ended_phase){ phase->name.bytes, level, mark.ticks,
							tgpi_ticks_between(mark.ticks, now) });
}
