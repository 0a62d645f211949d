#include "reader/hsperfdata.h"

#include "base/format.h"
#include "base/name.h"
#include "reader/error.h"
#include <endian.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum loss {
	LOSS_OVERFLOW,
	LOSS_NAMES,
	LOSS_ENTRIES,
	LOSS_TICKS,
	LOSS_KINDS
};

static const struct tgp_loss loss_kinds[LOSS_KINDS] = {
	{ "overflow_bytes", "bytes of counters for which the hsperfdata file had no room", 0 },
	{ "rejected_names", "names that were too long or were taken", 0 },
	{ "unreadable_entries", "entries that were unfinished or of an unknown type", 0 },
	{ "unconverted_ticks", "times that are left in ticks", 0 },
};

struct decoder {
	struct tgpi_hsperf_prologue prologue;
	char *bytes; /* prologue.used of them */
	struct tgpi_snapshot *snapshot;
	uint64_t lost[LOSS_KINDS];
};

static uint32_t native32(const struct tgpi_hsperf_prologue *file, uint32_t value)
{
	return file->is_little_endian ? le32toh(value) : be32toh(value);
}

static int64_t native64(const struct tgpi_hsperf_prologue *file, int64_t value)
{
	return (int64_t)(file->is_little_endian ? le64toh((uint64_t)value)
						: be64toh((uint64_t)value));
}

static int truncated(intmax_t size, size_t needed)
{
	return tgpi_reader_fail(-EBADMSG, "the hsperfdata file is truncated: %jd bytes of %zu",
				size, needed);
}

static int corrupt_prologue(const char *cause)
{
	return tgpi_reader_fail(-EBADMSG, "the hsperfdata prologue is corrupt: %s", cause);
}

static int corrupt_entry(size_t offset, const char *cause)
{
	return tgpi_reader_fail(-EBADMSG, "the hsperfdata entry at offset %zu is corrupt: %s",
				offset, cause);
}

static int check_extent(int fd, const struct tgpi_hsperf_prologue *file)
{
	struct stat status;

	if (fstat(fd, &status) < 0)
		return -errno;
	if (file->used > TGPI_HSPERF_MAX_SIZE)
		return corrupt_prologue("it claims more than 256 MiB");
	if (file->first_entry < sizeof(*file) || file->first_entry > file->used)
		return corrupt_prologue("the first entry is out of bounds");
	if (file->entry_count > (file->used - file->first_entry) / sizeof(struct tgpi_hsperf_head))
		return corrupt_prologue("it counts more entries than fit");
	return status.st_size < (off_t)file->used ? truncated(status.st_size, file->used) : 0;
}

int tgpi_hsperf_read_prologue(int fd, struct tgpi_hsperf_prologue *out)
{
	ssize_t size = pread(fd, out, sizeof(*out), 0);

	if (size < 0)
		return -errno;
	if ((size_t)size < sizeof(out->magic) ||
	    memcmp(out->magic, TGPI_HSPERF_MAGIC, sizeof(out->magic)) != 0)
		return -ENODATA;
	if ((size_t)size < sizeof(*out))
		return truncated(size, sizeof(*out));
	if (out->major != TGPI_HSPERF_MAJOR && (out->major || out->accessible))
		return tgpi_reader_fail(
			-EPROTONOSUPPORT, "hsperfdata version %d.%d is %s than this reader",
			out->major, out->minor, out->major > TGPI_HSPERF_MAJOR ? "newer" : "older");
	if (!out->accessible)
		return tgpi_reader_fail(-EAGAIN, "the JVM has not finished starting");
	if (out->is_little_endian > 1)
		return corrupt_prologue("the byte order is unknown");
	out->used = native32(out, out->used);
	out->overflow = native32(out, out->overflow);
	out->changed_ticks = native64(out, out->changed_ticks);
	out->first_entry = native32(out, out->first_entry);
	out->entry_count = native32(out, out->entry_count);
	return check_extent(fd, out);
}

static struct tgpi_hsperf_head head_at(const struct decoder *decoder, size_t offset)
{
	struct tgpi_hsperf_head head;

