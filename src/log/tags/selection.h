/* The first field of an option: "gc*=debug,safepoint". */
#ifndef TGPI_LOG_TAGS_SELECTION_H
#define TGPI_LOG_TAGS_SELECTION_H

#include "log/tags/tag.h"

#define TGPI_MAX_SELECTIONS 320

struct tgpi_selection {
	struct tgpi_tag_names names; /* none for "all" */
	bool wildcard;		     /* true for "all" */
	int level;
};

/* With @known_only, a tag that no tag set has is an error. Return: 0 or -EINVAL. */
int tgpi_selections_validate(struct tgpi_span list, bool known_only, struct tgpi_buffer *reason);

/* Take the next one off a list that has been validated. Return: false at its end. */
bool tgpi_selections_next(struct tgpi_span *list, struct tgpi_selection *out);

bool tgpi_selection_has_tag(const struct tgpi_selection *selection, const char *tag);

#endif
