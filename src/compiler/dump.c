#include "compiler/dump.h"

#include "base/clock.h"
#include "base/text.h"
#include "log/statements/compose.h"
#include "log/tags/tagset.h"
#include <inttypes.h>

#define FIRST_TEXT_SIZE 512
#define MARKER "--- "

static void add_name(struct tgpi_buffer *text, const char *before, const char *name)
{
	tgpi_buffer_add_text(text, before);
	tgpi_buffer_add_escaped(text, tgpi_text_or_empty(name));
}

static void send_lines(const struct tgp_tagset *tagset, int level, const struct tgpi_buffer *lines)
{
	struct tgpi_message message =
		tgpi_message_from(&(struct tgpi_origin){ .tagset = tagset, .level = level }, lines);

	message.is_batch = true;
	tgpi_compose_send(tgpi_tagset_outputs(tagset, level), &message, !lines->failed);
}

void tgpi_dump_phase(const struct tgp_tagset *tagset, const struct tgp_compilation *compilation,
		     const struct tgpi_ended_phase *phase)
{
	TGPI_BUFFER(text, FIRST_TEXT_SIZE);
	uint64_t ns = (uint64_t)((double)phase->ticks * tgpi_tick_length());

	add_name(&text, "", compilation->compiler);
	tgpi_buffer_printf(&text, "%s#%" PRIu64, text.length ? " " : "", compilation->id);
	add_name(&text, " (", compilation->name);
	tgpi_buffer_printf(&text, ") level %" PRIu32, phase->level);
	add_name(&text, ": ", phase->name);
	tgpi_buffer_printf(&text, ", %" PRIu64 ".%09" PRIu64 " secs\n", ns / TGPI_NS_PER_SECOND,
			   ns % TGPI_NS_PER_SECOND);
	send_lines(tagset, TGP_LEVEL_INFO, &text);
}

/* V8 leaves these as they are, and escapes every other UTF-16 unit. */
static bool is_plain(uint32_t unit)
{
	return (unit >= ' ' && unit <= '~' && unit != '\\') || (unit >= '\t' && unit <= '\r');
}

static void add_escaped_unit(struct tgpi_buffer *text, uint32_t unit)
{
	tgpi_buffer_printf(text, unit <= 0xff ? "\\x%02" PRIx32 : "\\u%04" PRIx32, unit);
}

/* @bytes are a well-formed character of @size 2 to 4. */
static void add_character(struct tgpi_buffer *text, const unsigned char *bytes, size_t size)
{
	uint32_t code = bytes[0] & (0x7fu >> size);

	for (size_t i = 1; i < size; i++)
		code = code << 6 | (bytes[i] & 0x3fu);
	if (code > 0xffff) {
		add_escaped_unit(text, 0xd800 + ((code - 0x10000) >> 10));
		code = 0xdc00 + (code & 0x3ff);
	}
	add_escaped_unit(text, code);
}

/* Such a line could pass for the end of the dump. */
static bool starts_marker(const struct tgp_source *source, size_t at)
{
	return (!at || source->text[at - 1] == '\n') && source->length - at >= strlen(MARKER) &&
	       memcmp(source->text + at, MARKER, strlen(MARKER)) == 0;
}

/* Readers count a unit for each escape. So where positions count bytes, each byte gets its own. */
static void add_source_text(struct tgpi_buffer *text, const struct tgp_source *source)
{
	const unsigned char *bytes = (const unsigned char *)source->text;

	for (size_t at = 0, size; at < source->length; at += size ? size : 1) {
		size = source->flags & TGP_SOURCE_UTF16
			       ? tgpi_utf8_character(source->text + at, source->length - at)
			       : 1;
		if (size > 1)
			add_character(text, bytes + at, size);
		else if (is_plain(bytes[at]) && !starts_marker(source, at))
			tgpi_buffer_add(text, bytes + at, 1);
		else
			add_escaped_unit(text, bytes[at]);
	}
}

void tgpi_dump_source(const struct tgp_tagset *tagset, const struct tgp_compilation *compilation,
		      int64_t number, const struct tgp_source *source)
{
	TGPI_BUFFER(text, FIRST_TEXT_SIZE);

	add_name(&text, MARKER "FUNCTION SOURCE (", source->script);
	add_name(&text, ":", source->name);
	tgpi_buffer_printf(&text, ") id{%" PRIu64 ",%" PRId64 "} start{%" PRId64 "} ---\n",
			   compilation->id, number, source->start);
	add_source_text(&text, source);
	tgpi_buffer_add_text(&text, "\n" MARKER "END ---\n");
	send_lines(tagset, TGP_LEVEL_INFO, &text);
}

static void add_place(struct tgpi_buffer *text, const struct tgpi_decision *decision)
{
	tgpi_buffer_printf(text, " AT <%" PRId64 ":%" PRId64 ">", decision->parent,
			   decision->position);
}

void tgpi_dump_inlining(const struct tgp_tagset *tagset, const struct tgp_compilation *compilation,
			const struct tgpi_decision *decision)
{
	TGPI_BUFFER(text, FIRST_TEXT_SIZE);

	add_name(&text, "INLINE (", decision->callee);
	tgpi_buffer_printf(&text, ") id{%" PRIu64 ",%" PRId64 "} AS %" PRId64, compilation->id,
			   decision->id, decision->id);
	add_place(&text, decision);
	tgpi_buffer_add_text(&text, "\n");
	send_lines(tagset, TGP_LEVEL_INFO, &text);
}

void tgpi_dump_reason(const struct tgp_tagset *tagset, const struct tgp_compilation *compilation,
		      const struct tgpi_decision *decision)
{
	TGPI_BUFFER(text, FIRST_TEXT_SIZE);

	tgpi_buffer_printf(&text, "#%" PRIu64, compilation->id);
	add_name(&text, decision->id < 0 ? " refused (" : " inlined (", decision->callee);
	add_name(&text, ") into (", decision->caller);
	tgpi_buffer_add_text(&text, ")");
	add_place(&text, decision);
	add_name(&text, *tgpi_text_or_empty(decision->reason) ? ": " : "", decision->reason);
	tgpi_buffer_add_text(&text, "\n");
	send_lines(tagset, TGP_LEVEL_DEBUG, &text);
}