	memcpy(&head, decoder->bytes + offset, sizeof(head));
	head.length = native32(&decoder->prologue, head.length);
	head.name_offset = native32(&decoder->prologue, head.name_offset);
	head.vector_length = native32(&decoder->prologue, head.vector_length);
	head.value_offset = native32(&decoder->prologue, head.value_offset);
	return head;
}

static bool is_number(const struct tgpi_hsperf_head *head)
{
	return head->type == 'J' && !head->vector_length;
}

static bool is_string(const struct tgpi_hsperf_head *head)
{
	return head->type == 'B' && head->vector_length;
}

/* Return: what is wrong with the entry at @start, which has @room bytes, or NULL. */
static const char *entry_fault(const struct tgpi_hsperf_head *head, const char *start, size_t room)
{
	size_t value_size = is_number(head) ? sizeof(int64_t) : head->vector_length;

	if (head->length < sizeof(*head) || head->length > room)
		return "its length is out of bounds";
	if (head->name_offset < sizeof(*head) || head->name_offset >= head->length ||
	    !memchr(start + head->name_offset, '\0', head->length - head->name_offset))
		return "its name is out of bounds";
	if (head->value_offset < sizeof(*head) || head->value_offset > head->length ||
	    value_size > head->length - head->value_offset)
		return "its value is out of bounds";
	return NULL;
}

static enum tgp_unit unit_of(uint8_t unit)
{
	static const enum tgp_unit units[] = {
		[TGPI_HSPERF_BYTES] = TGP_UNIT_BYTES,
		[TGPI_HSPERF_TICKS] = TGP_UNIT_NANOSECONDS,
		[TGPI_HSPERF_EVENTS] = TGP_UNIT_EVENTS,
		[TGPI_HSPERF_HERTZ] = TGP_UNIT_HERTZ,
	};

	return unit < TGPI_LENGTH(units) ? units[unit] : TGP_UNIT_NONE;
}

static bool set_value(struct decoder *decoder, const struct tgpi_hsperf_head *head,
		      const char *value, struct tgp_entry *entry)
{
	int64_t number;

	if (is_string(head)) {
		size_t length = strnlen(value, head->vector_length);

		entry->kind = TGP_KIND_STRING;
		entry->truncated = length == head->vector_length;
		entry->string = tgpi_pool_copy(&decoder->snapshot->pool, value, length);
		return entry->string;
	}
	memcpy(&number, value, sizeof(number));
	number = native64(&decoder->prologue, number);
	entry->unit = unit_of(head->unit);
	if (head->variability == TGPI_HSPERF_MONOTONIC && number >= 0) {
		entry->kind = TGP_KIND_COUNTER;
		entry->counter = (uint64_t)number;
	} else {
		entry->kind = TGP_KIND_GAUGE;
		entry->gauge = number;
	}
	return true;
}

/* A name that has to change stays on as the description. */
static bool set_name(struct tgpi_pool *pool, const char *given, struct tgp_entry *entry)
{
	size_t length = strlen(given);
	char *name = tgpi_pool_copy(pool, given, length);

	if (!name)
		return false;
	for (size_t i = 0; i < length; i++) {
		bool separates = name[i] == '.' && i && name[i - 1] != '.' && name[i + 1];

		if (!separates && !tgpi_name_character(name[i]))
			name[i] = '_';
	}
	entry->name = name;
	entry->description = strcmp(name, given) == 0 ? "" : tgpi_pool_copy(pool, given, length);
	return entry->description;
}

static int add_entry(struct decoder *decoder, const struct tgpi_hsperf_head *head,
		     const char *start)
{
	struct tgpi_snapshot *snapshot = decoder->snapshot;
	const char *name = start + head->name_offset;
	bool is_known = is_number(head) || is_string(head);

	if (!is_known || !*name || strlen(name) > TGPI_MAX_NAME) {
		decoder->lost[is_known ? LOSS_NAMES : LOSS_ENTRIES]++;
		return 0;
	}

	struct tgp_entry *entry = tgpi_pool_alloc(&snapshot->pool, 1, sizeof(*entry));

	if (!entry || !set_name(&snapshot->pool, name, entry) ||
	    !set_value(decoder, head, start + head->value_offset, entry))
		return -ENOMEM;
	snapshot->entries[snapshot->view.entry_count++] = entry;
	return 0;
}

