/* The pages of "tagperf serve". */
#ifndef TAGPERF_ROUTES_H
#define TAGPERF_ROUTES_H

#include "tools/tagperf/http.h"
#include "tools/tagperf/served.h"

struct http_site routes_for(struct served *served);

#endif
