#include "yaml/shape.h"

#include "base/buffer.h"
#include "base/memory_stream.h"
#include "base/span.h"
#include "yaml/keys.h"
#include "yaml/syntax_error.h"
#include <errno.h>

/* The walk follows the table of keys, so no file can take it deeper than the table goes. */
struct walk {
	struct tgpi_yaml_text text;
	const struct tgpi_yaml_section *top;
	yaml_parser_t parser;
	yaml_emitter_t emitter;
	yaml_event_t event; /* the one in hand */
	struct tgpi_yaml_fault *fault;
};

static int walk_section(struct walk *walk, const struct tgpi_yaml_section *section,
			const struct tgpi_yaml_place *place);

static const char *scalar_of(const yaml_event_t *event)
{
	return event->type == YAML_SCALAR_EVENT ? (const char *)event->data.scalar.value : NULL;
}

static bool is_null(const yaml_event_t *event)
{
	const char *text = scalar_of(event);

	return text && event->data.scalar.plain_implicit &&
	       (!*text || strcmp(text, "~") == 0 || tgpi_span_spells(tgpi_span_of(text), "null"));
}

static int refuse(struct walk *walk, const struct tgpi_yaml_place *place, const char *reason)
{
	const char *value = scalar_of(&walk->event);
	struct tgpi_yaml_culprit culprit = { walk->event.start_mark.line + 1, place,
					     value && *value ? value : NULL };

	return tgpi_yaml_refuse(walk->fault, culprit, "%s", reason);
}

static int skip(struct walk *walk)
{
	yaml_event_delete(&walk->event);
	if (yaml_parser_parse(&walk->parser, &walk->event))
		return 0;
	return tgpi_yaml_syntax_error(&walk->parser, walk->text, walk->fault);
}

/* The emitter takes @event over, whatever happens. */
static int emit(struct walk *walk, yaml_event_t *event)
{
	bool emitted = yaml_emitter_emit(&walk->emitter, event);

	*event = (yaml_event_t){ 0 };
	return emitted ? 0 : tgpi_yaml_fail(walk->fault, ENOMEM);
}

static int copy(struct walk *walk)
{
	int rc = emit(walk, &walk->event);

	return rc < 0 ? rc : skip(walk);
}

static int emit_list_start(struct walk *walk)
{
	return emit(walk, &(yaml_event_t){ .type = YAML_SEQUENCE_START_EVENT,
					   .data.sequence_start.implicit = true });
}

/* Refuse what is in hand unless it is of @type. @demand says what would be right. */
static int expect(struct walk *walk, yaml_event_type_t type, const struct tgpi_yaml_place *place,
		  const char *demand)
{
	const yaml_event_t *event = &walk->event;

	if (event->type == YAML_ALIAS_EVENT)
		return refuse(walk, place, TGPI_YAML_NO_ALIASES);
	if (is_null(event))
		return refuse(walk, place, "has no value");
	if (event->type != type)
		return refuse(walk, place, demand);
	if (type != YAML_SCALAR_EVENT)
		return 0;
	/* Either would silently take the first word off a value. */
	if (event->data.scalar.tag || event->data.scalar.anchor)
		return refuse(walk, place,
			      "YAML's tags and anchors are not supported; "
			      "quote a value that starts with '!' or '&'");
	if (strlen(scalar_of(event)) != event->data.scalar.length)
		return refuse(walk, place, "must not contain a NUL");
	return 0;
}

static int walk_scalar(struct walk *walk, const struct tgpi_yaml_place *place, const char *demand)
{
	int rc = expect(walk, YAML_SCALAR_EVENT, place, demand);

	if (rc < 0)
		return rc;
	if (walk->event.data.scalar.length == 0)
		return refuse(walk, place, "has no value");
	/* The one style that can hold any string. */
	walk->event.data.scalar.style = YAML_DOUBLE_QUOTED_SCALAR_STYLE;
	walk->event.data.scalar.quoted_implicit = true;
	return copy(walk);
}

