#include "decode/decode.h"

#include "base/clock.h"
#include "decode/decoder.h"
#include "decode/journal.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct tgp_loss header_losses[TGPI_LOSS_KINDS] = {
	[TGPI_LOSS_REJECTED_NAMES] = { "rejected_names", "names that were rejected", 0 },
	[TGPI_LOSS_UPDATES] = { "dropped_updates", "updates that could not be stored", 0 },
	[TGPI_LOSS_LABELS] = { "dropped_labels", "calls that lost their label", 0 },
	[TGPI_LOSS_MILESTONES] = { "dropped_milestones", "milestones that were not kept", 0 },
	[TGPI_LOSS_LOG_LINES] = { "dropped_log_lines", "log lines that were not written", 0 },
	[TGPI_LOSS_UNSHARED_RECORDS] = { "unshared_records",
					 "records for which the shared region had no room", 0 },
	[TGPI_LOSS_HISTOGRAM_CALLS] = { "dropped_histogram_calls",
					"calls that are not in their timer's histogram", 0 },
	[TGPI_LOSS_INTERRUPTING_CALLS] = { "interrupting_calls",
					   "calls that were not traced, since they interrupted the tracer",
					   0 },
	[TGPI_LOSS_TRACED_CALLS] = { "untraced_calls", "calls that could not be traced", 0 },
	[TGPI_LOSS_JOURNAL_LINES] = { "unrecorded_log_lines",
				      "log lines that the timeline lacks; see record --journal or -Xperf:journal",
				      0 },
	[TGPI_LOSS_COMPILER_EVENTS] = { "unrecorded_compiler_events",
					"compiler events that had no room; see record --journal or -Xperf:journal",
					0 },
};
static const struct tgp_loss unknown_loss = { "other",
					      "losses of a kind that is newer than this reader",
					      0 };
static const struct tgp_loss unsteady_loss = { "unsteady_values",
					       "values that changed too fast to be read as a whole",
					       0 };
static const struct tgp_loss regions_loss = { "other_regions",
					      "further copies of libtagperf in this process", 0 };

#define MAX_LOSSES (TGPI_LOSS_KINDS + 3)

void tgpi_decode_blame(const struct tgpi_decoder *decoder, const struct tgpi_span *span,
		       const char *problem)
{
	static const char *const names[] = {
		[TGPI_RECORD_ENTRY] = "entry",
		[TGPI_RECORD_DESCRIPTION] = "description",
		[TGPI_RECORD_STRING] = "string",
		[TGPI_RECORD_SHARD] = "shard",
		[TGPI_RECORD_LABEL] = "label",
		[TGPI_RECORD_NODES] = "call tree",
		[TGPI_RECORD_STACK] = "stack",
		[TGPI_RECORD_MILESTONE] = "milestone",
		[TGPI_RECORD_REPLY] = "reply",
		[TGPI_RECORD_PROCESS] = "process",
		[TGPI_RECORD_HISTOGRAM] = "histogram",
		[TGPI_RECORD_BUCKETS] = "buckets",
		[TGPI_RECORD_JOURNAL] = "journal",
		[TGPI_RECORD_TRACE] = "trace",
		[TGPI_RECORD_MODULE] = "module",
		[TGPI_RECORD_SITE] = "site",
		[TGPI_RECORD_CALL_NODES] = "traced tree",
		[TGPI_RECORD_CALL_STACK] = "traced stack",
		[TGPI_RECORD_STAGED_CALLS] = "latest calls",
		[TGPI_RECORD_TIMELINE] = "timeline",
	};
	const struct tgpi_record *record = span->record;
	uint32_t type = TGPI_LOAD(record->type);

	if (decoder->view->cause)
		snprintf(decoder->view->cause, TGPI_CAUSE_SIZE, "the %s record at offset %td %s",
			 type < TGPI_LENGTH(names) && names[type] ? names[type] : "unknown",
			 (const char *)record - (const char *)decoder->view->header, problem);
}

static int blame_header(const struct tgpi_decoder *decoder)
{
	if (decoder->view->cause)
		snprintf(decoder->view->cause, TGPI_CAUSE_SIZE,
			 "its header puts the start or the end of the records where none can be");
	return -EBADMSG;
}

int tgpi_decode_text(struct tgpi_decoder *decoder, const struct tgpi_span *span, const char *text,
		     size_t limit, const char **out)
{
	size_t room = span->size - (size_t)(text - (const char *)span->record);
	size_t length = strnlen(text, room);

	if (length == room || length > limit)
		return tgpi_decode_fault(decoder, span,
					 "has a text that is too long or has no end");

	*out = tgpi_pool_copy(&decoder->snapshot->pool, text, length);
	return *out ? 0 : -ENOMEM;
}

int tgpi_list_span(struct tgpi_decoder *decoder, struct tgpi_span_list *list, const void *record,
		   uint32_t size)
{
	struct tgpi_span *span = tgpi_pool_alloc(&decoder->scratch, 1, sizeof(*span));

	if (!span)
		return -ENOMEM;
	*span = (struct tgpi_span){ record, size, NULL };
	*(list->last ? &list->last->next : &list->first) = span;
	list->last = span;
	list->count++;
	list->bytes += size;
	return 0;
}

