#include "tools/tagperf/served.h"

#include "tools/common/usage.h"
#include <stdlib.h>

bool served_open(struct served *served, char *const *words)
{
	served->targets = targets_new(served->is_summed);
	while (*words)
		targets_add(served->targets, *words++);
	return !targets_failures(served->targets) || targets_may_change(served->targets);
}

struct tgpi_samples served_sample(struct served *served)
{
	struct tgpi_samples all = targets_sample(served->targets);

	if (served->is_summed)
		return (struct tgpi_samples){ targets_sum(served->targets, &served->selection), 1 };
	tgpi_pool_free(&served->scratch);
	all.items = allocated(tgpi_select_each(&served->selection, all, &served->scratch));
	return all;
}

void served_close(struct served *served)
{
	tgpi_pool_free(&served->scratch);
	targets_free(served->targets);
	free(served->selection.patterns);
}
