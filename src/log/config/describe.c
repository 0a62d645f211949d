#include "log/config/describe.h"

#include "log/config/config.h"
#include "log/config/routing.h"
#include "log/config/rules.h"
#include "log/outputs/setup.h"

#define PAGE_WIDTH 80

struct item {
	const char *name;
	const struct tgp_tagset *set; /* NULL for a tag */
};

/* Shell's method, because qsort() allocates and a request may be served inside an allocator. */
static void sort_items(struct item *items, size_t count)
{
	for (size_t gap = count / 2; gap > 0; gap = gap == 2 ? 1 : gap * 5 / 11) {
		for (size_t i = gap; i < count; i++) {
			struct item moved = items[i];
			size_t at = i;

			for (; at >= gap && strcmp(items[at - gap].name, moved.name) > 0; at -= gap)
				items[at] = items[at - gap];
			items[at] = moved;
		}
	}
}

static void collect_tags(struct tgpi_buffer *items)
{
	for (const struct tgpi_tag *tag = tgpi_known_tags(); tag; tag = tag->next_known)
		tgpi_buffer_add(items, &(struct item){ tag->name, NULL }, sizeof(struct item));
}

static void collect_tagsets(struct tgpi_buffer *items)
{
	struct tgpi_matches all = tgpi_matches_all();

	for (const struct tgp_tagset *set; (set = tgpi_matches_next(&all));)
		tgpi_buffer_add(items, &(struct item){ set->label, set }, sizeof(struct item));
}

static void add_sorted(struct tgpi_buffer *text, void (*collect)(struct tgpi_buffer *items),
		       void (*add)(struct tgpi_buffer *text, const struct item *item,
				   bool is_first))
{
	TGPI_BUFFER(items, 512);

	collect(&items);

	struct item *sorted = (void *)items.bytes;
	size_t count = items.length / sizeof(*sorted);

	sort_items(sorted, count);
	for (size_t i = 0; i < count; i++)
		add(text, &sorted[i], i == 0);
	text->failed |= items.failed;
}

static void add_name(struct tgpi_buffer *text, const struct item *item)
{
	if (item->set)
		tgpi_tags_spell(&item->set->declared, false, text);
	else
		tgpi_buffer_add_text(text, item->name);
}

static void add_to_line(struct tgpi_buffer *text, const struct item *item, bool is_first)
{
	tgpi_buffer_add_text(text, is_first ? " " : ", ");
	add_name(text, item);
}

static void add_to_paragraph(struct tgpi_buffer *text, const struct item *item, bool is_first)
{
	const char *newline = memrchr(text->bytes, '\n', text->length);
	size_t column = text->length - (newline ? (size_t)(newline - text->bytes) + 1 : 0);

	if (is_first)
		tgpi_buffer_add_text(text, "  ");
	else if (column + strlen(item->name) + strlen(", ,") > PAGE_WIDTH)
		tgpi_buffer_add_text(text, ",\n  ");
	else
		tgpi_buffer_add_text(text, ", ");
	add_name(text, item);
}

static void add_if_described(struct tgpi_buffer *text, const struct item *item, bool is_first)
{
	const char *description = TGPI_LOAD_ACQUIRE(item->set->description);

	(void)is_first;
	if (!description)
		return;
	tgpi_buffer_add_text(text, " ");
	add_name(text, item);
	tgpi_buffer_add_text(text, ": ");
	tgpi_buffer_add_escaped(text, description);
	tgpi_buffer_add_text(text, "\n");
}

static void add_to_table(struct tgpi_buffer *text, const struct item *item, bool is_first)
{
	const char *description = TGPI_LOAD_ACQUIRE(item->set->description);
	int padding = 24 - (int)item->set->label_length;

	(void)is_first;
	tgpi_buffer_add_text(text, "  ");
	add_name(text, item);
	if (description) {
		tgpi_buffer_printf(text, "%*s", padding > 2 ? padding : 2, "");
		tgpi_buffer_add_escaped(text, description);
	}
	tgpi_buffer_add_text(text, "\n");
}

static void add_levels(struct tgpi_buffer *text)
{
	tgpi_buffer_add_text(text, "Available log levels: off");
	for (int level = TGP_LEVEL_TRACE; level > TGP_LEVEL_OFF; level -= TGPI_LEVEL_STEP)
		tgpi_buffer_printf(text, ", %s", tgpi_level_name(level));
	tgpi_buffer_add_text(text, "\n");
}

