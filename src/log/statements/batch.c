/* Lines that are written together, each at its own level. */
#include "base/region.h"
#include "log/statements/compose.h"
#include "log/tags/tagset.h"
#include <inttypes.h>
#include <tagperf/log_text.h>

struct tgp_batch {
	struct tgp_log_site_ *site; /* NULL for a handle */
	const char *tags;
	struct tgpi_origin origin; /* its level is that of the most severe line, or off */
	uint64_t left_out[TGPI_RANKS];
	struct tgpi_buffer text;
	struct tgpi_buffer levels; /* a byte for each line of the text */
	char first_levels[96];
	char first_text[];
};

#define FIRST_TEXT_SIZE (sizeof(struct tgp_batch_room_) - sizeof(struct tgp_batch))

_Static_assert(sizeof(struct tgp_batch) < sizeof(struct tgp_batch_room_), "the size is frozen");

struct tgp_batch *tgp_tagset_batch_begin_(const struct tgp_tagset *tagset, const char *file,
					  int line, struct tgp_batch_room_ *room)
{
	struct tgp_batch *batch = (struct tgp_batch *)room;

	batch->site = NULL;
	batch->origin = (struct tgpi_origin){ tagset, file, line, TGP_LEVEL_OFF };
	return batch;
}

struct tgp_batch *tgp_batch_begin_(struct tgp_log_site_ *site, const char *tags, const char *file,
				   int line, struct tgp_batch_room_ *room)
{
	struct tgp_batch *batch = tgp_tagset_batch_begin_(NULL, file, line, room);

	batch->site = site;
	batch->tags = tags;
	return batch;
}

bool tgp_batch_enabled(const struct tgp_batch *batch, int level)
{
	if (!batch || !tgpi_level_is_valid(level))
		return false;
	if (!batch->site)
		return tgp_tagset_enabled(batch->origin.tagset, level);
	return tgp_log_unmuted_(batch->site, level) &&
	       tgp_log_check_(batch->site, level, batch->tags);
}

/* Left until the first line, which a muted batch never has. */
static void prepare(struct tgp_batch *batch, int level)
{
	if (batch->site)
		batch->origin.tagset = TGPI_LOAD_ACQUIRE(batch->site->private_);
	batch->origin.level = level;
	memset(batch->left_out, 0, sizeof(batch->left_out));
	batch->text =
		(struct tgpi_buffer){ .bytes = batch->first_text, .capacity = FIRST_TEXT_SIZE };
	batch->levels = (struct tgpi_buffer){ .bytes = batch->first_levels,
					      .capacity = sizeof(batch->first_levels) };
}

/* End the text that was added from @start on. Return: false, having undone it, without memory. */
static bool finish_lines(struct tgp_batch *batch, size_t start, int level)
{
	size_t lines_before = batch->levels.length;
	struct tgpi_span rest = { batch->text.bytes + start, batch->text.length - start }, line;

	while (tgpi_span_next(&rest, '\n', &line))
		tgpi_buffer_add(&batch->levels, &(uint8_t){ (uint8_t)level }, 1);
	tgpi_buffer_add_text(&batch->text, "\n");
	if (!batch->text.failed && !batch->levels.failed)
		return true;
	batch->text.length = start;
	batch->levels.length = lines_before;
	batch->text.failed = batch->levels.failed = false;
	return false;
}

void tgp_batch_vwrite_(struct tgp_batch *batch, int level, const char *format, va_list arguments)
{
	if (batch->origin.level == TGP_LEVEL_OFF)
		prepare(batch, level);
	if (level < batch->origin.level)
		batch->origin.level = level;

	size_t start = batch->text.length;

	if (start < TGPI_MAX_MESSAGE) {
		tgpi_compose_message(&batch->text, format, arguments);
		if (finish_lines(batch, start, level))
			return;
	}
	batch->left_out[tgpi_level_rank(level)]++;
}

void tgp_batch_write_(struct tgp_batch *batch, int level, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	tgp_batch_vwrite_(batch, level, format, arguments);
	va_end(arguments);
}

/* A note for each level, so that an output hears only of what it would have taken. */
static TGPI_COLD void note_left_out(struct tgp_batch *batch, int rank)
{
	size_t start = batch->text.length;
	uint64_t count = batch->left_out[rank];

	tgpi_buffer_printf(&batch->text, "[batch truncated: %" PRIu64 " %s message%s left out]",
			   count, tgpi_level_name(tgpi_rank_level(rank)), count == 1 ? "" : "s");
	finish_lines(batch, start, tgpi_rank_level(rank));
	tgpi_region_count_loss(TGPI_LOSS_LOG_LINES, count);
}

static void keep_lines_up_to(struct tgp_batch *batch, int max_level)
{
	struct tgpi_span rest = { batch->text.bytes, batch->text.length }, line;
	size_t count = batch->levels.length;

	batch->text.length = batch->levels.length = 0;
	for (size_t i = 0; i < count && tgpi_span_next(&rest, '\n', &line); i++) {
		if (batch->levels.bytes[i] > max_level)
			continue;
		memmove(batch->text.bytes + batch->text.length, line.text, line.length + 1);
		batch->text.length += line.length + 1;
		batch->levels.bytes[batch->levels.length++] = batch->levels.bytes[i];
	}
}

/* The most verbose outputs come first, so that the text only has to shrink. */
static void write_to_outputs(struct tgp_batch *batch)
{
	uint64_t served = 0;

	for (int level = TGP_LEVEL_TRACE; level >= batch->origin.level; level -= TGPI_LEVEL_STEP) {
		uint64_t slots = tgpi_tagset_outputs(batch->origin.tagset, level) & ~served;

		if (!slots)
			continue;
		keep_lines_up_to(batch, level);

		struct tgpi_message message = tgpi_message_from(&batch->origin, &batch->text);

		message.is_batch = true;
		message.is_repeat = served != 0;
		served |= slots;
		message.levels = (const uint8_t *)batch->levels.bytes;
		if (batch->text.length)
			tgpi_compose_send(slots, &message, true);
	}
}

void tgp_batch_end_(struct tgp_batch *batch)
{
	if (batch->origin.level == TGP_LEVEL_OFF)
		return;
	for (int rank = 0; rank < TGPI_RANKS; rank++)
		if (batch->left_out[rank])
			note_left_out(batch, rank);
	write_to_outputs(batch);
	tgpi_buffer_release(&batch->text);
	tgpi_buffer_release(&batch->levels);
}
