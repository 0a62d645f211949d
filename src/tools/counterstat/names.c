#include "tools/counterstat/names.h"

#include "query/join.h"
#include "query/measure.h"
#include "tools/common/usage.h"
#include "tools/counterstat/cells.h"
#include <inttypes.h>

void print_names(FILE *out, struct tgpi_samples samples)
{
	struct tgpi_pool pool = { 0 };
	struct tgpi_members rest = tgpi_join(samples, &pool);

	allocated(rest.items);
	while (rest.count)
		fprintf(out, "%s\n", tgpi_join_next(&rest).items->entry->name);
	tgpi_pool_free(&pool);
}

static void print_value(FILE *out, const struct tgpi_sample *sample, const struct tgp_entry *entry,
			enum tgpi_key key, bool is_verbose)
{
	static const char *const units[] = { "None", "Events", "Bytes", "Ticks", "Hertz" };
	bool is_string = entry->kind == TGP_KIND_STRING;
	struct tgpi_pool pool = { 0 };

	fputs(entry->name, out);
	if (entry->kind == TGP_KIND_TIMER)
		fprintf(out, ":%s%s", tgpi_key_name(key), key == TGPI_KEY_COUNT ? "" : "_ns");
	fprintf(out, "=%s",
		is_string ? cell_string(&pool, entry)
			  : cell_number(&pool, tgpi_measure(sample, entry, key, false), 0));
	if (is_verbose)
		fprintf(out, " %s %s Supported",
			is_string ? "String" : units[tgpi_measure_unit(entry, key)],
			tgpi_measure_accumulates(entry, key) ? "Monotonic" : "Variable");
	fputc('\n', out);
	tgpi_pool_free(&pool);
}

static void print_timer(FILE *out, const struct tgpi_sample *sample, const struct tgp_entry *timer,
			bool is_verbose)
{
	static const enum tgpi_key keys[] = { TGPI_KEY_COUNT, TGPI_KEY_MAX, TGPI_KEY_SELF,
					      TGPI_KEY_TOTAL };

	for (size_t i = 0; i < TGPI_LENGTH(keys); i++)
		print_value(out, sample, timer, keys[i], is_verbose);
	for (size_t kind = 0; kind < DOUBT_KINDS; kind++) {
		struct doubt doubt = doubt_of(timer, kind);

		if (doubt.count)
			fprintf(out, "%s:%s=%" PRIu64 "%s\n", timer->name, doubt.name, doubt.count,
				is_verbose ? " None Monotonic Supported" : "");
	}
}

void print_snap(FILE *out, const struct tgpi_sample *sample, bool is_verbose)
{
	for (size_t i = 0; i < sample->now->entry_count; i++) {
		const struct tgp_entry *entry = sample->now->entries[i];

		if (entry->kind == TGP_KIND_TIMER)
			print_timer(out, sample, entry, is_verbose);
		else
			print_value(out, sample, entry, TGPI_KEY_VALUE, is_verbose);
	}
}
