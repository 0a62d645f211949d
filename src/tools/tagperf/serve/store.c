#include "tools/tagperf/serve/store.h"

#include "base/clock.h"
#include "tools/common/usage.h"
#include "tools/tagperf/common/naming.h"
#include <inttypes.h>

#define REUSE_NS TGPI_NS_PER_SECOND
#define SYMBOLS_NS (600 * TGPI_NS_PER_SECOND)
#define MAX_RETRIES 3

/* Counted apart, so that a client that polls a summary does not take the rows from a reader. */
#define MAX_BROWSED 8u
#define MAX_UNBROWSED 8u
#define MAX_BYTES ((size_t)512 << 20)
/* However large they are: a comparison needs two. */
#define MIN_KEPT 2u

struct profile *store_profile(struct store *store, struct request *request, const char *id)
{
	uint64_t number = number_in(id, "", store->catalogue.last_id);
	struct profile *profile = catalogue_find(&store->catalogue, number);

	if (!number)
		request_refuse(request, STATUS_NOT_FOUND, "There is no profile '%s'.", id);
	else if (!profile)
		request_refuse(request, STATUS_GONE, "Profile %s has left its directory.", id);
	return profile;
}

static bool refuse_if_failed(struct request *request, const struct profile *profile)
{
	const char *failure = profile_failure(profile);

	if (failure)
		request_refuse(request, STATUS_FAILED, "Cannot read %s.", failure);
	return failure;
}

bool store_look(struct store *store, struct request *request, struct profile *profile)
{
	catalogue_look(&store->catalogue, profile);
	if (!profile->origin_count)
		request_refuse(request, STATUS_NOT_FOUND,
			       "There is no process or profile in %s now.", profile->name);
	return profile->origin_count && !refuse_if_failed(request, profile);
}

static struct sample *use(struct store *store, uint64_t number)
{
	struct sample **link = &store->samples, *sample;

	while (*link && (*link)->number != number)
		link = &(*link)->next;
	sample = *link;
	if (sample) {
		*link = sample->next;
		sample->next = store->samples;
		store->samples = sample;
	}
	return sample;
}

struct sample *store_sample(struct store *store, struct request *request, uint64_t number)
{
	struct sample *sample = use(store, number);
	/* An earlier run of the server may have given it out. */
	bool is_past =
		number <= store->last_number || number <= tgpi_clock_ns(CLOCK_REALTIME) / 1000;

	if (!sample && is_past)
		request_refuse(request, STATUS_GONE,
			       "This sample has expired. Reload to take a new one.");
	else if (!sample)
		request_refuse(request, STATUS_NOT_FOUND, "There is no sample %" PRIu64 ".",
			       number);
	return sample;
}

/* They keep every module that they have read, and a directory may see new builds without end. */
static struct tgpi_symbols *symbols_at(struct store *store, uint64_t now_ns)
{
	if (!store->symbols || now_ns - store->symbols_ns > SYMBOLS_NS) {
		tgpi_symbols_free(store->symbols);
		store->symbols = naming_new();
		store->symbols_ns = now_ns;
	}
	return store->symbols;
}

static struct sample *take(struct store *store, struct request *request, struct profile *profile)
{
	struct tgpi_symbols *symbols = symbols_at(store, tgpi_clock_ns(CLOCK_MONOTONIC));
	struct sample *sample = sample_take(profile, symbols, &store->options);

	/* A process may have taken its file away since the directory was listed. */
	for (int i = 0; !sample && profile->directory && i < MAX_RETRIES; i++) {
		if (!store_look(store, request, profile))
			return NULL;
		sample = sample_take(profile, symbols, &store->options);
	}
	if (!sample) {
		refuse_if_failed(request, profile);
		return NULL;
	}
	/* By the clock, so that a page from before a restart cannot name a sample from after it. */
	store->last_number++;
	tgpi_raise(&store->last_number, tgpi_clock_ns(CLOCK_REALTIME) / 1000);
	sample->number = store->last_number;
	sample->taken_ns = tgpi_clock_ns(CLOCK_MONOTONIC);
	sample->next = store->samples;
	return store->samples = sample;
}

struct sample *store_latest(struct store *store, struct request *request, struct profile *profile)
{
	const struct sample *latest = NULL;

	for (const struct sample *sample = store->samples; sample; sample = sample->next)
		if (sample->profile_id == profile->id &&
		    (!latest || sample->number > latest->number))
			latest = sample;
	if (!store_look(store, request, profile))
		return NULL;
	if (latest && (sample_is_current(latest, profile) ||
		       (profile_is_live(profile) &&
			tgpi_clock_ns(CLOCK_MONOTONIC) - latest->taken_ns < REUSE_NS)))
		return use(store, latest->number);
	return take(store, request, profile);
}

void store_trim(struct store *store)
{
	size_t browsed = 0, unbrowsed = 0, bytes = 0;

	for (struct sample **link = &store->samples, *sample; (sample = *link);) {
		size_t size = sample_bytes(sample);
		bool has_place =
			sample->is_browsed ? browsed < MAX_BROWSED : unbrowsed < MAX_UNBROWSED;
		bool fits = browsed + unbrowsed < MIN_KEPT || bytes + size <= MAX_BYTES;

		/* A bottom-up tree grows as it is opened, far past the size of the profile. */
		if (has_place && fits && sample_bottom_up_bytes(sample) <= MAX_BYTES) {
			browsed += sample->is_browsed;
			unbrowsed += !sample->is_browsed;
			bytes += size;
			link = &sample->next;
		} else {
			*link = sample->next;
			sample_free(sample);
		}
	}
}

void store_free(struct store *store)
{
	while (store->samples) {
		struct sample *sample = store->samples;

		store->samples = sample->next;
		sample_free(sample);
	}
	catalogue_free(&store->catalogue);
	tgpi_symbols_free(store->symbols);
}
