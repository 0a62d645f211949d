#include "counters/gauge.h"

#include "counters/entry.h"

static uint64_t *word_of(const struct tgp_gauge *gauge)
{
	return &tgpi_entry_record((const struct tgpi_entry *)gauge)->value;
}

/* Writing to the sink would make all threads fight over one cache line for nothing. */
static bool is_live(const struct tgp_gauge *gauge)
{
	return gauge && (const struct tgpi_entry *)gauge != &tgpi_entry_sink;
}

int tgp_gauge_register(const char *name, enum tgp_unit unit, const char *description,
		       struct tgp_gauge **out)
{
	struct tgpi_entry *entry;
	int rc = tgpi_entry_register(name, TGP_KIND_GAUGE, unit, description, &entry);

	if (rc == 0 && out)
		*out = (struct tgp_gauge *)entry;
	return rc;
}

struct tgp_gauge *tgp_gauge_bind_(struct tgp_gauge **site, const char *name)
{
	return TGPI_BIND_SITE(site, name, TGP_KIND_GAUGE);
}

void tgp_gauge_set(struct tgp_gauge *gauge, int64_t value)
{
	if (is_live(gauge))
		TGPI_STORE(*word_of(gauge), (uint64_t)value);
}

void tgp_gauge_add(struct tgp_gauge *gauge, int64_t delta)
{
	if (is_live(gauge))
		TGPI_FETCH_ADD(*word_of(gauge), (uint64_t)delta);
}

int64_t tgp_gauge_value(const struct tgp_gauge *gauge)
{
	return is_live(gauge) ? (int64_t)TGPI_LOAD(*word_of(gauge)) : 0;
}

void tgpi_gauges_before_fork(void)
{
	if (!tgpi_entries_current)
		return;
	for (struct tgpi_entry *gauge = tgpi_entries_of_kind(TGP_KIND_GAUGE); gauge;
	     gauge = gauge->next)
		gauge->value_at_fork = TGPI_LOAD(gauge->record->value);
}
