/* Tells the processes of a recording what -F and -N make of their functions and scopes. */
#ifndef TAGPERF_RECORD_FILTER_SERVER_H
#define TAGPERF_RECORD_FILTER_SERVER_H

#include "analysis/filter.h"

/*
 * Answer from a thread, and name the socket in this process's environment. @filter must outlast it.
 * Return: NULL, if that fails and has been reported.
 */
struct filter_server *filter_server_start(const struct tgpi_filter *filter);

/*
 * Free @self, which may be NULL. If @has_run, report the patterns that matched nothing.
 * Return: whether any function called a hook.
 */
bool filter_server_stop(struct filter_server *self, bool has_run);

#endif
