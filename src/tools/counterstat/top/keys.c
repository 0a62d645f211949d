#include "tools/counterstat/top/keys.h"

#include <curses.h>
#include <string.h>
#include <sys/ttydefaults.h>

#define ESCAPE '\033'
#define DELETE '\177'

const char *const key_help[] = {
	"Up Down, k j     move by a line",
	"PgUp PgDn        move by a page",
	"Home End, g G    go to the first or the last line",
	"Left Right       close or open a branch; Enter does either",
	"- +              close or open all branches",
	"/                filter by a part of the name, or by a glob",
	"Esc              drop the filter",
	"s S              sort by the next or the previous key",
	"Tab Shift-Tab    show the next or the previous process, or their sum",
	"p, Space         pause or go on",
	"Ctrl-L           draw the screen again",
	"? h              show this help",
	"q                quit",
	"",
	"Value            for a timer, its calls",
	"Rate/s           the change per second between the last two samples",
	"Time             the time spent in that interval; 100% is one thread",
	"History          recent rates, or a gauge's values, each on its own scale",
	"The other times cover the whole life of the process.",
	NULL,
};

/* Return: how many lines @key moves by, or 0. */
static ptrdiff_t distance_of(const struct model *model, int key)
{
	switch (key) {
	case KEY_UP:
	case 'k':
		return -1;
	case KEY_DOWN:
	case 'j':
		return 1;
	case KEY_PPAGE:
		return -(ptrdiff_t)model->page_size;
	case KEY_NPAGE:
		return (ptrdiff_t)model->page_size;
	case KEY_HOME:
	case 'g':
		return -INT32_MAX;
	case KEY_END:
	case 'G':
		return INT32_MAX;
	default:
		return 0;
	}
}

static bool is_enter(int key)
{
	return key == '\n' || key == '\r' || key == KEY_ENTER;
}

static void end_filter_at(struct model *model, size_t length)
{
	model->outline.filter[length] = '\0';
	folds_set_all(&model->outline.filtered_folds, false);
	outline_build(&model->outline, &model->history);
}

static void take_filter_key(struct model *model, int key)
{
	char *filter = model->outline.filter;
	size_t length = strlen(filter);

	if (key == KEY_BACKSPACE || key == DELETE || key == '\b') {
		end_filter_at(model, length ? length - 1 : 0);
	} else if (key == ESCAPE || key == CTRL('u')) {
		end_filter_at(model, 0);
	} else if (key > ' ' && key < DELETE) {
		filter[length] = (char)key;
		end_filter_at(model, length + (length + 1 < sizeof(model->outline.filter)));
	} else if (distance_of(model, key)) {
		outline_move(&model->outline, distance_of(model, key));
	}
	model->is_typing = key != ESCAPE && !is_enter(key);
}

static void take_help_key(struct model *model, int key)
{
	ptrdiff_t distance = distance_of(model, key);
	ptrdiff_t first = (ptrdiff_t)model->first_help_line + distance;

	model->shows_help = distance != 0;
	model->first_help_line = distance && first > 0 ? (size_t)first : 0;
}

static void take_fold_key(struct model *model, int key)
{
	struct outline *outline = &model->outline;
	const struct line *line = outline_selected(outline);

	outline_move(outline, 0); /* it may still be after a name that a fold hides */
	if (key == '-' || key == '+' || key == '=')
		folds_set_all(outline_folds(outline), key == '-');
	else if (line && line->descendants && key != (line->is_closed ? KEY_LEFT : KEY_RIGHT))
		folds_toggle(outline_folds(outline), line_name(line).text);
	else if (key == KEY_LEFT)
		outline_move_to_parent(outline);
	outline_build(outline, &model->history);
}

static void take_list_key(struct model *model, int key)
{
	if (distance_of(model, key))
		outline_move(&model->outline, distance_of(model, key));
	else if (key == KEY_LEFT || key == KEY_RIGHT || is_enter(key) || key == '-' || key == '+' ||
		 key == '=')
		take_fold_key(model, key);
	else if (key == '/')
		model->is_typing = true;
	else if (key == ESCAPE)
		end_filter_at(model, 0);
	else if (key == 's' || key == 'S')
		model_step_order(model, key == 's' ? 1 : -1);
	else if (key == '\t' || key == KEY_BTAB)
		model_step_process(model, key == '\t' ? 1 : -1);
	else if (key == 'p' || key == ' ')
		model->is_paused = !model->is_paused;
	else if (key == '?' || key == 'h' || key == KEY_F(1))
		model->shows_help = true;
}

bool keys_take(struct model *model)
{
	for (int key; (key = getch()) != ERR;) {
		if (key == KEY_RESIZE || key == CTRL('l'))
			clearok(curscr, TRUE);
		else if (model->shows_help)
			take_help_key(model, key);
		else if (model->is_typing)
			take_filter_key(model, key);
		else if (key == 'q')
			return false;
		else
			take_list_key(model, key);
	}
	return true;
}
