/* A snapshot for jstat. Names that we make up hold a colon, which no counter's name does. */
#include "base/buffer.h"
#include "base/clock.h"
#include "base/format.h"
#include "export/export.h"
#include "snapshot/hsperfdata_format.h"
#include <errno.h>

/* jcmd sends SIGQUIT to a process whose capabilities start with 1. */
#define CAPABILITIES "sun.rt.jvmCapabilities"
#define NO_CAPABILITIES "0000000000000000000000000000000000000000000000000000000000000000"

struct writer {
	struct tgpi_buffer *entries;
	struct tgpi_hsperf_prologue prologue;
};

static void pad_to(struct tgpi_buffer *buffer, size_t length)
{
	static const char zeros[sizeof(int64_t)];

	if (!buffer->failed)
		tgpi_buffer_add(buffer, zeros, length - buffer->length);
}

/* Without a @value, the entry counts as overflow. */
static void add(struct writer *writer, const char *name, const char *suffix,
		struct tgpi_hsperf_head head, const void *value)
{
	struct tgpi_buffer *entries = writer->entries;
	size_t start = entries->length, name_end = sizeof(head) + strlen(name) + strlen(suffix) + 1;
	size_t size = head.vector_length ? head.vector_length : sizeof(int64_t);
	size_t offset = head.vector_length ? name_end : TGPI_ROUND_UP(name_end, sizeof(int64_t));

	head.length = (uint32_t)TGPI_ROUND_UP(offset + size, sizeof(int64_t));
	head.name_offset = sizeof(head);
	head.value_offset = (uint32_t)offset;
	head.flags = TGPI_HSPERF_SUPPORTED;
	if (!value) {
		writer->prologue.overflow += head.length;
		return;
	}
	tgpi_buffer_add(entries, &head, sizeof(head));
	tgpi_buffer_add_text(entries, name);
	tgpi_buffer_add(entries, suffix, strlen(suffix) + 1);
	pad_to(entries, start + offset);
	tgpi_buffer_add(entries, value, size);
	pad_to(entries, start + head.length);
	writer->prologue.entry_count++;
}

static struct tgpi_hsperf_head number_head(enum tgp_unit unit, uint8_t variability)
{
	static const uint8_t units[] = {
		[TGP_UNIT_NONE] = TGPI_HSPERF_NONE,   [TGP_UNIT_EVENTS] = TGPI_HSPERF_EVENTS,
		[TGP_UNIT_BYTES] = TGPI_HSPERF_BYTES, [TGP_UNIT_NANOSECONDS] = TGPI_HSPERF_TICKS,
		[TGP_UNIT_HERTZ] = TGPI_HSPERF_HERTZ,
	};

	return (struct tgpi_hsperf_head){ .type = 'J',
					  .unit = units[unit],
					  .variability = variability };
}

/* Java would show what is past INT64_MAX as negative. */
static void add_unsigned(struct writer *writer, const char *name, const char *suffix,
			 struct tgpi_hsperf_head head, uint64_t value)
{
	add(writer, name, suffix, head, value <= INT64_MAX ? &value : NULL);
}

static void add_timer(struct writer *writer, const struct tgp_entry *timer)
{
	struct tgpi_hsperf_head calls = number_head(TGP_UNIT_EVENTS, TGPI_HSPERF_MONOTONIC);
	struct tgpi_hsperf_head time = number_head(TGP_UNIT_NANOSECONDS, TGPI_HSPERF_MONOTONIC);
	struct tgpi_hsperf_head level = number_head(TGP_UNIT_NANOSECONDS, TGPI_HSPERF_VARIABLE);

	add_unsigned(writer, timer->name, ":count", calls, timer->times.count);
	add_unsigned(writer, timer->name, ":total", time, timer->times.total_ns);
	add_unsigned(writer, timer->name, ":self", time, timer->times.self_ns);
	add_unsigned(writer, timer->name, ":max", level, timer->times.max_ns);
	add_unsigned(writer, timer->name, ":open", number_head(TGP_UNIT_NONE, TGPI_HSPERF_VARIABLE),
		     timer->times.open);
	add_unsigned(writer, timer->name, ":abandoned", calls, timer->abandoned);
	add_unsigned(writer, timer->name, ":untimed", calls, timer->untimed);
	if (!timer->histogram || !timer->histogram->count)
		return;
	add_unsigned(writer, timer->name, ":p50", level, timer->histogram->p50_ns);
	add_unsigned(writer, timer->name, ":p90", level, timer->histogram->p90_ns);
	add_unsigned(writer, timer->name, ":p99", level, timer->histogram->p99_ns);
}

