#include "import/v8.h"

#include "import/v8_source.h"
#include "snapshot/array.h"
#include "snapshot/map.h"
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>

#define MAX_QUOTED 200
#define MIN_CUT_OPENING 4 /* less could be anybody's */

/* The latest compilation with one id. Each isolate and each compiler counts for itself. */
struct compilation {
	uint64_t space;	       /* unique in the dump */
	struct tgpi_scan root; /* its function's record; empty until that comes */
};

struct parser {
	struct tgpi_compiler_builder *builder;
	struct tgpi_scan in;
	size_t budget;
	struct tgpi_array compilations;
	struct tgpi_map compilation_by_id; /* an index plus 1 */
	struct tgpi_map source_ids;	   /* by space and V8's number */
	uint64_t space_count;
	struct compilation *current; /* of the marker that is being read */
	/* The latest openings that have not been closed: a name can have several lines. */
	const char *source_opening, *inline_opening;
	bool has_records;
	bool failed;
};

static void report_cut(struct parser *self, const char *start, const char *end)
{
	tgpi_compiler_add_problem(self->builder, "the dump is cut off in the line '%.*s'",
				  (int)(end - start < MAX_QUOTED ? end - start : MAX_QUOTED),
				  start);
}

/* As in "a.js:f", but not as in "example.org:80". */
static bool follows_file_name(struct tgpi_scan title, const char *colon)
{
	const char *start = colon;

	while (start > title.next && isalpha((unsigned char)start[-1]))
		start--;
	return start < colon && start > title.next && start[-1] == '.' &&
	       (colon + 1 == title.end || !isdigit((unsigned char)colon[1]));
}

/* Both parts may have colons. Return: where the name starts. */
static const char *guess_name(struct tgpi_scan title)
{
	const char *name = title.next;

	for (const char *next = title.next; next < title.end; next++) {
		if (*next != ':')
			continue;
		name = next + 1;
		if (next == title.next || follows_file_name(title, next))
			break;
	}
	return name;
}

/* The line that follows an inlined source has the name alone. */
static const char *find_name(const struct parser *self, const struct tgpi_v8_marker *marker)
{
	struct tgpi_scan ahead = self->in;
	struct tgpi_v8_marker next;

	return tgpi_v8_marker_inlines(tgpi_scan_line(&ahead), marker, &next)
		       ? marker->title.end - tgpi_scan_left(next.title)
		       : guess_name(marker->title);
}

static const char *terminated(struct parser *self, struct tgpi_buffer *room, const char *start,
			      const char *end)
{
	for (struct tgpi_scan in = { start, end }; in.next < in.end;)
		tgpi_buffer_add(room, tgpi_scan_word(&in, "\r\n") ? "\n" : in.next++, 1);
	tgpi_buffer_add(room, "", 1);
	self->failed |= room->failed;
	return room->failed ? "" : room->bytes;
}

/* Return: NULL for want of memory. */
static struct compilation *find_compilation(struct parser *self, uint64_t id)
{
	uint64_t number = tgpi_map_get(&self->compilation_by_id, id, 0);

	if (number)
		return (struct compilation *)self->compilations.items + (number - 1);

	struct compilation fresh = { .space = ++self->space_count };

	return tgpi_map_put(&self->compilation_by_id, id, 0, (uint64_t)self->compilations.count + 1)
		       ? tgpi_array_add(&self->compilations, &fresh, sizeof(fresh))
		       : NULL;
}

/* Another function under the same id is another compilation. Return: false for a repeat. */
static bool note_root(struct parser *self, struct tgpi_scan record)
{
	struct tgpi_scan known = self->current->root;

	if (tgpi_scan_left(known) == tgpi_scan_left(record) &&
	    memcmp(known.next, record.next, tgpi_scan_left(known)) == 0)
		return false;
	if (known.next)
		self->current->space = ++self->space_count;
	self->current->root = record;
	return true;
}

static uint64_t known_source(const struct parser *self, const struct tgpi_v8_marker *marker)
{
	return tgpi_map_get(&self->source_ids, self->current->space, (uint64_t)marker->source);
}

/* Return: its id. */
static uint64_t add_source(struct parser *self, const struct tgpi_v8_marker *marker,
			   struct tgpi_function_source source, struct tgpi_scan escaped,
			   bool has_crlf)
{
	TGPI_BUFFER(text, 4096);
	uint64_t id = known_source(self, marker);

	if (!id) {
		id = self->source_ids.count + 1;
		self->failed |= !tgpi_map_put(&self->source_ids, self->current->space,
					      (uint64_t)marker->source, id);
	}
	source.unit = tgpi_v8_source_unescape(&text, escaped, has_crlf);
	self->failed |= text.failed;
	source.text = text.bytes;
	source.length = text.length ? text.length - 1 : 0; /* the last LF is the dump's */
	tgpi_compiler_add_source(self->builder, id, &source);
	return id;
}

