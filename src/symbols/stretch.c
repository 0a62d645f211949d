#include "symbols/stretch.h"

#include "symbols/module.h"
#include <errno.h>

/* A traced process waits for the answer. */
#define MAX_NEIGHBOURS 512

/* A wider gap between two symbols is more than alignment, and may hold a function with none. */
#define MAX_PADDING 15

static bool adjoins(const struct tgpi_range *range)
{
	return range[1].start <= range->end + MAX_PADDING;
}

int tgpi_symbols_stretch(struct tgpi_symbols *symbols, const struct tgpi_module *id,
			 uint64_t address, tgpi_name_judge *judge, void *context,
			 struct tgpi_stretch *out)
{
	struct tgpi_module_files *module = tgpi_symbols_module(symbols, id);

	if (!module)
		return -ENOMEM;

	const struct tgpi_ranges *ranges = &module->symbols.ranges;
	const struct tgpi_range *own = tgpi_ranges_find(ranges, address), *first = own, *last = own;
	unsigned int verdict = judge(context, tgpi_module_name_at(module, address));

	while (own && first > ranges->items && own - first < MAX_NEIGHBOURS && adjoins(first - 1) &&
	       judge(context, tgpi_module_name_at(module, first[-1].start)) == verdict)
		first--;
	while (own && last + 1 < ranges->items + ranges->count && last - own < MAX_NEIGHBOURS &&
	       adjoins(last) &&
	       judge(context, tgpi_module_name_at(module, last[1].start)) == verdict)
		last++;
	*out = own ? (struct tgpi_stretch){ first->start, last->end, verdict }
		   : (struct tgpi_stretch){ address, address + 1, verdict };
	return module->store.has_failed ? -ENOMEM : 0;
}

void tgpi_symbols_judge_all(struct tgpi_symbols *symbols, tgpi_name_judge *judge, void *context)
{
	for (struct tgpi_module_files *module = symbols->modules; module; module = module->next)
		for (size_t i = 0; i < module->symbols.ranges.count; i++)
			judge(context,
			      tgpi_module_name_at(module, module->symbols.ranges.items[i].start));
}
