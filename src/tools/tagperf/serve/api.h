/* The documents of tagperf-api(7). The context of each is a struct store. */
#ifndef TAGPERF_SERVE_API_H
#define TAGPERF_SERVE_API_H

#include "tools/tagperf/serve/request.h"

void api_profiles(struct request *request, void *context);
void api_summary(struct request *request, void *context);
void api_tree(struct request *request, void *context);
void api_subtree(struct request *request, void *context);
void api_search(struct request *request, void *context);
void api_functions(struct request *request, void *context);
void api_timeline(struct request *request, void *context);
void api_counters(struct request *request, void *context);
void api_phases(struct request *request, void *context);
void api_inlining(struct request *request, void *context);
void api_comparison(struct request *request, void *context);

#endif
