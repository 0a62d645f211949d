#ifdef HAVE_QUILL /* the linter reads this file even where it is not built */
#include "loggers/sites.h"
#include "loggers/with_quill.h"

DEFINE_SITES
#endif
