#include "viewer/packed_tree.h"

#include "base/text.h"
#include "documents/json.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* A total is the sum of self times, and an average a quotient, so neither is stored. */
enum column {
	CHILD_COUNT,
	FUNCTION,
	MARKS, /* a bit for each of tgpi_marks */
	CALLS,
	RECURSIVE_CALLS,
	SELF_NS,
	MAX_NS, /* plus 1, or 0 for the total */
	COLUMN_COUNT
};

static void put_number(FILE *out, uint64_t number)
{
	for (; number >= 0x80; number >>= 7)
		putc_unlocked((int)(number & 0x7f) | 0x80, out);
	putc_unlocked((int)number, out);
}

static uint32_t mark_bits(uint32_t flags)
{
	uint32_t bits = 0;

	for (size_t i = 0; i < TGPI_MARK_COUNT; i++)
		bits |= flags & tgpi_marks[i].flag ? 1u << i : 0;
	return bits;
}

static uint64_t cell_of(const struct tgpi_call_node *node, enum column column)
{
	const struct tgpi_call_times *times = &node->times;
	const uint64_t cells[COLUMN_COUNT] = {
		[CHILD_COUNT] = node->child_count,
		[FUNCTION] = node->function,
		[MARKS] = mark_bits(node->flags),
		[CALLS] = times->calls,
		[RECURSIVE_CALLS] = times->recursive_calls,
		[SELF_NS] = times->self_ns,
		[MAX_NS] = times->max_ns == times->total_ns ? 0 : times->max_ns + 1,
	};

	return cells[column];
}

struct titled {
	const char *title;
	uint32_t function;
};

static int compare_titles(const void *one, const void *other)
{
	return strcmp(((const struct titled *)one)->title, ((const struct titled *)other)->title);
}

/* Equal titles have equal ranks. */
static void rank_titles(const struct tgpi_analysis *analysis, struct titled *sorted,
			uint32_t *ranks)
{
	uint32_t count = analysis->function_count;

	for (uint32_t i = 0; i < count; i++)
		sorted[i] = (struct titled){ analysis->functions[i].title, i };
	qsort(sorted, count, sizeof(*sorted), compare_titles);
	for (uint32_t i = 0, rank = 0; i < count; i++) {
		rank += i && compare_titles(&sorted[i - 1], &sorted[i]) != 0;
		ranks[sorted[i].function] = rank;
	}
}

static int put_ranks(FILE *out, const struct tgpi_analysis *analysis)
{
	size_t count = analysis->function_count;
	struct titled *sorted = calloc(count + 1, sizeof(*sorted));
	uint32_t *ranks = calloc(count + 1, sizeof(*ranks));
	int rc = sorted && ranks ? 0 : -ENOMEM;

	if (rc == 0)
		rank_titles(analysis, sorted, ranks);
	for (size_t i = 0; rc == 0 && i < count; i++)
		put_number(out, ranks[i]);
	free(sorted);
	free(ranks);
	return rc;
}

/* Each byte that is not UTF-8 is replaced, as in JSON, so that a title is the same in both. */
static void put_title(FILE *out, const char *title)
{
	for (size_t left = strlen(title), length; left; title += length, left -= length) {
		length = tgpi_utf8_character(title, left);
		if (length)
			fwrite_unlocked(title, 1, length, out);
		else
			fputs("\xef\xbf\xbd", out);
		length += !length;
	}
	putc_unlocked(0, out);
}

int tgpi_pack_tree(FILE *out, const struct tgpi_analysis *analysis)
{
	put_number(out, analysis->node_count);
	put_number(out, analysis->root_count);
	put_number(out, analysis->function_count);
	put_number(out, analysis->total_ns);
	put_number(out, analysis->options.roots != TGPI_ROOTS_NONE);
	for (uint32_t i = 0; i < analysis->function_count; i++)
		put_number(out, analysis->functions[i].kind);
	if (put_ranks(out, analysis) < 0)
		return -ENOMEM;
	for (enum column column = 0; column < COLUMN_COUNT; column++)
		for (uint32_t i = 0; i < analysis->node_count; i++)
			put_number(out, cell_of(&analysis->nodes[i], column));
	for (uint32_t i = 0; i < analysis->function_count; i++)
		put_title(out, analysis->functions[i].title);
	return 0;
}
