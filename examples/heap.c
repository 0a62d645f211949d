#include "heap.h"

#include <malloc.h>
#include <stdlib.h>
#include <tagperf.h>

/* Optional: the macros create their names at first use. This adds units and descriptions. */
static void describe_counters(void)
{
	tgp_counter_register("js.heap.allocations", TGP_UNIT_EVENTS, "Blocks allocated or resized",
			     NULL);
	tgp_counter_register("js.heap.allocated", TGP_UNIT_BYTES, "Size of those blocks", NULL);
	tgp_gauge_register("js.heap.live", TGP_UNIT_BYTES, "Memory that the engine holds", NULL);
}

/* Duktape does not say how large a block was, but the C library knows. */
static int64_t block_size(void *block)
{
	return (int64_t)malloc_usable_size(block);
}

static void release(void *unused, void *block)
{
	(void)unused;
	PERF_GAUGE_ADD("js.heap.live", -block_size(block));
	free(block);
}

static void *resize(void *unused, void *block, duk_size_t size)
{
	if (size == 0) {
		release(unused, block);
		return NULL;
	}

	int64_t old_size = block_size(block);
	void *resized = realloc(block, size);

	if (!resized) {
		tgp_warning("js+heap", "no memory for %zu bytes", size);
		return NULL;
	}
	PERF_COUNTER_INC("js.heap.allocations");
	PERF_COUNTER_ADD("js.heap.allocated", size);
	PERF_GAUGE_ADD("js.heap.live", block_size(resized) - old_size);
	/* Muted, this is one predicted branch, so it can stay in the hottest path. */
	tgp_trace("js+heap", "%zu bytes at %p", size, resized);
	return resized;
}

static void *allocate(void *unused, duk_size_t size)
{
	return resize(unused, NULL, size);
}

static void fail(void *unused, const char *message)
{
	(void)unused;
	tgp_error("js", "the engine cannot go on: %s", message);
	exit(EXIT_FAILURE);
}

duk_context *heap_create(void)
{
	describe_counters();

	PERF_STARTUP_SCOPE("js.heap.create");
	return duk_create_heap(allocate, resize, release, NULL, fail);
}

void heap_destroy(duk_context *context)
{
	PERF_COUNTER_SCOPE("js.heap.destroy");
	duk_destroy_heap(context);
}
