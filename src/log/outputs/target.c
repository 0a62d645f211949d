#include "log/outputs/target.h"

#include "log/outputs/output.h"
#include <errno.h>

static const char prefixes[][12] = {
	[TGPI_TARGET_FILE] = "file=",
	[TGPI_TARGET_JOURNALD] = "journald=",
	[TGPI_TARGET_SYSLOG] = "syslog=",
	[TGPI_TARGET_CALLBACK] = "callback=",
};

const char *tgpi_target_prefix(const struct tgpi_target *target)
{
	return prefixes[target->kind];
}

/* Whatever the receiver gets as a field needs no column. Syslog has no field for the tags. */
unsigned int tgpi_target_default_decorators(const struct tgpi_target *target)
{
	if (target->kind == TGPI_TARGET_JOURNALD || target->kind == TGPI_TARGET_CALLBACK)
		return 0;
	return target->kind == TGPI_TARGET_SYSLOG ? 1u << TGPI_DECORATOR_TAGS
						  : TGPI_DEFAULT_DECORATORS;
}

bool tgpi_is_identifier(struct tgpi_span name)
{
	const struct tgpi_span allowed = tgpi_span_of("abcdefghijklmnopqrstuvwxyz0123456789_-.+@/");

	for (size_t i = 0; i < name.length; i++)
		if (tgpi_span_find(allowed, tgpi_lower(name.text[i])) == allowed.length)
			return false;
	return name.length > 0 && name.length <= TGPI_MAX_IDENTIFIER;
}

static int check_identifier(const struct tgpi_target *target, struct tgpi_buffer *reason)
{
	if (tgpi_is_identifier(target->name) ||
	    (target->name.length == 0 && target->kind != TGPI_TARGET_CALLBACK))
		return 0;
	return tgpi_refuse(reason, EINVAL,
			   "Invalid name '%s' after %s (use 1 to %d letters, digits or _-.+@/).",
			   TGPI_SHOW(target->name), tgpi_target_prefix(target),
			   TGPI_MAX_IDENTIFIER);
}

int tgpi_target_stream(struct tgpi_span field)
{
	if (field.length == 0 || tgpi_span_is(field, "stdout") || tgpi_span_is(field, "#0"))
		return TGPI_SLOT_STDOUT;
	if (tgpi_span_is(field, "stderr") || tgpi_span_is(field, "#1"))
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

int tgpi_target_parse(struct tgpi_span field, struct tgpi_target *out, struct tgpi_buffer *reason)
{
	struct tgpi_span text = field;
	int stream = tgpi_target_stream(field);

	*out = (struct tgpi_target){ .kind = TGPI_TARGET_INDEX, .name = text };
	if (stream >= 0) {
		out->index = (uint64_t)stream;
		return 0;
	}
	if (tgpi_span_skip(&text, "#")) {
		out->index = parse_index(text);
		return 0;
	}
	for (out->kind = TGPI_TARGET_CALLBACK; out->kind != TGPI_TARGET_FILE; out->kind--)
		if (tgpi_span_skip(&out->name, tgpi_target_prefix(out)))
			return check_identifier(out, reason);
	return parse_file_name(text, &out->name, reason);
}

void tgpi_target_spell(const struct tgpi_target *target, struct tgpi_buffer *buffer)
{
	bool is_file = target->kind == TGPI_TARGET_FILE;
	const char *quote =
		is_file && tgpi_span_find(target->name, ':') < target->name.length ? "\"" : "";

	tgpi_buffer_printf(buffer, "%s%s%.*s%s", tgpi_target_prefix(target), quote,
			   (int)target->name.length, target->name.text, quote);
}
