#include "log/config/unmatched.h"

#include "base/hooks.h"
#include "base/lock.h"
#include "log/config/catalogue.h"
#include "log/config/config.h"
#include "log/config/rules.h"
#include "log/tags/hints.h"
#include "log/tags/tagset.h"

static void explain(const struct tgpi_tags *tags, struct tgpi_buffer *warning)
{
	bool all_known = true;

	for (size_t i = 0; i < tags->count; i++) {
		if (tgpi_tag_is_known(tags->tags[i]))
			continue;
		all_known = false;
		tgpi_buffer_printf(warning, " Unknown tag '%s'.", tags->tags[i]->name);
		tgpi_hint_tag(tgpi_span_of(tags->tags[i]->name), warning);
	}
	if (all_known)
		tgpi_hint_selections(tags, warning);
}

static bool warn_if_unmatched(const struct tgpi_tags *tags, bool wildcard)
{
	struct tgpi_matches matches = tgpi_matches_of(tags, wildcard);

	if (tgpi_matches_next(&matches))
		return false;

	TGPI_BUFFER(warning, 256);

	tgpi_buffer_add_text(&warning, "No tag set matches selection: ");
	tgpi_tags_spell(tags, wildcard, &warning);
	tgpi_buffer_add_text(&warning, ".");
	explain(tags, &warning);
	tgpi_config_warn("%.*s", (int)warning.length, warning.bytes);
	return true;
}

void tgpi_unmatched_check(struct tgpi_span selections)
{
	struct tgpi_selection selection;
	struct tgpi_tags tags;

	while (tgpi_selections_next(&selections, &selection))
		if (tgpi_tags_find(&selection.names, &tags))
			warn_if_unmatched(&tags, selection.wildcard);
}

static bool take_unchecked(struct tgpi_tags *tags, bool *wildcard)
{
	struct tgpi_guard guard;

	if (!tgpi_lock(&guard))
		return false;

	const struct tgpi_rule *rule = tgpi_rules_take_unchecked();

	if (rule) {
		*tags = rule->typed;
		*wildcard = rule->wildcard;
	}
	tgpi_unlock(&guard);
	return rule != NULL;
}

int tgp_log_check_selections(void)
{
	struct tgpi_tags tags;
	bool wildcard;
	int count = 0;

	tgpi_hook_start();
	while (take_unchecked(&tags, &wildcard)) {
		tgpi_catalogue_load();
		count += warn_if_unmatched(&tags, wildcard);
	}
	return count;
}