static int list_spans(struct tgpi_decoder *decoder)
{
	const char *base = (const char *)decoder->view->header;
	size_t used = decoder->view->used;
	size_t offset = TGPI_LOAD(decoder->view->header->records_offset);

	if (offset < sizeof(struct tgpi_region_header) || offset > used ||
	    (offset | used) % TGPI_RECORD_ALIGN)
		return blame_header(decoder);
	while (offset < used) {
		const struct tgpi_record *record = (const void *)(base + offset);
		uint32_t size = TGPI_LOAD(record->size), type = TGPI_LOAD(record->type);

		if (!size || size % TGPI_RECORD_ALIGN || size > used - offset)
			return tgpi_decode_fault(decoder, &(struct tgpi_span){ .record = record },
						 "has an impossible size");
		if (type < TGPI_LENGTH(decoder->spans) &&
		    tgpi_list_span(decoder, &decoder->spans[type], record, size) < 0)
			return -ENOMEM;
		offset += size;
	}
	return 0;
}

uint64_t tgpi_decode_uptime(const struct tgpi_decoder *decoder, uint64_t ticks)
{
	uint64_t start = TGPI_LOAD(decoder->view->header->start_ticks);

	return tgpi_decode_ticks(decoder, tgpi_ticks_between(start, ticks));
}

static int decode_milestones(struct tgpi_decoder *decoder)
{
	const struct tgpi_span_list *spans = &decoder->spans[TGPI_RECORD_MILESTONE];
	struct tgpi_snapshot *snapshot = decoder->snapshot;
	struct tgp_milestone_time *next =
		tgpi_pool_alloc(&snapshot->pool, spans->count, sizeof(*next));
	const struct tgp_milestone_time **list =
		tgpi_pool_alloc(&snapshot->pool, spans->count, sizeof(void *));

	if (!next || !list)
		return -ENOMEM;
	snapshot->view.milestones = list;
	for (const struct tgpi_span *span = spans->first; span; span = span->next) {
		const struct tgpi_milestone_record *record = span->record;
		int rc = tgpi_decode_text(decoder, span, record->name, TGPI_MAX_LABEL, &next->name);

		if (rc < 0)
			return rc;
		next->uptime_ns = tgpi_decode_uptime(decoder, TGPI_LOAD(record->ticks));
		list[snapshot->view.milestone_count++] = next++;
	}
	return 0;
}

static int decode_identity(struct tgpi_decoder *decoder)
{
	const struct tgpi_span *span = decoder->spans[TGPI_RECORD_PROCESS].last;
	const struct tgpi_process_record *record = span ? span->record : NULL;
	const struct tgpi_identity *known = record ? &record->identity : decoder->view->identity;
	struct tgpi_snapshot *snapshot = decoder->snapshot;

	if (span && span->size < sizeof(*record))
		return tgpi_decode_fault(decoder, span, "is too short");
	if (!known)
		return 0;
	snapshot->view.program = tgpi_pool_copy(&snapshot->pool, known->program,
						strnlen(known->program, TGPI_MAX_NAME));
	snapshot->view.command = tgpi_pool_copy(&snapshot->pool, known->command,
						strnlen(known->command, TGPI_MAX_STRING));
	return snapshot->view.program && snapshot->view.command ? 0 : -ENOMEM;
}

struct loss_list {
	struct tgp_loss losses[MAX_LOSSES];
	const struct tgp_loss *pointers[MAX_LOSSES];
	size_t count;
};

static void add_loss(struct loss_list *list, const struct tgp_loss *kind, uint64_t count)
{
	struct tgp_loss *loss = &list->losses[list->count];

	if (!count)
		return;
	*loss = *kind;
	loss->count = count;
	list->pointers[list->count++] = loss;
}

static int decode_losses(struct tgpi_decoder *decoder)
{
	const struct tgpi_region_view *view = decoder->view;
	struct loss_list *list = tgpi_pool_alloc(&decoder->snapshot->pool, 1, sizeof(*list));
	uint64_t unknown = 0;

	if (!list)
		return -ENOMEM;
	for (size_t i = 0; i < TGPI_LENGTH(view->header->losses); i++) {
		uint64_t count = TGPI_LOAD(view->header->losses[i]);

		if (i >= TGPI_LOSS_KINDS)
			unknown += count;
		else if (i != TGPI_LOSS_UNSHARED_RECORDS || !view->sees_private_records)
			add_loss(list, &header_losses[i], count);
	}
	add_loss(list, &unknown_loss, unknown);
	add_loss(list, &unsteady_loss, decoder->unsteady_values);
	add_loss(list, &regions_loss, view->other_regions);
	decoder->snapshot->view.losses = list->pointers;
	decoder->snapshot->view.loss_count = list->count;
	return 0;
}

int tgpi_snapshot_decode(const struct tgpi_region_view *view, struct tgpi_snapshot **out)
{
	static int (*const steps[])(struct tgpi_decoder *) = {
		list_spans,	     tgpi_decode_entries,
		tgpi_decode_buckets, tgpi_decode_stacks,
		tgpi_decode_tree,    tgpi_decode_percentiles,
		decode_milestones,   tgpi_decode_trace,
		tgpi_decode_lines,   tgpi_decode_compiler_events,
		decode_identity,     decode_losses,
	};
	struct tgpi_snapshot *snapshot = tgpi_snapshot_new();
	struct tgpi_decoder decoder = { .view = view,
					.snapshot = snapshot,
					.now_ticks = view->now_ticks,
					.unsteady_values = view->unsteady_values };
	int rc = snapshot ? 0 : -ENOMEM;

	for (size_t i = 0; rc == 0 && i < TGPI_LENGTH(steps); i++)
		rc = steps[i](&decoder);
	tgpi_pool_free(&decoder.scratch);
	if (rc != 0) {
		tgpi_snapshot_free(snapshot);
		return rc;
	}
	snapshot->view.pid = view->pid;
	snapshot->view.state = view->state;
	snapshot->view.start_unix_ns = TGPI_LOAD(view->header->start_unix_ns);
	snapshot->view.uptime_ns = tgpi_decode_uptime(&decoder, decoder.now_ticks);
	*out = snapshot;
	return 0;
}
