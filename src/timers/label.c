#include "timers/label.h"

#include "base/arena.h"
#include "base/lock.h"
#include "base/region.h"
#include "base/text.h"
#include <string.h>

struct label {
	struct tgpi_key text; /* seeded with the timer's number */
	uint32_t timer;
	uint32_t key;
	struct label *next;
};

static struct tgpi_table labels;
static struct label *first, **last_link = &first;
static bool limit_reached;

const char *tgpi_label_fit(char buffer[TGPI_MAX_LABEL + 1], const char *text)
{
	static const char ellipsis[] = "...";

	if (strnlen(text, TGPI_MAX_LABEL + 1) <= TGPI_MAX_LABEL)
		return text;

	size_t length = tgpi_utf8_cut(text, TGPI_MAX_LABEL + 1 - sizeof(ellipsis));

	memcpy(buffer, text, length);
	memcpy(buffer + length, ellipsis, sizeof(ellipsis));
	return buffer;
}

static bool append_record(const struct label *label)
{
	struct tgpi_label_record *record =
		tgpi_region_append(TGPI_RECORD_LABEL, sizeof(*record) + label->text.length + 1);

	if (!record)
		return false;
	record->entry = label->timer;
	memcpy(record->text, label->text.bytes, label->text.length);
	tgpi_region_publish();
	return true;
}

static struct tgpi_key *create(const struct tgpi_key *text, uint32_t timer)
{
	struct label *label =
		limit_reached ? NULL : tgpi_arena_alloc(sizeof(*label) + text->length);

	if (!label || tgpi_table_reserve(&labels) < 0)
		return NULL;
	label->text = *text;
	label->text.bytes = memcpy(label + 1, text->bytes, text->length);
	label->timer = timer;
	label->key = TGPI_KEY_LABEL | (uint32_t)labels.count;
	if (!append_record(label)) {
		TGPI_STORE(limit_reached, true);
		return NULL;
	}
	*last_link = label;
	last_link = &label->next;
	tgpi_table_insert(&labels, &label->text);
	TGPI_STORE(limit_reached, labels.count == TGPI_MAX_LABELS);
	return &label->text;
}

uint32_t tgpi_label_key(const struct tgpi_entry *timer, const char *text)
{
	char buffer[TGPI_MAX_LABEL + 1];
	const char *fitted = tgpi_label_fit(buffer, text);
	struct tgpi_key key = tgpi_key_make(fitted, strlen(fitted), timer->number);
	struct tgpi_key *found = tgpi_table_find(&labels, &key);
	struct tgpi_guard guard;

	if (!found && !TGPI_LOAD(limit_reached) && tgpi_lock(&guard)) {
		found = tgpi_table_find(&labels, &key);
		if (!found)
			found = create(&key, timer->number);
		tgpi_unlock(&guard);
	}
	if (found)
		return TGPI_KEY_OWNER(found, struct label, text)->key;
	tgpi_region_count_loss(TGPI_LOSS_LABELS, 1);
	return timer->number;
}

void tgpi_labels_republish(void)
{
	for (const struct label *label = first; label; label = label->next)
		append_record(label);
}
