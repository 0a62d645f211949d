#include "log/config/request.h"

#include "log/outputs/decorators.h"
#include "log/tags/level.h"
#include "log/tags/selection.h"
#include <errno.h>

int tgpi_fields_split(struct tgpi_span text, struct tgpi_fields *out, struct tgpi_buffer *reason)
{
	struct tgpi_span *fields[] = { &out->selections, &out->output, &out->decorators,
				       &out->settings };

	for (size_t i = 0; i < TGPI_LENGTH(fields); i++)
		if (!tgpi_span_take_quoted(&text, ":", fields[i]))
			return tgpi_refuse(reason, EINVAL,
					   "Missing terminating quote in -Xlog option '%s'",
					   TGPI_SHOW(*fields[i]));
	out->excess = text;
	return 0;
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
	out->decorators_given = fields->decorators.length;

	int rc = tgpi_selections_validate(out->selections, known_only, reason);

	if (rc < 0)
		return rc;
	if (fields->decorators.length)
		rc = tgpi_decorators_parse(fields->decorators, &out->decorators, reason);
	else
		out->decorators = default_decorators(out->selections);
	return rc < 0 ? rc : tgpi_target_parse(fields->output, &out->target, reason);
}

unsigned int tgpi_request_decorators(const struct tgpi_request *request,
				     const struct tgpi_target *target)
{
	return request->decorators_given
		       ? request->decorators
		       : request->decorators & tgpi_target_default_decorators(target);
}
