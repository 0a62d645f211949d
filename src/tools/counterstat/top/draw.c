#include "tools/counterstat/top/draw.h"

#include "base/clock.h"
#include "base/name.h"
#include "tools/counterstat/top/cells.h"
#include "tools/counterstat/top/draw_list.h"
#include "tools/counterstat/top/keys.h"
#include "tools/counterstat/top/messages.h"
#include "tools/counterstat/top/terminal.h"
#include <curses.h>
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>
#include <sys/param.h>

/* The least heights at which these parts appear. */
#define HEIGHT_FOR_FOOTER 4
#define HEIGHT_FOR_SETTINGS 8
#define HEIGHT_FOR_DETAILS 12

#define PROGRAM_WIDTH 24

/* Where the next text goes. */
struct pen {
	int y;
	int x;
};

TGPI_PRINTF(3, 4) static void say(struct pen *pen, enum style style, const char *format, ...)
{
	char text[2048];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	terminal_style(style);
	pen->x = terminal_put(pen->y, pen->x, COLS, text);
}

static enum style style_of(enum tgp_state state)
{
	return state == TGP_STATE_RUNNING ? STYLE_PLAIN : STYLE_WARNING;
}

static void say_process(struct pen *pen, const struct tgp_snapshot *process)
{
	uint64_t seconds = process->uptime_ns / TGPI_NS_PER_SECOND;

	say(pen, STYLE_STRONG, "%" PRId32 " ", process->pid);
	pen->x = terminal_put(pen->y, pen->x, MIN(PROGRAM_WIDTH, COLS / 3), process->program);
	say(pen, style_of(process->state), "  %s", tgpi_state_name(process->state));
	say(pen, STYLE_PLAIN, "  up %" PRIu64 ":%02" PRIu64 ":%02" PRIu64 "  %s", seconds / 3600,
	    seconds / 60 % 60, seconds % 60, process->command);
}

static void say_sum(struct pen *pen, struct tgpi_samples samples)
{
	say(pen, STYLE_STRONG, "Sum of %zu %s", samples.count,
	    samples.count == 1 ? "process" : "processes");
	for (enum tgp_state state = TGP_STATE_RUNNING; state <= TGP_STATE_SAVED; state++) {
		size_t count = 0;

		for (size_t i = 0; i < samples.count; i++)
			count += samples.items[i].now->state == state;
		if (count)
			say(pen, style_of(state), "  %zu %s", count, tgpi_state_name(state));
	}
}

static void draw_title(const struct model *model)
{
	struct tgpi_samples samples = model_samples(model);
	struct pen pen = { 0 };

	if (model->is_paused)
		say(&pen, STYLE_WARNING, "PAUSED  ");
	if (model->chosen)
		say(&pen, STYLE_PLAIN, "[%zu/%zu] ", model->chosen, model->samples.count);
	if (samples.count == 1 && (model->chosen || !model->sum))
		say_process(&pen, samples.items[0].now);
	else
		say_sum(&pen, samples);
}

static const char *order_name(struct order order)
{
	if (order.by_rate)
		return order.key == TGPI_KEY_TOTAL ? "time" : "rate";
	return tgpi_key_name(order.key);
}

static void draw_settings(const struct model *model, int y)
{
	const struct outline *outline = &model->outline;
	struct pen pen = { .y = y };

	if (outline->match_count < model->history.count)
		say(&pen, STYLE_PLAIN, "%zu of ", outline->match_count);
	say(&pen, STYLE_PLAIN, "%zu %s by %s, every %s", model->history.count,
	    model->history.count == 1 ? "entry" : "entries", order_name(outline->order),
	    tgpi_quantity(model->arguments->interval_ns, TGP_UNIT_NANOSECONDS).text);
	if (outline->count)
		say(&pen, STYLE_PLAIN, ", line %zu/%zu", outline->cursor + 1, outline->count);
	if (*outline->filter)
		say(&pen, STYLE_STRONG, "  filter: %s", outline->filter);
}

/* Return: the first free line. */
static int draw_warnings(const struct tgp_snapshot *shown, int y)
{
	size_t count = MIN(shown->loss_count, (size_t)MAX(LINES / 6, 1));
	const char *message = messages_latest();

	for (size_t i = 0; i < count; i++) {
		struct pen pen = { .y = y++ };

		say(&pen, STYLE_WARNING, "Missing: %s: %" PRIu64, shown->losses[i]->explanation,
		    shown->losses[i]->count);
		if (i + 1 == count && count < shown->loss_count)
			say(&pen, STYLE_WARNING, " (and %zu more)", shown->loss_count - count);
	}
	if (*message)
		say(&(struct pen){ .y = y++ }, STYLE_WARNING, "%s", message);
	return y;
}

static void say_note(struct pen *pen, uint64_t count, const char *what)
{
	if (count)
		say(pen, STYLE_PLAIN, ", %" PRIu64 " %s", count, what);
}

