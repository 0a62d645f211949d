/* The whole screen: the list, and what stands above and below it. */
#ifndef COUNTERSTAT_TOP_DRAW_H
#define COUNTERSTAT_TOP_DRAW_H

#include "tools/counterstat/top/model.h"

void draw(struct model *model);

#endif