static int walk_item(struct walk *walk, const struct tgpi_yaml_key *key,
		     const struct tgpi_yaml_place *item)
{
	if (item->index == TGPI_YAML_MAX_ENTRIES)
		return tgpi_yaml_refuse(
			walk->fault,
			(struct tgpi_yaml_culprit){ walk->event.start_mark.line + 1, item, NULL },
			"a list has at most %d items", TGPI_YAML_MAX_ENTRIES);
	if (key->section)
		return walk_section(walk, key->section, item);
	return walk_scalar(walk, item, "must be a string, as in gc*=debug or uptime");
}

static int walk_list(struct walk *walk, const struct tgpi_yaml_key *key,
		     const struct tgpi_yaml_place *place)
{
	struct tgpi_yaml_place item = { place, NULL, 0 };
	int rc = expect(walk, YAML_SEQUENCE_START_EVENT, place,
			"must be a list, with '- ' before each item");

	if (rc == 0)
		rc = copy(walk);
	for (; rc == 0 && walk->event.type != YAML_SEQUENCE_END_EVENT; item.index++)
		rc = walk_item(walk, key, &item);
	if (rc == 0 && item.index == 0 && key->type == TGPI_YAML_WORDS)
		rc = refuse(walk, place, "has no value");
	return rc < 0 ? rc : copy(walk);
}

static int walk_scalar_as_list(struct walk *walk, const struct tgpi_yaml_place *place)
{
	int rc = emit_list_start(walk);

	if (rc == 0)
		rc = walk_scalar(walk, place, "must be a string or a list of strings");
	return rc < 0 ? rc : emit(walk, &(yaml_event_t){ .type = YAML_SEQUENCE_END_EVENT });
}

/* What is left of a list when every entry has been commented out. */
static int walk_null_as_list(struct walk *walk)
{
	int rc = emit_list_start(walk);

	if (rc == 0)
		rc = emit(walk, &(yaml_event_t){ .type = YAML_SEQUENCE_END_EVENT });
	return rc < 0 ? rc : skip(walk);
}

static int walk_value(struct walk *walk, const struct tgpi_yaml_key *key,
		      const struct tgpi_yaml_place *place)
{
	switch (key->type) {
	case TGPI_YAML_SECTION:
		return walk_section(walk, key->section, place);
	case TGPI_YAML_ENTRIES:
		return is_null(&walk->event) ? walk_null_as_list(walk)
					     : walk_list(walk, key, place);
	case TGPI_YAML_WORDS:
		return walk->event.type == YAML_SEQUENCE_START_EVENT
			       ? walk_list(walk, key, place)
			       : walk_scalar_as_list(walk, place);
	default:
		return walk_scalar(walk, place, "must be a single value");
	}
}

static int refuse_key(struct walk *walk, const struct tgpi_yaml_section *section,
		      const struct tgpi_yaml_place *parent)
{
	const struct tgpi_yaml_place place = { parent, scalar_of(&walk->event), 0 };
	const struct tgpi_yaml_culprit culprit = { walk->event.start_mark.line + 1, &place, NULL };
	const char *guess = tgpi_yaml_key_guess(section, place.key);
	TGPI_BUFFER(names, 512);

	if (guess)
		return tgpi_yaml_refuse(walk->fault, culprit, "unknown key; did you mean '%s'?",
					guess);
	for (size_t i = 0; i < section->count; i++)
		tgpi_buffer_printf(&names, "%s%s", i ? ", " : "", section->keys[i].name);
	return tgpi_yaml_refuse(walk->fault, culprit, "unknown key; the keys here are %.*s",
				(int)names.length, names.bytes);
}

