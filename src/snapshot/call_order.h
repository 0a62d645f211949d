/* Putting a timeline in order. qsort() would take longer than all the rest of decoding. */
#ifndef TGPI_SNAPSHOT_CALL_ORDER_H
#define TGPI_SNAPSHOT_CALL_ORDER_H

#include "snapshot/model.h"
#include "snapshot/trace.h"

/* Move the calls of @trace to @spare, which has room for them. The old array is overwritten. */
void tgpi_order_calls_by_start(struct tgpi_trace *trace, struct tgpi_trace_call *spare);

/* Likewise, keeping the order within each thread. Return: 0 or -ENOMEM. */
int tgpi_order_calls_by_thread(struct tgpi_trace *trace, struct tgpi_trace_call *spare,
			       struct tgpi_pool *scratch);

#endif
