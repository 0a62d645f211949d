#ifndef COUNTERSTAT_TOP_DRAW_LIST_H
#define COUNTERSTAT_TOP_DRAW_LIST_H

#include "tools/counterstat/top/model.h"

/* Draw the lines around the cursor from @top up to @bottom, under headings if there is room. */
void draw_list(struct model *model, int top, int bottom);

#endif