/* Decorators stand before every line, so no end line is found. */
static bool is_decorated(struct tgpi_scan line)
{
	static const char opening[] = "] " TGPI_V8_SOURCE;

	return *line.next == '[' &&
	       memmem(line.next, tgpi_scan_left(line), opening, strlen(opening));
}

static void read_source(struct parser *self, const struct tgpi_v8_marker *marker,
			struct tgpi_scan line)
{
	TGPI_BUFFER(name, 256);
	TGPI_BUFFER(script, 256);
	struct tgpi_scan text;
	bool has_crlf = line.end < self->in.end && *line.end == '\r';
	bool is_whole = tgpi_v8_source_find(&self->in, marker, &self->budget, &text);
	const char *first = marker->title.next, *split = find_name(self, marker);
	bool is_new_root =
		marker->source == -1 && note_root(self, (struct tgpi_scan){ first, self->in.next });
	struct tgpi_function_source source = {
		.name = terminated(self, &name, split, marker->title.end),
		.script = terminated(self, &script, first, split > first ? split - 1 : first),
		.start = marker->position,
	};
	struct tgpi_compilation_record compilation = {
		.key = { marker->compilation, self->current->space }, .name = source.name
	};

	if (is_whole)
		compilation.source = add_source(self, marker, source, text, has_crlf);
	if (!is_whole && is_decorated(line))
		tgpi_compiler_add_problem(self->builder,
					  "the source of '%.200s', id{%" PRIu64 ",%" PRId64
					  "}, is cut off or has decorators: log it with ':none'",
					  source.name, marker->compilation, marker->source);
	else if (!is_whole || (marker->source != -1 && !tgpi_scan_left(self->in)))
		tgpi_compiler_add_problem(
			self->builder,
			"the dump is cut off %s the source of '%.200s', id{%" PRIu64 ",%" PRId64
			"}",
			is_whole ? "after" : "in", source.name, marker->compilation,
			marker->source);
	if (is_new_root)
		tgpi_compiler_add_compilation(self->builder, &compilation);
}

static void read_inlining(struct parser *self, const struct tgpi_v8_marker *marker)
{
	TGPI_BUFFER(name, 256);
	struct tgpi_inlining_record record = {
		.compilation = { marker->compilation, self->current->space },
		.id = marker->id,
		.parent = marker->parent,
		.source = known_source(self, marker),
		.callee = terminated(self, &name, marker->title.next, marker->title.end),
		.position = marker->position,
		.succeeded = true,
		.parent_is_ambiguous = !marker->has_parent,
	};

	tgpi_compiler_add_inlining(self->builder, &record);
}

/* The program may have left its own line unfinished, so an opening can be anywhere. */
static void note_opening(struct tgpi_scan line, const char *opening, const char **latest)
{
	const char *found = memmem(line.next, tgpi_scan_left(line), opening, strlen(opening));

	if (found)
		*latest = found;
}

static bool starts(const char *opening, struct tgpi_scan line)
{
	size_t length = tgpi_scan_left(line);

	return length >= MIN_CUT_OPENING && length < strlen(opening) &&
	       memcmp(opening, line.next, length) == 0;
}

/* @line is the last, has no line feed and is no record. */
static void check_last_line(struct parser *self, struct tgpi_scan line)
{
	if (self->source_opening && self->source_opening >= line.next)
		report_cut(self, self->source_opening, line.end);
	else if (self->has_records && self->inline_opening && self->inline_opening >= line.next)
		report_cut(self, self->inline_opening, line.end);
	else if (self->has_records &&
		 (starts(TGPI_V8_SOURCE, line) || starts(TGPI_V8_INLINE, line)))
		report_cut(self, line.next, line.end);
}

static void read_line(struct parser *self, struct tgpi_scan line)
{
	struct tgpi_v8_marker marker;
	const char *opening = NULL;

	note_opening(line, TGPI_V8_SOURCE, &self->source_opening);
	note_opening(line, TGPI_V8_INLINE, &self->inline_opening);
	if (tgpi_v8_marker_end(line, &marker))
		opening = marker.is_source ? self->source_opening : self->inline_opening;
	if (!opening) {
		if (line.end == self->in.end)
			check_last_line(self, line);
		return;
	}
	marker.title.next = opening + strlen(marker.is_source ? TGPI_V8_SOURCE : TGPI_V8_INLINE);
	self->source_opening = self->inline_opening = NULL;
	self->has_records = true;
	self->current = find_compilation(self, marker.compilation);
	if (!self->current)
		self->failed = true;
	else if (marker.is_source)
		read_source(self, &marker, line);
	else
		read_inlining(self, &marker);
}

int tgpi_import_v8(const char *text, size_t length, struct tgpi_compiler_builder *builder)
{
	struct parser self = { .builder = builder,
			       .in = { text, text + length },
			       .budget = length };

	while (tgpi_scan_left(self.in) && !self.failed)
		read_line(&self, tgpi_scan_line(&self.in));
	tgpi_map_free(&self.source_ids);
	tgpi_map_free(&self.compilation_by_id);
	free(self.compilations.items);
	return self.failed ? -ENOMEM : 0;
}
