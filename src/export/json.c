/*
 * jansson writes the users' text. The rest is printed directly: its integers stop at 2^63, and a
 * sample of 100,000 counters should stream. Names hold nothing that needs escaping.
 */
#include "base/format.h"
#include "base/name.h"
#include "base/text.h"
#include "export/export.h"
#include <errno.h>
#include <inttypes.h>
#include <jansson.h>
#include <string.h>

#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

struct writer {
	FILE *out;
	bool out_of_memory;
};

static void print_text(struct writer *writer, const char *key, const char *text)
{
	char valid[TGPI_MAX_STRING * (sizeof(REPLACEMENT_CHARACTER) - 1)], *next = valid;

	for (const char *end = text + strnlen(text, TGPI_MAX_STRING); text < end;) {
		size_t length = tgpi_utf8_character(text, (size_t)(end - text));

		next = length ? mempcpy(next, text, length)
			      : mempcpy(next, REPLACEMENT_CHARACTER, strlen(REPLACEMENT_CHARACTER));
		text += length ? length : 1;
	}

	json_t *string = json_stringn(valid, (size_t)(next - valid));

	fprintf(writer->out, ", \"%s\": ", key);
	json_dumpf(string, writer->out, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
	writer->out_of_memory |= !string;
	json_decref(string);
}

static void print_timer(FILE *out, const struct tgp_entry *entry)
{
	const struct tgp_times *times = &entry->times;

	fprintf(out,
		", \"count\": %" PRIu64 ", \"total_ns\": %" PRIu64 ", \"self_ns\": %" PRIu64
		", \"max_ns\": %" PRIu64 ", \"open\": %" PRIu64 ", \"abandoned\": %" PRIu64
		", \"untimed\": %" PRIu64,
		times->count, times->total_ns, times->self_ns, times->max_ns, times->open,
		entry->abandoned, entry->untimed);
}

static void print_entry(struct writer *writer, const struct tgp_entry *entry)
{
	static const char *const units[] = {
		[TGP_UNIT_EVENTS] = "events",
		[TGP_UNIT_BYTES] = "bytes",
		[TGP_UNIT_NANOSECONDS] = "nanoseconds",
	};
	FILE *out = writer->out;

	fprintf(out, "\"%s\": {\"kind\": \"%s\"", entry->name, tgpi_kind_name(entry->kind));
	switch (entry->kind) {
	case TGP_KIND_COUNTER:
		fprintf(out, ", \"value\": %" PRIu64, entry->counter);
		break;
	case TGP_KIND_GAUGE:
		fprintf(out, ", \"value\": %" PRId64, entry->gauge);
		break;
	case TGP_KIND_STRING:
		print_text(writer, "value", entry->string);
		fprintf(out, ", \"truncated\": %s", entry->truncated ? "true" : "false");
		break;
	case TGP_KIND_TIMER:
		print_timer(out, entry);
		break;
	}
	if (entry->unit != TGP_UNIT_NONE)
		fprintf(out, ", \"unit\": \"%s\"", units[entry->unit]);
	if (*entry->description)
		print_text(writer, "description", entry->description);
	fputc('}', out);
}

int tgpi_export_json(FILE *out, const struct tgp_snapshot *snapshot)
{
	struct writer writer = { .out = out };

	fprintf(out,
		"{\"pid\": %d, \"state\": \"%s\", \"start_unix_ns\": %" PRId64
		", \"uptime_ns\": %" PRIu64 ", \"counters\": {",
		(int)snapshot->pid, tgpi_state_name(snapshot->state), snapshot->start_unix_ns,
		snapshot->uptime_ns);
	for (size_t i = 0; i < snapshot->entry_count; i++) {
		fputs(i ? ", " : "", out);
		print_entry(&writer, snapshot->entries[i]);
	}
	fputs("}, \"milestones\": [", out);
	for (size_t i = 0; i < snapshot->milestone_count; i++) {
		fprintf(out, "%s{\"uptime_ns\": %" PRIu64, i ? ", " : "",
			snapshot->milestones[i]->uptime_ns);
		print_text(&writer, "name", snapshot->milestones[i]->name);
		fputc('}', out);
	}
	fputs("], \"missing\": {", out);
	for (size_t i = 0; i < snapshot->loss_count; i++)
		fprintf(out, "%s\"%s\": %" PRIu64, i ? ", " : "", snapshot->losses[i]->name,
			snapshot->losses[i]->count);
	fputs("}}\n", out);
	return writer.out_of_memory ? -ENOMEM : 0;
}
