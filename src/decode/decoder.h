/*
 * What the steps of decoding share. Each fetches a field of the region once, checks it, and then
 * uses only its copy. They return 0, -EBADMSG or -ENOMEM.
 */
#ifndef TGPI_DECODE_DECODER_H
#define TGPI_DECODE_DECODER_H

#include "base/compiler.h"
#include "decode/decode.h"
#include <errno.h>

/* A writer in a tight loop rarely wins ten rounds in a row. */
#define TGPI_MAX_READ_TRIES 1000

/* A record that lies inside the region, and is at least TGPI_RECORD_ALIGN bytes long. */
struct tgpi_span {
	const void *record;
	uint32_t size;
	struct tgpi_span *next;
};

struct tgpi_span_list {
	struct tgpi_span *first;
	struct tgpi_span *last;
	size_t count;
	size_t bytes;
};

struct tgpi_open_call {
	const struct tgpi_frame *frame;
	struct tgpi_frame seen;
	uint64_t total_ticks;
	uint64_t self_ticks;
};

struct tgpi_decoder {
	const struct tgpi_region_view *view;
	struct tgpi_snapshot *snapshot;
	struct tgpi_pool scratch;
	struct tgpi_span_list spans[TGPI_RECORD_JOURNAL + 1]; /* by type */
	uint64_t now_ticks;
	uint64_t unsteady_values;
	struct tgp_entry *entries; /* by number */
	size_t entry_count;
	struct tgpi_bucket_sums *bucket_sums; /* by number; NULL if no timer has a histogram */
	const struct tgpi_span **stacks;      /* by thread number, with gaps */
	size_t stack_count;
	struct tgpi_open_call *open_calls;
	size_t open_call_count;
};

/* In this order: a call must be seen open before its node is read, or it could be missed. */
int tgpi_decode_entries(struct tgpi_decoder *decoder);
int tgpi_decode_stacks(struct tgpi_decoder *decoder);
int tgpi_decode_tree(struct tgpi_decoder *decoder);

/* Before and after the tree, so that a timer's count and max cover the calls in its buckets. */
int tgpi_decode_buckets(struct tgpi_decoder *decoder);
int tgpi_decode_percentiles(struct tgpi_decoder *decoder);

/* After the rest, if the view wants it. */
int tgpi_decode_trace(struct tgpi_decoder *decoder);

/* A chunk goes on filling, so its nodes can name entries and labels that came after the view. */
bool tgpi_view_may_lack_records(const struct tgpi_region_view *view);

/* Return: the ended calls of @node, with their times in ticks. */
struct tgp_times tgpi_read_times(struct tgpi_decoder *decoder, const struct tgpi_node *node);

/* Call @read for each record of @type, until it fails. */
int tgpi_decode_each(struct tgpi_decoder *decoder, enum tgpi_record_type type,
		     int (*read)(struct tgpi_decoder *, const struct tgpi_span *));

/* Return: the model's node for the region's node @id, or NULL. */
typedef const struct tgp_node *tgpi_node_finder(const void *tree, uint32_t id);

/* The last part of decoding the tree. */
int tgpi_decode_threads(struct tgpi_decoder *decoder, tgpi_node_finder *find_node,
			const void *tree);

/* Return: how many frames of the stack @span are in use. */
size_t tgpi_stack_depth(const struct tgpi_span *span);

/* Return: false if the frame is free, or holds a call that began after @now. */
bool tgpi_read_frame(const struct tgpi_frame *frame, uint64_t now, struct tgpi_frame *seen);

/* Say what is wrong with the record of @span: @problem follows "the ... record at offset N". */
void tgpi_decode_blame(const struct tgpi_decoder *decoder, const struct tgpi_span *span,
		       const char *problem);

static inline int tgpi_decode_fault(const struct tgpi_decoder *decoder,
				    const struct tgpi_span *span, const char *problem)
{
	tgpi_decode_blame(decoder, span, problem);
	return -EBADMSG;
}

/*
 * Read a stack from the inside out: a call that ends meanwhile is then in its outer frame's
 * child_ticks. @inner_ticks starts at 0. Return: as tgpi_read_frame().
 */
bool tgpi_read_open_call(const struct tgpi_frame *frame, uint64_t now, uint64_t *inner_ticks,
			 struct tgpi_open_call *call);

/* Return: the nanoseconds from the start of the process to @ticks. */
uint64_t tgpi_decode_uptime(const struct tgpi_decoder *decoder, uint64_t ticks);

/* Add a record to the end of @list. */
int tgpi_list_span(struct tgpi_decoder *decoder, struct tgpi_span_list *list, const void *record,
		   uint32_t size);

/* Copy the string at @text, which must end inside @span and within @limit bytes. */
int tgpi_decode_text(struct tgpi_decoder *decoder, const struct tgpi_span *span, const char *text,
		     size_t limit, const char **out);

/* Return: the entry @number if it is of @kind, or NULL. */
static inline struct tgp_entry *tgpi_decoded_entry(const struct tgpi_decoder *decoder,
						   uint32_t number, enum tgp_kind kind)
{
	return number < decoder->entry_count && decoder->entries[number].kind == kind
		       ? &decoder->entries[number]
		       : NULL;
}

static inline uint64_t tgpi_decode_ticks(const struct tgpi_decoder *decoder, uint64_t ticks)
{
	double ns = (double)ticks * decoder->view->tick_length_ns;

	return ns < 0x1p64 ? (uint64_t)ns : UINT64_MAX;
}

#endif
