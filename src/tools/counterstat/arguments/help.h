#ifndef COUNTERSTAT_HELP_H
#define COUNTERSTAT_HELP_H

extern const char help_text[];

#endif
