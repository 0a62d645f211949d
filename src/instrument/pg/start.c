/* A program that is linked with -pg starts gprof's timer, and writes gmon.out at its exit. */
#include "instrument/interpose.h"
#include "instrument/pg/machine.h"
#include "tracing/call.h"
#include <stdio.h>
#include <sys/gmon.h>

void tgpi_pg_refuse(const char *reason)
{
	dprintf(STDERR_FILENO,
		"tagperf: cannot trace the calls of -pg: %s. Build with -finstrument-functions.\n",
		reason);
}

/* Other machines' mcount() have conventions of their own, so libc's stays. Unstarted, it is idle.
 */
TGPI_EXPORT void __monstartup(unsigned long lowpc, unsigned long highpc)
{
	(void)lowpc;
	(void)highpc;
#ifndef TGPI_PG
	tgpi_pg_refuse("that needs x86-64 or AArch64");
#endif
}

TGPI_EXPORT void _mcleanup(void)
{
}

#ifdef TGPI_PG
__attribute__((constructor)) static void start(void)
{
	tgpi_calls_start(TGPI_HOOKS_PG, tgpi_pg_probe);
}
#endif
