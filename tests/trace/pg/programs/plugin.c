/* Linked with a program, its constructor runs before that of any preloaded library. */
#include "traced.h"

TRACED __attribute__((constructor)) void start_plugin(void)
{
	BARRIER();
}
