#include "log/config/history.h"

#include "base/lock.h"
#include <sys/mman.h>

#define MAX_PERMANENT_ENTRIES 10000

/* Changed under the lock of base/lock.h, so that a forked child finds it whole. */
static struct tgpi_history *current;
static uint64_t current_deadline_ns;

/* Mapped, since a request from outside is served inside a log statement. */
struct mapped_history {
	struct tgpi_history history;
	char first_entries[4000];
};

struct tgpi_history *tgpi_history_new(void)
{
	struct mapped_history *mapped = mmap(NULL, sizeof(*mapped), PROT_READ | PROT_WRITE,
					     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (mapped == MAP_FAILED)
		return NULL;
	mapped->history.entries.bytes = mapped->first_entries;
	mapped->history.entries.capacity = sizeof(mapped->first_entries);
	return &mapped->history;
}

void tgpi_history_free(struct tgpi_history *history)
{
	if (!history)
		return;
	tgpi_buffer_release(&history->entries);
	munmap(history, sizeof(struct mapped_history));
}

static bool is_permanent(struct tgpi_history_entry entry)
{
	return !*entry.source && !entry.deadline_ns;
}

void tgpi_history_add(struct tgpi_history *history, struct tgpi_history_entry entry)
{
	tgpi_buffer_add(&history->entries, &entry.deadline_ns, sizeof(entry.deadline_ns));
	tgpi_buffer_add(&history->entries, entry.source, strlen(entry.source) + 1);
	tgpi_buffer_add(&history->entries, entry.option, strlen(entry.option) + 1);
	++*(is_permanent(entry) ? &history->permanent_count : &history->removable_count);
	if (entry.deadline_ns &&
	    (!history->first_deadline_ns || entry.deadline_ns < history->first_deadline_ns))
		history->first_deadline_ns = entry.deadline_ns;
}

bool tgpi_history_next(const struct tgpi_history *history, size_t *position,
		       struct tgpi_history_entry *out)
{
	if (!history || *position == history->entries.length)
		return false;

	const char *start = history->entries.bytes + *position;

	memcpy(&out->deadline_ns, start, sizeof(out->deadline_ns));
	out->source = start + sizeof(out->deadline_ns);
	out->option = out->source + strlen(out->source) + 1;
	*position += (size_t)(out->option - start) + strlen(out->option) + 1;
	return true;
}

struct tgpi_history *tgpi_history_current(void)
{
	return current;
}

struct tgpi_history *tgpi_history_install(struct tgpi_history *history)
{
	struct tgpi_history *previous = current;
	struct tgpi_guard guard;

	tgpi_lock(&guard);
	current = history;
	TGPI_STORE(current_deadline_ns, history ? history->first_deadline_ns : 0);
	tgpi_unlock(&guard);
	return previous;
}

uint64_t tgpi_history_deadline(void)
{
	return TGPI_LOAD(current_deadline_ns);
}

int tgpi_history_reserve(size_t length, struct tgpi_buffer *reason)
{
	struct tgpi_guard guard;

	if (!current)
		return 0;
	if (current->permanent_count >= MAX_PERMANENT_ENTRIES)
		return tgpi_refuse(
			reason, ENOSPC,
			"Can not apply more than %d different options after a configuration file.",
			MAX_PERMANENT_ENTRIES);
	tgpi_lock(&guard);

	bool has_room = tgpi_buffer_reserve(&current->entries, sizeof(uint64_t) + length + 2);

	current->entries.failed = false;
	tgpi_unlock(&guard);
	return has_room ? 0 : tgpi_refuse(reason, ENOMEM, "Could not keep the option: %m");
}

/*
 * Of an option that is given again and again, the first use may have made its output and the last
 * one decides the levels. Those between change nothing in the end.
 */
static void forget_middle_use(const char *option)
{
	struct tgpi_buffer *entries = &current->entries;
	struct tgpi_history_entry entry;
	bool seen = false;

	for (size_t start = 0, end = 0; tgpi_history_next(current, &end, &entry); start = end) {
		if (!is_permanent(entry) || strcmp(entry.option, option) != 0)
			continue;
		if (seen) {
			memmove(entries->bytes + start, entries->bytes + end,
				entries->length - end);
			entries->length -= end - start;
			current->permanent_count--;
			return;
		}
		seen = true;
	}
}

void tgpi_history_note(const char *option)
{
	struct tgpi_guard guard;

	if (!current)
		return;
	tgpi_lock(&guard);
	forget_middle_use(option);
	tgpi_history_add(current, (struct tgpi_history_entry){ option, "", 0 });
	tgpi_unlock(&guard);
}
