/* A profile as it was at one moment, with what has been worked out from it. */
#ifndef TAGPERF_SERVE_SAMPLE_H
#define TAGPERF_SERVE_SAMPLE_H

#include "documents/tree.h"
#include "symbols/symbols.h"
#include "tools/tagperf/serve/catalogue.h"

#define ROOTS_COUNT (TGPI_ROOTS_SCOPE + 1)

struct shape {
	bool is_bottom_up;
	bool by_code;
	enum tgpi_roots roots;
};

/* It expires as a whole, since rows made a second time could have other ids. */
struct sample {
	struct sample *next;
	uint64_t number;
	uint64_t profile_id;
	uint64_t taken_ns;
	bool is_browsed; /* someone may hold the id of one of its rows */

	/* The rest is private. */
	uint64_t version;
	bool has_running;
	struct tgpi_recording recording;
	size_t origin_count;
	struct origin **origins;
	struct tgpi_recording owned; /* those of the processes that no origin owns */
	struct tgpi_analysis_options options;
	struct analysed {
		struct tgpi_analysis analysis;
		struct tgpi_row_tree trees[2];
	} * analysed[2][ROOTS_COUNT];
};

/* Return: a sample of @profile as it was last looked at; or NULL, with its failure set. */
struct sample *sample_take(struct profile *profile, struct tgpi_symbols *symbols,
			   const struct tgpi_analysis_options *options);

/* Whether another sample of @profile, which has been looked at, would be the same. */
bool sample_is_current(const struct sample *sample, const struct profile *profile);

/* Return: 0, -ENOENT (no such run) or -ENOMEM. */
int sample_tree(struct sample *sample, struct shape shape, struct tgpi_row_tree **out);

/* These count the arrays that grow with a profile, and so most of its memory. */
size_t sample_bytes(const struct sample *sample);
size_t sample_bottom_up_bytes(const struct sample *sample);

void sample_free(struct sample *sample);

#endif