void tgpi_describe_vocabulary(struct tgpi_buffer *text)
{
	add_levels(text);
	tgpi_buffer_add_text(text, "Available log decorators:");
	for (int i = 0; i < TGPI_DECORATORS; i++)
		tgpi_buffer_printf(text, "%s %s (%s)", i ? "," : "", tgpi_decorator_names[i].full,
				   tgpi_decorator_names[i].brief);
	tgpi_buffer_add_text(text, "\nAvailable log tags:");
	add_sorted(text, collect_tags, add_to_line);
	tgpi_buffer_add_text(text, "\nDescribed tag sets:\n");
	add_sorted(text, collect_tagsets, add_if_described);
}

void tgpi_describe_tagsets(struct tgpi_buffer *text)
{
	tgpi_buffer_add_text(text, "Available tag sets:");
	add_sorted(text, collect_tagsets, add_to_line);
	tgpi_buffer_add_text(text, "\n");
}

static void describe_output(size_t index, struct tgpi_buffer *text)
{
	const struct tgpi_output *output = tgpi_output_at(index);

	tgpi_buffer_printf(text, " #%zu: ", index);
	tgpi_buffer_add_escaped(text, output->name);
	tgpi_buffer_add_text(text, " ");
	tgpi_rules_spell(output->slot, tgpi_routing_unselected_level(output->slot), text);
	tgpi_buffer_add_text(text, " ");
	tgpi_decorators_spell(output->layout.decorators, text);
	tgpi_buffer_add_text(text, " ");
	tgpi_settings_spell(&output->settings, &output->target, text);
	tgpi_buffer_add_text(text, tgpi_config_was_changed(output) ? " (reconfigured)\n" : "\n");
}

void tgpi_describe_outputs(struct tgpi_buffer *text)
{
	enum tgp_async_mode mode = tgpi_config_async_mode();

	tgpi_buffer_add_text(text, "Log output configuration:\n");
	for (size_t index = 0; index < tgpi_output_count(); index++)
		describe_output(index, text);
	if (mode != TGP_ASYNC_OFF)
		tgpi_buffer_printf(text, "Asynchronous mode: %s\n",
				   mode == TGP_ASYNC_DROP ? "drop" : "stall");
}

static const char syntax[] =
	"Usage: -Xlog[:[SELECTIONS][:[OUTPUT][:[DECORATORS][:OPTIONS]]]]\n"
	"       -Xlog:disable              turn everything off, warnings too\n"
	"       -Xlog:async[:drop|:stall]  write all outputs from a background thread\n"
	"       -Xlog:@FILE                read a YAML file, if the program links libtagperf-yaml\n"
	"       -Xlog:help\n"
	"Each option changes one output. Without any, warnings and errors go to stderr.\n"
	"\n"
	"SELECTIONS, separated by commas; the last one that matches wins (default: all)\n"
	"  TAG[+TAG...][=LEVEL]    the tag set of exactly these tags (default level: info)\n"
	"  TAG[+TAG...]*[=LEVEL]   every tag set that contains them\n"
	"  all[=LEVEL]             every tag set\n"
	"\n";

static const char decorators_heading[] =
	"DECORATORS, separated by commas, or none (default: uptime,level,tags)\n";

static const char examples[] = "\n"
			       "Examples:\n"
			       "  -Xlog:startuptime,initcounters\n"
			       "  -Xlog:all=debug,logging=off:stderr:time,tid,tags\n"
			       "  -Xlog:all:file=run-%p.log::filecount=3,filesize=10m\n"
			       "See tagperf-xlog(7).\n";

void tgpi_describe_usage(struct tgpi_buffer *text)
{
	tgpi_buffer_add_text(text, syntax);
	tgpi_buffer_add_text(text, tgpi_outputs_help);
	tgpi_buffer_add_text(text, decorators_heading);
	for (int i = 0; i < TGPI_DECORATORS; i++)
		tgpi_buffer_printf(text, "  %-14s%-10s%s\n", tgpi_decorator_names[i].full,
				   tgpi_decorator_names[i].brief, tgpi_decorator_names[i].meaning);
	tgpi_buffer_add_text(text, "\n");
	add_levels(text);
	tgpi_buffer_add_text(text, "\nAvailable log tags:\n");
	add_sorted(text, collect_tags, add_to_paragraph);
	tgpi_buffer_add_text(text, "\n\nAvailable tag sets:\n");
	add_sorted(text, collect_tagsets, add_to_table);
	tgpi_buffer_add_text(text, examples);
}
