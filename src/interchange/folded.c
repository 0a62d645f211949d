/* A line for each stack: its frames joined by semicolons, a blank, and its self time. */
#include "interchange/interchange.h"
#include "interchange/stacks.h"
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#define INLINED_MARK "_[i]"

struct folded {
	FILE *out;
	const char **names;
};

/* Return: whether a reader would take the character at @place for a part of the format. */
static bool is_syntax(const char *name, const char *place)
{
	const char *rest = place + 1;

	switch (*place) {
	case ';':
		return true;
	case '#': /* a comment */
		return place == name;
	case ' ': /* trimmed, or the start of a count */
		return place == name || !rest[strspn(rest, "0123456789.")];
	case '_': /* a mark such as INLINED_MARK */
		return rest[0] == '[' && rest[1] && strcmp(rest + 2, "]") == 0;
	default:
		return false;
	}
}

static const char *protect(struct tgpi_pool *pool, const char *name)
{
	char *text = tgpi_pool_alloc(pool, strlen(name) + 1, strlen("\\x00"));
	char *end = text;

	for (const char *place = name; text && *place; place++) {
		if (is_syntax(name, place))
			end += sprintf(end, "\\x%02x", (unsigned int)*place);
		else
			*end++ = *place;
	}
	return text;
}

static int print_stack(void *context, const struct tgpi_stack *stack)
{
	const struct folded *folded = context;

	if (!stack->self_ns)
		return 0;
	for (uint32_t i = 0; i < stack->length; i++) {
		fputs_unlocked(folded->names[stack->frames[i].function], folded->out);
		if (stack->frames[i].is_inlined)
			fputs_unlocked(INLINED_MARK, folded->out);
		fputc_unlocked(i + 1 < stack->length ? ';' : ' ', folded->out);
	}
	fprintf(folded->out, "%" PRIu64 "\n", stack->self_ns);
	return 0;
}

int tgpi_write_folded(FILE *out, const struct tgpi_interchange *request)
{
	struct tgpi_stacks stacks;
	int rc = tgpi_stacks_start(&stacks, request->analysis, request->max_depth);

	for (uint32_t i = 0; rc == 0 && i < request->analysis->function_count; i++) {
		stacks.names[i] = protect(&stacks.pool, stacks.names[i]);
		rc = stacks.names[i] ? 0 : -ENOMEM;
	}
	if (rc == 0)
		rc = tgpi_stacks_walk(&stacks, print_stack, &(struct folded){ out, stacks.names });
	if (rc == 0)
		tgpi_stacks_notes(&stacks, request->take_note, NULL);
	tgpi_pool_free(&stacks.pool);
	return rc;
}
