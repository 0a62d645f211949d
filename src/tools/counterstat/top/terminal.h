/* Taking the terminal over, writing text to it, and giving it back. */
#ifndef COUNTERSTAT_TOP_TERMINAL_H
#define COUNTERSTAT_TOP_TERMINAL_H

#include <stdbool.h>
#include <stdint.h>

enum style {
	STYLE_PLAIN,
	STYLE_STRONG,
	STYLE_HEADING,
	STYLE_SORTED_HEADING,
	STYLE_SELECTED,
	STYLE_GRAPH,
	STYLE_WARNING,
};

/* Return: false, after a message, if there is no terminal that will do. */
bool terminal_open(void);

/* Does nothing unless it is open. */
void terminal_close(void);

/* Wait for a key, a new size or @timeout_ns. Return: 0, or the signal to end with. */
int terminal_wait(uint64_t timeout_ns);

bool terminal_is_utf8(void);
void terminal_style(enum style style);

/* Write anyone's @text, escaped, and cut to @width and to the screen. Return: the column after it.
 */
int terminal_put(int y, int x, int width, const char *text);

/* Paint the line @y in the present style. */
void terminal_fill(int y);

#endif