static void say_exact_value(struct pen *pen, const struct tgp_entry *entry)
{
	say(pen, STYLE_PLAIN, "  %s", tgpi_kind_name(entry->kind));
	if (entry->kind == TGP_KIND_COUNTER)
		say(pen, STYLE_PLAIN, ", %" PRIu64 " %s", entry->counter,
		    tgpi_unit_name(entry->unit));
	if (entry->kind == TGP_KIND_GAUGE)
		say(pen, STYLE_PLAIN, ", %" PRId64 " %s", entry->gauge,
		    tgpi_unit_name(entry->unit));
	if (entry->kind == TGP_KIND_TIMER) {
		say_note(pen, entry->times.count, entry->times.count == 1 ? "call" : "calls");
		say_note(pen, entry->times.open, "still open");
		say_note(pen, entry->abandoned, "abandoned");
		say_note(pen, entry->untimed, "untimed");
	}
}

/* The columns may have had no room for these. */
static void say_times(struct pen *pen, const struct series *series)
{
	static const char *const names[COLUMN_COUNT] = {
		[COLUMN_TOTAL] = "total", [COLUMN_SELF] = "self", [COLUMN_P50] = "p50",
		[COLUMN_P90] = "p90",	  [COLUMN_P99] = "p99",	  [COLUMN_MAX] = "max",
	};

	for (enum column i = 0; i < COLUMN_COUNT; i++)
		if (names[i] && *cell_text(series, i).text)
			say(pen, STYLE_PLAIN, "%s%s %s", pen->x ? "  " : "", names[i],
			    cell_text(series, i).text);
}

/* Draw a rule and three lines, ending before @bottom. Return: the line of the rule. */
static int draw_details(const struct line *line, int bottom)
{
	int top = bottom - 4;
	struct pen pen = { .y = top + 1 };

	terminal_style(STYLE_PLAIN);
	for (int x = 0; x < COLS; x++)
		terminal_put(top, x, 1, terminal_is_utf8() ? "\u2500" : "-");
	if (!line)
		return top;

	const struct series *series = line_series(line);

	say(&pen, STYLE_STRONG, "%s", line_name(line).text);
	if (!series) {
		say(&pen, STYLE_PLAIN, "  %zu entries", line->descendants);
		return top;
	}
	say_exact_value(&pen, series->entry);
	pen = (struct pen){ .y = top + 2 };
	if (series->entry->kind == TGP_KIND_STRING)
		say(&pen, STYLE_PLAIN, "\"%s\"", series->entry->string);
	say_times(&pen, series);
	say(&(struct pen){ .y = pen.y + (pen.x > 0) }, STYLE_PLAIN, "%s",
	    series->entry->description);
	return top;
}

/* A hint that does not fit is left out whole. */
static void say_hint(struct pen *pen, const char *key, const char *action)
{
	if (pen->x + (int)(strlen(key) + 1 + strlen(action)) > COLS)
		return;
	say(pen, STYLE_STRONG, "%s", key);
	say(pen, STYLE_PLAIN, " %s", action);
	pen->x += 2;
}

static void draw_footer(const struct model *model, int y)
{
	struct pen pen = { .y = y };

	if (model->is_typing) {
		say(&pen, STYLE_STRONG, "/%s", model->outline.filter);
		say(&pen, STYLE_SELECTED, " ");
		pen.x += 2;
		say_hint(&pen, "Enter", "keep");
		say_hint(&pen, "Esc", "drop");
		return;
	}
	say_hint(&pen, "q", "quit");
	say_hint(&pen, "?", "help");
	say_hint(&pen, "/", "filter");
	say_hint(&pen, "s", "sort");
	if (order_is_by_name(model->outline.order))
		say_hint(&pen, "Enter", "fold");
	say_hint(&pen, "p", model->is_paused ? "go on" : "pause");
	if (model->samples.count > 1)
		say_hint(&pen, "Tab", "next process");
}

static void draw_help(struct model *model)
{
	size_t count = 0, height = (size_t)MAX(LINES - 1, 1);

	while (key_help[count])
		count++;
	model->first_help_line = MIN(model->first_help_line, count - MIN(count, height));
	for (size_t i = 0; i < MIN(count, height); i++)
		say(&(struct pen){ .y = (int)i }, STYLE_PLAIN, "%s",
		    key_help[model->first_help_line + i]);
	say(&(struct pen){ .y = (int)height }, STYLE_STRONG, "%s",
	    count > height ? "Up and Down scroll; q goes back" : "q goes back");
}

static void draw_counters(struct model *model)
{
	int top = 1, bottom = LINES;

	draw_title(model);
	if (LINES >= HEIGHT_FOR_SETTINGS)
		draw_settings(model, top++);
	top = draw_warnings(model->shown, top);
	if (bottom - top >= HEIGHT_FOR_FOOTER - 1 || (model->is_typing && bottom > top))
		draw_footer(model, --bottom);
	if (LINES >= HEIGHT_FOR_DETAILS)
		bottom = draw_details(outline_selected(&model->outline), bottom);
	draw_list(model, top, bottom);
}

void draw(struct model *model)
{
	erase();
	if (model->shows_help)
		draw_help(model);
	else
		draw_counters(model);
	refresh();
}
