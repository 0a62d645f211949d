#include "loggers/sites.h"
#include "loggers/with_tagperf.h"

DEFINE_SITES
