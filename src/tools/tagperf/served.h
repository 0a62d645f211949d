/* The processes that a server shows. Its memory follows those there are, not those there were. */
#ifndef TAGPERF_SERVED_H
#define TAGPERF_SERVED_H

#include "query/select.h"
#include "tools/common/targets.h"

/* Set the first two members, and zero the rest. */
struct served {
	struct tgpi_name_selection selection;
	bool is_summed;

	struct targets *targets;
	struct tgpi_pool scratch;
};

/* @words end with NULL. Return: false if failures, which have been reported, leave nothing live. */
bool served_open(struct served *served, char *const *words);

/* Selected, and summed if that was asked for. The result lasts until the next call. */
struct tgpi_samples served_sample(struct served *served);

void served_close(struct served *served);

#endif
