/* Whatever passes for a dump of V8 loads as a model that keeps its rules. */
#include "import/v8.h"
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check(const struct tgpi_compiler_events *events,
		  const struct tgpi_compilation *compilation, uint32_t index)
{
	const struct tgpi_inlining *inlining = &events->inlinings[index];
	uint32_t source = compilation->source;

	if (inlining->parent != TGPI_NO_INDEX) {
		if (inlining->parent < compilation->first_inlining || inlining->parent >= index)
			abort();
		source = events->inlinings[inlining->parent].source;
	}
	if (source != TGPI_NO_INDEX && inlining->position != TGPI_NO_POSITION &&
	    (uint64_t)(inlining->position - events->sources[source].start) >
		    events->sources[source].length)
		abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct tgpi_pool pool = { 0 };
	struct tgpi_compiler_builder *builder = tgpi_compiler_builder_new(&pool);
	struct tgpi_compiler_events *events;

	if (tgpi_import_v8((const char *)data, size, builder) < 0 ||
	    tgpi_compiler_builder_finish(builder, &events) < 0)
		abort();
	for (size_t i = 0; events && i < events->compilation_count; i++)
		for (uint32_t j = 0; j < events->compilations[i].inlining_count; j++)
			check(events, &events->compilations[i],
			      events->compilations[i].first_inlining + j);
	tgpi_pool_free(&pool);
	return 0;
}
