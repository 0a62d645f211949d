/* Another library may come to lie where one was closed. */
#include "instrument/interpose.h"
#include "tracing/call.h"

TGPI_EXPORT int dlclose(void *handle)
{
	static void *next;
	int (*close_library)(void *) = (int (*)(void *))tgpi_next_definition(&next, "dlclose");
	int rc = close_library(handle);

	tgpi_calls_forget_unloaded();
	return rc;
}
