#include "log/statements/limit.h"

#include "base/arena.h"
#include "base/clock.h"
#include "base/guard.h"
#include "base/region.h"
#include "log/statements/compose.h"
#include <inttypes.h>
#include <tagperf/log_limit.h>

/* A rate-limited site's state is the millisecond at which its period began, then its messages. */
#define USED_BITS 20
#define USED_MASK ((UINT64_C(1) << USED_BITS) - 1)
#define MAX_COUNT 1000000u
#define NS_PER_MILLISECOND 1000000

/* Made when a site first holds something back. It outlives the site, and points to none of it. */
struct tally {
	struct tally *next;
	uint64_t unreported;
	const struct tgp_tagset *tagset;
	int level; /* the most severe that was held back */
	int line;
	char file[];
};

static struct tally *tallies;

/* Release: whoever finds the tally, by the site or by the list, sees it filled in. */
static TGPI_COLD struct tally *add_tally(struct tgp_log_limit_ *limit,
					 const struct tgpi_origin *origin)
{
	size_t file_size = strlen(origin->file) + 1;
	struct tally *tally = tgpi_arena_alloc(sizeof(*tally) + file_size);
	void *rival = NULL;

	if (!tally) {
		tgpi_region_count_loss(TGPI_LOSS_LOG_LINES, 1);
		return NULL;
	}
	tally->tagset = origin->tagset;
	tally->level = origin->level;
	tally->line = origin->line;
	memcpy(tally->file, origin->file, file_size);

	/* Listed first, so that a child forked in between cannot count into an unlisted one. */
	tally->next = TGPI_LOAD(tallies);
	while (!__atomic_compare_exchange_n(&tallies, &tally->next, tally, true, __ATOMIC_RELEASE,
					    __ATOMIC_RELAXED))
		continue;
	return __atomic_compare_exchange_n(&limit->private_[0], &rival, tally, false,
					   __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)
		       ? tally
		       : rival;
}

static void hold_back(struct tgp_log_limit_ *limit, struct tgpi_origin origin)
{
	struct tally *tally = TGPI_LOAD_ACQUIRE(limit->private_[0]);

	if (!tally) {
		struct tgpi_guard guard;

		tgpi_guard_enter(&guard);
		tally = add_tally(limit, &origin);
		tgpi_guard_leave(&guard);
		if (!tally)
			return;
	}
	if (origin.level < TGPI_LOAD(tally->level))
		TGPI_STORE(tally->level, origin.level);
	TGPI_FETCH_ADD(tally->unreported, 1);
}

bool tgp_log_first_(struct tgp_log_limit_ *limit, struct tgp_log_site_ *site, int level,
		    const char *file, int line)
{
	if (!TGPI_LOAD(limit->state_) && !__atomic_exchange_n(&limit->state_, 1, __ATOMIC_RELAXED))
		return true;
	hold_back(limit, tgpi_origin_of(site, level, file, line));
	return false;
}

/* Return: the state after one more message, or 0 if there may be none yet. */
static uint64_t next_state(uint64_t state, unsigned int count, unsigned int milliseconds)
{
	uint64_t now = tgpi_clock_ns(CLOCK_MONOTONIC) / NS_PER_MILLISECOND;
	uint64_t used = state & USED_MASK;

	if (count == 0)
		return 0;
	if (used == 0 || now - (state >> USED_BITS) >= milliseconds)
		return now << USED_BITS | 1;
	return used < count && used < MAX_COUNT ? state + 1 : 0;
}

/* Acquire and release: the clock is read after the state, so never before its period began. */
bool tgp_log_admit_(struct tgp_log_limit_ *limit, struct tgp_log_site_ *site, int level,
		    const char *file, int line, unsigned int count, unsigned int milliseconds)
{
	uint64_t state = TGPI_LOAD_ACQUIRE(limit->state_);

	for (uint64_t next; (next = next_state(state, count, milliseconds));)
		if (__atomic_compare_exchange_n(&limit->state_, &state, next, true,
						__ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
			return true;
	hold_back(limit, tgpi_origin_of(site, level, file, line));
	return false;
}

/* Return: whether @tally had anything to report, which has then moved to @text. */
static bool take_count(struct tally *tally, struct tgpi_buffer *text)
{
	uint64_t count = tally ? __atomic_exchange_n(&tally->unreported, 0, __ATOMIC_RELAXED) : 0;

	if (count)
		tgpi_buffer_printf(text, " [%" PRIu64 " message%s held back]", count,
				   count == 1 ? "" : "s");
	return count != 0;
}

void tgp_log_write_admitted_(struct tgp_log_limit_ *limit, struct tgp_log_site_ *site, int level,
			     const char *file, int line, const char *format, ...)
{
	TGPI_BUFFER(text, 1024);
	struct tgpi_origin origin = tgpi_origin_of(site, level, file, line);
	va_list arguments;

	va_start(arguments, format);
	tgpi_compose_message(&text, format, arguments);
	va_end(arguments);
	take_count(TGPI_LOAD_ACQUIRE(limit->private_[0]), &text);
	tgpi_compose_send_text(&origin, &text);
}

void tgpi_log_report_held_back(void)
{
	for (struct tally *tally = TGPI_LOAD_ACQUIRE(tallies); tally; tally = tally->next) {
		TGPI_BUFFER(text, 512);
		struct tgpi_origin origin = { tally->tagset, tally->file, tally->line,
					      TGPI_LOAD(tally->level) };

		tgpi_buffer_printf(&text, "%s:%d:", tally->file, tally->line);
		if (take_count(tally, &text))
			tgpi_compose_send_text(&origin, &text);
	}
}

void tgpi_log_forget_held_back(void)
{
	for (struct tally *tally = TGPI_LOAD_ACQUIRE(tallies); tally; tally = tally->next)
		TGPI_STORE(tally->unreported, 0);
}
