#include "base/region.h"
#include "tracing/call.h"
#include "tracing/tracer.h"

/* Taking the tracer starts the library, and counts the loss itself if it fails. */
void tgpi_call_lose(void)
{
	struct tgpi_tracer *self = tgpi_tracer_for_entering();

	if (!self)
		return;
	tgpi_region_count_loss(TGPI_LOSS_TRACED_CALLS, 1);
	tgpi_tracer_set_busy(self, false);
}
