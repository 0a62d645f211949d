#include "loggers/sites.h"
#include "loggers/with_spdlog.h"

DEFINE_SITES
