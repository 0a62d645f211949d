#include "log/request.h"

#include "log/level.h"
#include "log/output.h"
#include "log/selection.h"
#include "log/settings.h"
#include <errno.h>

/* Return: false if a quote is left open. */
static bool take_field(struct tgpi_span *rest, struct tgpi_span *field)
{
	bool quoted = false;
	size_t length = 0;

	for (; length < rest->length && (quoted || rest->text[length] != ':'); length++)
		quoted ^= rest->text[length] == '"';
	*field = (struct tgpi_span){ rest->text, length };
	*rest = length < rest->length ? tgpi_span_after(*rest, length + 1)
				      : (struct tgpi_span){ 0 };
	return !quoted;
}

int tgpi_fields_split(struct tgpi_span text, struct tgpi_fields *out, struct tgpi_buffer *reason)
{
	struct tgpi_span *fields[] = { &out->selections, &out->output, &out->decorators,
				       &out->settings };

	for (size_t i = 0; i < TGPI_LENGTH(fields); i++)
		if (!take_field(&text, fields[i]))
			return tgpi_refuse(reason, EINVAL,
					   "Missing terminating quote in -Xlog option '%s'",
					   TGPI_SHOW(*fields[i]));
	out->excess = text;
	return 0;
}

int tgpi_fields_stream(const struct tgpi_fields *fields)
{
	struct tgpi_span name = fields->output;

	if (name.length == 0 || tgpi_span_is(name, "stdout") || tgpi_span_is(name, "#0"))
		return TGPI_SLOT_STDOUT;
	if (tgpi_span_is(name, "stderr") || tgpi_span_is(name, "#1"))
		return TGPI_SLOT_STDERR;
	return -1;
}

/* As the JVM reads it: blanks and a plus may come before the digits, and anything after them. */
static uint64_t parse_index(struct tgpi_span text)
{
	uint64_t index;

	while (tgpi_span_skip(&text, " "))
		continue;
	tgpi_span_skip(&text, "+");
	return tgpi_take_number(&text, 10, &index) ? index : UINT64_MAX;
}

static int parse_file_name(struct tgpi_span text, struct tgpi_span *name,
			   struct tgpi_buffer *reason)
{
	*name = text;

	bool other_type = !tgpi_span_skip(name, "file=") &&
			  tgpi_span_find(text, '=') < tgpi_span_find(text, '"');

	if (other_type)
		return tgpi_refuse(reason, EINVAL, "Unsupported log output type: %s",
				   TGPI_SHOW(text));
	if (tgpi_span_find(*name, '"') == name->length)
		return 0;
	if (!tgpi_span_skip(name, "\"") || tgpi_span_find(*name, '"') + 1 != name->length)
		return tgpi_refuse(reason, EINVAL,
				   "Output name can not be partially quoted. Either surround the "
				   "whole name with quotation marks, or do not use quotation marks "
				   "at all.");
	name->length--;
	return 0;
}

static int parse_target(const struct tgpi_fields *fields, struct tgpi_target *out,
			struct tgpi_buffer *reason)
{
	struct tgpi_span text = fields->output;
	int stream = tgpi_fields_stream(fields);

	*out = (struct tgpi_target){ .kind = TGPI_TARGET_INDEX, .name = text };
	if (stream >= 0) {
		out->index = (uint64_t)stream;
		return 0;
	}
	if (tgpi_span_skip(&text, "#")) {
		out->index = parse_index(text);
		return 0;
	}
	out->kind = TGPI_TARGET_FILE;
	return parse_file_name(text, &out->name, reason);
}

/* The JVM's one exception: its inlining tree is drawn for lines that have no decorators. */
static unsigned int default_decorators(struct tgpi_span selections)
{
	struct tgpi_selection selection;

	while (tgpi_selections_next(&selections, &selection))
		if (selection.names.count != 2 || selection.wildcard ||
		    selection.level != TGP_LEVEL_DEBUG ||
		    !tgpi_selection_has_tag(&selection, "jit") ||
		    !tgpi_selection_has_tag(&selection, "inlining"))
			return TGPI_DEFAULT_DECORATORS;
	return 0;
}

int tgpi_request_parse(const struct tgpi_fields *fields, bool known_only, struct tgpi_request *out,
		       struct tgpi_buffer *reason)
{
	out->selections = fields->selections.length ? fields->selections : tgpi_span_of("all");
	out->settings = fields->settings;

	int rc = tgpi_selections_validate(out->selections, known_only, reason);

	if (rc < 0)
		return rc;
	if (fields->decorators.length)
		rc = tgpi_decorators_parse(fields->decorators, &out->decorators, reason);
	else
		out->decorators = default_decorators(out->selections);
	return rc < 0 ? rc : parse_target(fields, &out->target, reason);
}