static int add_entries(struct decoder *decoder)
{
	size_t offset = decoder->prologue.first_entry;

	for (uint32_t left = decoder->prologue.entry_count; left; left--) {
		size_t room = decoder->prologue.used - offset;

		if (room < sizeof(struct tgpi_hsperf_head))
			return corrupt_entry(offset, "it is past the used bytes");

		struct tgpi_hsperf_head head = head_at(decoder, offset);
		const char *fault = entry_fault(&head, decoder->bytes + offset, room);

		/* A JVM counts an entry first, and then fills it in. */
		if (left == 1 && !head.value_offset) {
			decoder->lost[LOSS_ENTRIES]++;
			break;
		}
		if (fault)
			return corrupt_entry(offset, fault);
		if (add_entry(decoder, &head, decoder->bytes + offset) < 0)
			return -ENOMEM;
		offset += head.length;
	}
	return 0;
}

/* Of equal names, one that was not changed comes first. */
static int compare_entries(const void *one, const void *other)
{
	const struct tgp_entry *const *a = one, *const *b = other;
	int order = strcmp((*a)->name, (*b)->name);

	return order ? order : strcmp((*a)->description, (*b)->description);
}

static void sort_entries(struct decoder *decoder)
{
	struct tgp_entry **entries = decoder->snapshot->entries;
	size_t count = decoder->snapshot->view.entry_count, kept = 0;

	qsort(entries, count, sizeof(void *), compare_entries);
	for (size_t i = 0; i < count; i++)
		if (!kept || strcmp(entries[i]->name, entries[kept - 1]->name) != 0)
			entries[kept++] = entries[i];
	decoder->lost[LOSS_NAMES] += count - kept;
	decoder->snapshot->view.entry_count = kept;
}

static int list_losses(struct decoder *decoder)
{
	struct tgpi_snapshot *snapshot = decoder->snapshot;
	struct tgp_loss *losses = tgpi_pool_alloc(&snapshot->pool, LOSS_KINDS, sizeof(*losses));
	const struct tgp_loss **list = tgpi_pool_alloc(&snapshot->pool, LOSS_KINDS, sizeof(void *));

	if (!losses || !list)
		return -ENOMEM;
	decoder->lost[LOSS_OVERFLOW] = decoder->prologue.overflow;
	for (size_t i = 0; i < LOSS_KINDS; i++) {
		losses[i] = loss_kinds[i];
		losses[i].count = decoder->lost[i];
		if (losses[i].count)
			list[snapshot->view.loss_count++] = &losses[i];
	}
	snapshot->view.losses = list;
	return 0;
}

static int decode(struct decoder *decoder, int fd)
{
	struct tgpi_snapshot *snapshot = decoder->snapshot;
	ssize_t size = pread(fd, decoder->bytes, decoder->prologue.used, 0);

	if (size != (ssize_t)decoder->prologue.used)
		return size < 0 ? -errno : truncated(size, decoder->prologue.used);
	snapshot->entries =
		tgpi_pool_alloc(&snapshot->pool, decoder->prologue.entry_count, sizeof(void *));
	snapshot->view.entries = (const struct tgp_entry *const *)snapshot->entries;

	int rc = snapshot->entries ? add_entries(decoder) : -ENOMEM;

	if (rc != 0)
		return rc;
	sort_entries(decoder);
	rc = tgpi_hsperf_interpret(snapshot, decoder->prologue.changed_ticks,
				   &decoder->lost[LOSS_TICKS]);
	return rc == 0 ? list_losses(decoder) : rc;
}

int tgpi_hsperf_read(int fd, struct tgpi_snapshot **out)
{
	struct decoder decoder = { 0 };
	int rc = tgpi_hsperf_read_prologue(fd, &decoder.prologue);

	if (rc == -ENODATA)
		return tgpi_reader_fail(-EBADMSG, "the hsperfdata file was truncated or rewritten");
	if (rc != 0)
		return rc;
	decoder.bytes = malloc(decoder.prologue.used);
	decoder.snapshot = tgpi_snapshot_new();
	rc = decoder.bytes && decoder.snapshot ? decode(&decoder, fd) : -ENOMEM;
	free(decoder.bytes);
	if (rc == 0)
		*out = decoder.snapshot;
	else
		tgpi_snapshot_free(decoder.snapshot);
	return rc;
}
