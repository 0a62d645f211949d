/* What each key does. */
#ifndef COUNTERSTAT_TOP_KEYS_H
#define COUNTERSTAT_TOP_KEYS_H

#include "tools/counterstat/top/model.h"

/* Up to a NULL. */
extern const char *const key_help[];

/* Act on all that has been typed. Return: false to quit. */
bool keys_take(struct model *model);

#endif
