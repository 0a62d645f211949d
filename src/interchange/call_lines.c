#include "interchange/call_lines.h"

#include <errno.h>

/* Return: a number for a function, or 0 for want of memory. */
static uint64_t key_of(struct tgpi_call_lines *lines, const char *name, const char *file)
{
	uint32_t high = tgpi_number_of(&lines->texts, name) + 1;
	uint32_t low = tgpi_number_of(&lines->texts, file) + 1;

	return high && low ? (uint64_t)high << 32 | low : 0;
}

static int add_call(struct tgpi_call_lines *lines, const struct tgpi_site *site,
		    const struct tgpi_position *position)
{
	uint64_t callee = key_of(lines, site->name, site->file);
	uint64_t caller = key_of(lines, position->function, position->file);
	uint64_t known = tgpi_map_get(&lines->pairs, callee, caller);
	uint32_t *items = lines->lines.items;

	if (known && items[known - 1] != position->line)
		items[known - 1] = 0;
	if (known)
		return 0;
	if (!callee || !caller ||
	    !tgpi_array_add(&lines->lines, &position->line, sizeof(position->line)))
		return -ENOMEM;
	return tgpi_map_put(&lines->pairs, callee, caller, lines->lines.count) ? 0 : -ENOMEM;
}

/* Any of a site's positions may be in its caller in the tree, since those between can be hidden. */
int tgpi_call_lines_add(struct tgpi_call_lines *lines, const struct tgpi_trace *trace)
{
	for (size_t i = 0; i < trace->site_count; i++)
		for (size_t j = 0; j < trace->sites[i].inlined_count; j++)
			if (add_call(lines, &trace->sites[i], &trace->sites[i].inlined_at[j]) < 0)
				return -ENOMEM;
	return 0;
}

uint32_t tgpi_call_line(struct tgpi_call_lines *lines, const struct tgpi_function *caller,
			const struct tgpi_function *callee)
{
	uint64_t known = tgpi_map_get(&lines->pairs, key_of(lines, callee->name, callee->file),
				      key_of(lines, caller->name, caller->file));

	return known ? ((const uint32_t *)lines->lines.items)[known - 1] : 0;
}

void tgpi_call_lines_free(struct tgpi_call_lines *lines)
{
	tgpi_numbering_free(&lines->texts);
	tgpi_map_free(&lines->pairs);
	free(lines->lines.items);
}
