/* The profiles and the samples that are kept, as requests name them. One thread at a time. */
#ifndef TAGPERF_SERVE_STORE_H
#define TAGPERF_SERVE_STORE_H

#include "tools/tagperf/serve/request.h"
#include "tools/tagperf/serve/sample.h"

/* Set the options, fill the catalogue, and zero the rest. */
struct store {
	struct tgpi_analysis_options options;
	struct catalogue catalogue;

	struct sample *samples; /* the one that was used last comes first */
	uint64_t last_number;
	struct tgpi_symbols *symbols;
	uint64_t symbols_ns;
};

/* Each returns NULL if it has refused @request. Samples last until store_trim(). */
struct profile *store_profile(struct store *store, struct request *request, const char *id);
struct sample *store_latest(struct store *store, struct request *request, struct profile *profile);
struct sample *store_sample(struct store *store, struct request *request, uint64_t number);

/* Look at @profile. Return: false if it is empty or unreadable, and @request has been refused. */
bool store_look(struct store *store, struct request *request, struct profile *profile);

/* Let the samples expire that are past the limits. */
void store_trim(struct store *store);

void store_free(struct store *store);

#endif
