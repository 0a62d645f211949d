/* Standard error is held back while the screen is in use, and printed afterwards. */
#ifndef COUNTERSTAT_TOP_MESSAGES_H
#define COUNTERSTAT_TOP_MESSAGES_H

#include <stdbool.h>

/* Return: false, after a message, if it cannot. */
bool messages_hold(void);

/* Return: the last line so far, or "". It lasts until the next call. */
const char *messages_latest(void);

/* Does nothing unless they are held. */
void messages_release(void);

#endif
