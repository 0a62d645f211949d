#include "decode/journal.h"

static int walk_chunk(const struct tgpi_span *span, enum tgpi_journal_type type,
		      tgpi_journal_visitor *visit, void *context)
{
	size_t offset = sizeof(struct tgpi_journal_chunk);
	int rc = 0;

	while (rc == 0 && offset < span->size) {
		const struct tgpi_journal_head *entry =
			(const void *)((const char *)span->record + offset);
		uint32_t size = TGPI_LOAD(entry->size);

		if (!size)
			break;
		if (size < sizeof(*entry) || size > span->size - offset)
			return -EBADMSG;
		if (TGPI_LOAD_ACQUIRE(entry->type) == type)
			rc = visit(context, entry + 1, size - sizeof(*entry));
		offset += TGPI_ROUND_UP(size, TGPI_JOURNAL_ALIGN);
	}
	return rc;
}

int tgpi_journal_walk(struct tgpi_decoder *decoder, enum tgpi_journal_type type,
		      tgpi_journal_visitor *visit, void *context)
{
	for (const struct tgpi_span *span = decoder->spans[TGPI_RECORD_JOURNAL].first; span;
	     span = span->next) {
		int rc = walk_chunk(span, type, visit, context);

		if (rc == -EBADMSG)
			return tgpi_decode_fault(decoder, span, "has an impossible entry");
		if (rc < 0)
			return rc;
	}
	return 0;
}