static void add_entry(struct writer *writer, const struct tgp_entry *entry, const char *suffix)
{
	switch (entry->kind) {
	case TGP_KIND_COUNTER:
		add_unsigned(writer, entry->name, suffix,
			     number_head(entry->unit, TGPI_HSPERF_MONOTONIC), entry->counter);
		break;
	case TGP_KIND_GAUGE:
		add(writer, entry->name, suffix, number_head(entry->unit, TGPI_HSPERF_VARIABLE),
		    &entry->gauge);
		break;
	case TGP_KIND_STRING:
		add(writer, entry->name, suffix,
		    (struct tgpi_hsperf_head){ .vector_length = (uint32_t)strlen(entry->string) + 1,
					       .type = 'B',
					       .unit = TGPI_HSPERF_STRING,
					       .variability = TGPI_HSPERF_VARIABLE },
		    entry->string);
		break;
	case TGP_KIND_TIMER:
		add_timer(writer, entry);
		break;
	}
}

static bool have_one_value(const struct tgp_entry *one, const struct tgp_entry *other)
{
	return one->kind == other->kind && one->counter == other->counter &&
	       one->gauge == other->gauge &&
	       (one->kind != TGP_KIND_STRING || strcmp(one->string, other->string) == 0);
}

/* The JDK's tools act on a few names, so a counter that has one of them must step aside. */
static void add_entries(struct writer *writer, const struct tgp_snapshot *snapshot)
{
	const struct tgp_entry reserved[] = {
		{ .name = TGPI_HSPERF_FREQUENCY,
		  .kind = TGP_KIND_GAUGE,
		  .unit = TGP_UNIT_HERTZ,
		  .gauge = TGPI_NS_PER_SECOND },
		{ .name = TGPI_HSPERF_UPTIME,
		  .kind = TGP_KIND_COUNTER,
		  .unit = TGP_UNIT_NANOSECONDS,
		  .counter = snapshot->uptime_ns },
		{ .name = TGPI_HSPERF_START_MS,
		  .kind = TGP_KIND_GAUGE,
		  .gauge = snapshot->start_unix_ns / TGPI_HSPERF_NS_PER_MS },
		{ .name = TGPI_HSPERF_COMMAND,
		  .kind = TGP_KIND_STRING,
		  .string = snapshot->command },
		{ .name = CAPABILITIES, .kind = TGP_KIND_STRING, .string = NO_CAPABILITIES },
	};

	for (size_t i = 0; i < TGPI_LENGTH(reserved); i++)
		add_entry(writer, &reserved[i], "");
	for (size_t i = 0; i < snapshot->entry_count; i++) {
		const struct tgp_entry *entry = snapshot->entries[i], *rival = NULL;

		for (size_t j = 0; j < TGPI_LENGTH(reserved); j++)
			if (strcmp(entry->name, reserved[j].name) == 0)
				rival = &reserved[j];
		if (!rival || !have_one_value(entry, rival))
			add_entry(writer, entry, rival ? ":original" : "");
	}
}

int tgpi_export_hsperfdata(FILE *out, const struct tgp_snapshot *snapshot)
{
	TGPI_BUFFER(entries, 4096);
	struct writer writer = { &entries,
				 { .is_little_endian = TGPI_HSPERF_NATIVE_ORDER,
				   .major = TGPI_HSPERF_MAJOR,
				   .accessible = 1,
				   .first_entry = sizeof(writer.prologue) } };

	add_entries(&writer, snapshot);
	for (size_t i = 0; i < snapshot->loss_count; i++)
		add_unsigned(&writer, "tagperf:missing:", snapshot->losses[i]->name,
			     number_head(TGP_UNIT_NONE, TGPI_HSPERF_VARIABLE),
			     snapshot->losses[i]->count);
	if (entries.failed)
		return -ENOMEM;
	if (entries.length > TGPI_HSPERF_MAX_SIZE - sizeof(writer.prologue))
		return -EFBIG;
	memcpy(writer.prologue.magic, TGPI_HSPERF_MAGIC, sizeof(writer.prologue.magic));
	writer.prologue.used = (uint32_t)(sizeof(writer.prologue) + entries.length);
	fwrite(&writer.prologue, sizeof(writer.prologue), 1, out);
	fwrite(entries.bytes, 1, entries.length, out);
	return 0;
}
