#include "tools/counterstat/top/terminal.h"

#include "base/clock.h"
#include "base/text.h"
#include "tools/common/usage.h"
#include <curses.h>
#include <langinfo.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <term.h>
#include <unistd.h>
#include <wchar.h>

#define ESCAPE_DELAY_MS 50

static SCREEN *screen;
static FILE *keyboard;
static bool is_utf8, has_colour;
static sigset_t original_mask;
static volatile sig_atomic_t ending_signal;

static void note_signal(int number)
{
	ending_signal = number;
}

/* They arrive only during terminal_wait(), so that none is missed just before it. */
static void catch_signals(void)
{
	static const int endings[] = { SIGHUP, SIGINT, SIGQUIT, SIGTERM };
	sigset_t blocked;

	sigemptyset(&blocked);
	sigaddset(&blocked, SIGWINCH);
	for (size_t i = 0; i < TGPI_LENGTH(endings); i++) {
		sigaddset(&blocked, endings[i]);
		sigaction(endings[i], &(struct sigaction){ .sa_handler = note_signal }, NULL);
	}
	sigprocmask(SIG_BLOCK, &blocked, &original_mask);
}

static void choose_colours(void)
{
	const char *no_colour = getenv("NO_COLOR");

	has_colour = !(no_colour && *no_colour) && has_colors() && start_color() == OK &&
		     use_default_colors() == OK;
	if (has_colour) {
		init_pair(STYLE_SELECTED, COLOR_BLACK, COLOR_CYAN);
		init_pair(STYLE_GRAPH, COLOR_GREEN, -1);
		init_pair(STYLE_WARNING, COLOR_RED, -1);
	}
}

static bool can_move_cursor(void)
{
	int error;

	if (setupterm(NULL, STDOUT_FILENO, &error) != OK)
		return false;

	bool can = tigetstr("cup");

	del_curterm(cur_term);
	return can;
}

bool terminal_open(void)
{
	/* Under xargs, standard input is not the terminal. */
	keyboard = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "re");
	if (!keyboard) {
		complain(NULL, "--top has no terminal to read keys from");
		return false;
	}
	setlocale(LC_CTYPE, "");
	is_utf8 = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
	catch_signals();
	screen = can_move_cursor() ? newterm(NULL, stdout, keyboard) : NULL;
	if (!screen) {
		terminal_close();
		complain(getenv("TERM"), "--top cannot draw on this kind of terminal; check TERM");
		return false;
	}
	cbreak();
	noecho();
	curs_set(0);
	keypad(stdscr, TRUE);
	nodelay(stdscr, TRUE);
	if (!getenv("ESCDELAY"))
		set_escdelay(ESCAPE_DELAY_MS);
	choose_colours();
	return true;
}

void terminal_close(void)
{
	if (!keyboard)
		return;
	if (screen) {
		endwin();
		delscreen(screen);
	}
	if (keyboard != stdin)
		fclose(keyboard);
	keyboard = NULL;
	sigprocmask(SIG_SETMASK, &original_mask, NULL);
}

int terminal_wait(uint64_t timeout_ns)
{
	struct pollfd input = { .fd = fileno(keyboard), .events = POLLIN };
	struct timespec limit = tgpi_timespec_of(timeout_ns);

	if (ppoll(&input, 1, &limit, &original_mask) > 0 && (input.revents & ~POLLIN))
		return SIGHUP;
	return ending_signal;
}

bool terminal_is_utf8(void)
{
	return is_utf8;
}

void terminal_style(enum style style)
{
	static const struct {
		attr_t attributes;
		bool has_pair;
	} looks[] = {
		[STYLE_PLAIN] = { A_NORMAL, false },
		[STYLE_STRONG] = { A_BOLD, false },
		[STYLE_HEADING] = { A_REVERSE, false },
		[STYLE_SORTED_HEADING] = { A_REVERSE | A_BOLD | A_UNDERLINE, false },
		[STYLE_SELECTED] = { A_REVERSE, true },
		[STYLE_GRAPH] = { A_NORMAL, true },
		[STYLE_WARNING] = { A_BOLD, true },
	};
	short pair = (short)(has_colour && looks[style].has_pair ? style : 0);

	attr_set(pair == STYLE_SELECTED ? A_NORMAL : looks[style].attributes, pair, NULL);
}

/* What one character of a text becomes. */
struct glyph {
	wchar_t text[sizeof("\\xff")];
	int width;
	size_t byte_count;
};

/* These would turn the figures beside them round. */
static bool sets_direction(wchar_t character)
{
	return (character >= 0x202a && character <= 0x202e) ||
	       (character >= 0x2066 && character <= 0x2069);
}

static struct glyph glyph_at(const char *text)
{
	struct glyph glyph = { .byte_count = tgpi_utf8_character(text, strnlen(text, 4)) };

	if (glyph.byte_count && (is_utf8 || glyph.byte_count == 1) &&
	    mbrtowc(glyph.text, text, glyph.byte_count, &(mbstate_t){ 0 }) == glyph.byte_count) {
		glyph.width = wcwidth(glyph.text[0]);
		if (glyph.width >= 0 && !sets_direction(glyph.text[0]))
			return glyph;
	}
	glyph.width = swprintf(glyph.text, TGPI_LENGTH(glyph.text), L"\\x%02x", (uint8_t)*text);
	glyph.byte_count = 1;
	return glyph;
}

static bool fits(const char *text, int width)
{
	for (struct glyph glyph; *text && width >= 0; text += glyph.byte_count) {
		glyph = glyph_at(text);
		width -= glyph.width;
	}
	return width >= 0;
}

int terminal_put(int y, int x, int width, const char *text)
{
	int end = MIN(x + width, COLS);

	if (end <= x || move(y, x) == ERR)
		return x;

	bool is_cut = !fits(text, end - x);

	for (struct glyph glyph; *text; text += glyph.byte_count) {
		glyph = glyph_at(text);
		if (x + glyph.width > end - is_cut)
			break;
		addwstr(glyph.text);
		x += glyph.width;
	}
	if (is_cut)
		addwstr(is_utf8 ? L"\u2026" : L"~");
	return x + is_cut;
}

void terminal_fill(int y)
{
	for (int x = 0; x < COLS; x++)
		mvaddch(y, x, ' ');
}
