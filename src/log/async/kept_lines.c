#include "log/async/kept_lines.h"

#include "base/clock.h"
#include "base/journal.h"
#include "base/text.h"
#include "log/tags/tagset.h"
#include <string.h>

bool tgpi_lines_are_kept;

static void keep_line(const struct tgpi_message *line, uint64_t ticks)
{
	const struct tgp_tagset *tagset = line->tagset;
	bool is_cut = line->text.length > TGPI_MAX_JOURNAL_LINE;
	size_t length =
		is_cut ? tgpi_utf8_cut(line->text.text, TGPI_MAX_JOURNAL_LINE) : line->text.length;
	size_t mark_length = is_cut ? strlen(TGPI_JOURNAL_LINE_CUT) : 0;
	struct tgpi_journal_line *kept = tgpi_journal_begin(
		TGPI_JOURNAL_LOG_LINE, sizeof(*kept) + tagset->label_length + length + mark_length);

	if (!kept)
		return;
	kept->ticks = ticks;
	kept->tid = line->tid;
	kept->level = (uint16_t)line->level;
	kept->tags_length = (uint16_t)tagset->label_length;

	char *text = mempcpy(kept->bytes, tagset->label, tagset->label_length);

	/* NOLINTNEXTLINE(bugprone-not-null-terminated-result): the size marks its end. */
	memcpy(mempcpy(text, line->text.text, length), TGPI_JOURNAL_LINE_CUT, mark_length);
	tgpi_journal_commit(TGPI_JOURNAL_LOG_LINE, kept);
}

TGPI_COLD void tgpi_lines_keep(const struct tgpi_message *message)
{
	struct tgpi_span rest = message->text;
	struct tgpi_message line = *message;
	uint64_t ticks = tgpi_ticks();

	if (!message->is_batch)
		keep_line(message, ticks);
	else if (!message->is_repeat)
		while (tgpi_message_next_line(&rest, &line))
			keep_line(&line, ticks);
}
