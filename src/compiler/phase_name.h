/* The phases of this process. They are never removed, and finding one takes no lock. */
#ifndef TGPI_COMPILER_PHASE_NAME_H
#define TGPI_COMPILER_PHASE_NAME_H

#include "base/table.h"
#include <tagperf/compiler.h>

struct tgp_phase {
	struct tgpi_key name; /* both end in a NUL */
	struct tgpi_key timer_name;
	struct tgp_timer *timer; /* stored with release, before anybody has the handle */
};

#endif
