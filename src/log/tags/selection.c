#include "log/tags/selection.h"

#include "log/tags/hints.h"
#include "log/tags/level.h"
#include <errno.h>

static int parse_level(struct tgpi_span name)
{
	for (int level = TGP_LEVEL_OFF; level <= TGP_LEVEL_TRACE; level += TGPI_LEVEL_STEP)
		if (tgpi_span_spells(name, tgpi_level_name(level)))
			return level;
	return -EINVAL;
}

/* Fill in all but the names, with a negative level if it is bad. Return: the text of the tags. */
static struct tgpi_span split(struct tgpi_span text, struct tgpi_selection *out,
			      struct tgpi_span *level)
{
	struct tgpi_span tags = { 0 };

	tgpi_span_next(&text, '=', &tags);
	*level = text;
	*out = (struct tgpi_selection){ .level = text.text ? parse_level(text) : TGP_LEVEL_INFO };
	if (tgpi_span_is(tags, "all")) {
		out->wildcard = true;
		return (struct tgpi_span){ 0 };
	}
	out->wildcard = tgpi_span_find(tags, '*') + 1 == tags.length;
	tags.length -= out->wildcard;
	return tags;
}

static int refuse_word(const char *kind, struct tgpi_span word,
		       void (*hint)(struct tgpi_span typed, struct tgpi_buffer *buffer),
		       struct tgpi_buffer *reason)
{
	tgpi_buffer_printf(reason, "Invalid %s '%s' in log selection.", kind, TGPI_SHOW(word));
	hint(word, reason);
	tgpi_buffer_add_text(reason, "\n");
	return -EINVAL;
}

static int validate(struct tgpi_span text, bool known_only, struct tgpi_buffer *reason)
{
	struct tgpi_selection selection;
	struct tgpi_span level, culprit;
	struct tgpi_span tags = split(text, &selection, &level);

	if (selection.level < 0)
		return refuse_word("level", level, tgpi_hint_level, reason);
	switch (tgpi_tag_names_parse(tags, known_only, &selection.names, &culprit)) {
	case TGPI_TAGS_BAD_NAME:
		return refuse_word("tag", culprit, tgpi_hint_tag, reason);
	case TGPI_TAGS_TOO_MANY:
		return tgpi_refuse(
			reason, EINVAL,
			"Too many tags in log selection '%s' (can only have up to %d tags).",
			TGPI_SHOW(culprit), TGPI_MAX_TAGS);
	case TGPI_TAGS_REPEATED:
		return tgpi_refuse(reason, EINVAL, "Log selection contains duplicates of tag %s.",
				   TGPI_SHOW(culprit));
	default:
		return 0;
	}
}

int tgpi_selections_validate(struct tgpi_span list, bool known_only, struct tgpi_buffer *reason)
{
	struct tgpi_span text;
	int rc = 0;

	for (int count = 0; rc == 0 && tgpi_span_next(&list, ',', &text); count++) {
		if (count == TGPI_MAX_SELECTIONS)
			return tgpi_refuse(
				reason, EINVAL,
				"Can not have more than %d log selections in a single configuration.",
				TGPI_MAX_SELECTIONS);
		rc = validate(text, known_only, reason);
	}
	return rc;
}

bool tgpi_selections_next(struct tgpi_span *list, struct tgpi_selection *out)
{
	struct tgpi_span text, unused;

	if (!tgpi_span_next(list, ',', &text))
		return false;
	text = split(text, out, &unused);
	tgpi_tag_names_parse(text, false, &out->names, &unused);
	return true;
}

bool tgpi_selection_has_tag(const struct tgpi_selection *selection, const char *tag)
{
	for (size_t i = 0; i < selection->names.count; i++)
		if (tgpi_span_spells(selection->names.names[i], tag))
			return true;
	return false;
}