/* @lines holds the line of each key that the section has had so far. */
static int walk_member(struct walk *walk, const struct tgpi_yaml_section *section,
		       const struct tgpi_yaml_place *parent, size_t *lines)
{
	int rc = expect(walk, YAML_SCALAR_EVENT, parent, "a key must be a word");

	if (rc < 0)
		return rc;

	size_t index = tgpi_yaml_key_find(section, scalar_of(&walk->event));

	if (index == section->count)
		return refuse_key(walk, section, parent);

	const struct tgpi_yaml_place place = { parent, section->keys[index].name, 0 };
	size_t line = walk->event.start_mark.line + 1;

	if (lines[index])
		return tgpi_yaml_refuse(walk->fault,
					(struct tgpi_yaml_culprit){ line, &place, NULL },
					"duplicate key; it is on line %zu too", lines[index]);
	lines[index] = line;
	rc = copy(walk);
	/* In braces, an empty value is said to be where the next token is. */
	if (is_null(&walk->event))
		walk->event.start_mark.line = line - 1;
	return rc < 0 ? rc : walk_value(walk, &section->keys[index], &place);
}

static int walk_section(struct walk *walk, const struct tgpi_yaml_section *section,
			const struct tgpi_yaml_place *place)
{
	size_t lines[TGPI_YAML_MAX_KEYS] = { 0 };
	int rc = expect(walk, YAML_MAPPING_START_EVENT, place,
			"must be keys with their values, as in 'key: value'");

	if (rc == 0)
		rc = copy(walk);
	while (rc == 0 && walk->event.type != YAML_MAPPING_END_EVENT)
		rc = walk_member(walk, section, place, lines);
	return rc < 0 ? rc : copy(walk);
}

/* A document with nothing in it, such as a lone "---", is left out. */
static int walk_document(struct walk *walk)
{
	const struct tgpi_yaml_place top = { 0 };
	int rc = skip(walk);

	if (rc == 0 && is_null(&walk->event)) {
		rc = skip(walk);
		return rc < 0 ? rc : skip(walk);
	}
	if (rc == 0)
		rc = emit(walk, &(yaml_event_t){ .type = YAML_DOCUMENT_START_EVENT });
	if (rc == 0)
		rc = walk_section(walk, walk->top, &top);
	return rc < 0 ? rc : copy(walk);
}

static int walk_stream(struct walk *walk)
{
	int rc = skip(walk);

	if (rc == 0)
		rc = copy(walk);
	if (rc == 0 && walk->event.type == YAML_DOCUMENT_START_EVENT)
		rc = walk_document(walk);
	if (rc == 0 && walk->event.type != YAML_STREAM_END_EVENT)
		rc = refuse(walk, NULL, "a second document starts here; a file holds only one");
	return rc < 0 ? rc : emit(walk, &walk->event);
}

int tgpi_yaml_shape(struct tgpi_yaml_text text, const struct tgpi_yaml_section *top,
		    struct tgpi_yaml_text *out, struct tgpi_yaml_fault *fault)
{
	struct walk walk = { .text = text, .top = top, .fault = fault };
	char *bytes = NULL;
	FILE *stream = tgpi_memory_stream(&bytes, &out->length);
	int rc;

	if (stream && yaml_parser_initialize(&walk.parser) &&
	    yaml_emitter_initialize(&walk.emitter)) {
		yaml_parser_set_input_string(&walk.parser, text.bytes, text.length);
		yaml_emitter_set_output_file(&walk.emitter, stream);
		yaml_emitter_set_encoding(&walk.emitter, YAML_UTF8_ENCODING);
		yaml_emitter_set_width(&walk.emitter, -1);
		rc = walk_stream(&walk);
	} else {
		rc = tgpi_yaml_fail(fault, ENOMEM);
	}
	yaml_event_delete(&walk.event);
	yaml_emitter_delete(&walk.emitter);
	yaml_parser_delete(&walk.parser);
	if (stream && (fclose(stream) != 0 || !bytes) && rc == 0)
		rc = tgpi_yaml_fail(fault, ENOMEM);
	out->bytes = (unsigned char *)bytes;
	return rc;
}
