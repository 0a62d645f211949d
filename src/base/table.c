#include "base/table.h"

#include "base/arena.h"
#include "base/compiler.h"
#include <errno.h>
#include <string.h>

#define FIRST_CAPACITY 64

struct tgpi_buckets {
	size_t capacity; /* a power of two, at least twice the count */
	struct tgpi_key *keys[];
};

/*
 * FNV-1a, then a fold so that the low bits depend on all others. Each step is one-to-one, so two
 * seeds never give the same bytes the same hash.
 */
struct tgpi_key tgpi_key_make(const char *bytes, size_t length, uint32_t seed)
{
	uint32_t hash = 2166136261u ^ (seed * 0x9e3779b1u);

	for (size_t i = 0; i < length; i++)
		hash = (hash ^ (uint8_t)bytes[i]) * 16777619u;
	return (struct tgpi_key){ bytes, (uint32_t)length, hash ^ (hash >> 15) };
}

struct tgpi_key *tgpi_table_find(const struct tgpi_table *table, const struct tgpi_key *key)
{
	struct tgpi_buckets *buckets = TGPI_LOAD_ACQUIRE(table->buckets);

	if (!buckets)
		return NULL;
	for (size_t i = key->hash;; i++) {
		struct tgpi_key *found =
			TGPI_LOAD_ACQUIRE(buckets->keys[i & (buckets->capacity - 1)]);

		if (!found || (found->hash == key->hash && found->length == key->length &&
			       memcmp(found->bytes, key->bytes, key->length) == 0))
			return found;
	}
}

static void place(struct tgpi_buckets *buckets, struct tgpi_key *key)
{
	size_t mask = buckets->capacity - 1;
	size_t i = key->hash & mask;

	while (buckets->keys[i])
		i = (i + 1) & mask;
	TGPI_STORE_RELEASE(buckets->keys[i], key);
}

/* The old buckets stay, since another thread may be searching them. */
static int grow(struct tgpi_table *table)
{
	const struct tgpi_buckets *old = table->buckets;
	size_t capacity = old ? 2 * old->capacity : FIRST_CAPACITY;
	struct tgpi_buckets *grown = tgpi_arena_alloc(sizeof(*grown) + capacity * sizeof(void *));

	if (!grown)
		return -ENOMEM;
	grown->capacity = capacity;
	for (size_t i = 0; old && i < old->capacity; i++)
		if (old->keys[i])
			place(grown, old->keys[i]);
	TGPI_STORE_RELEASE(table->buckets, grown);
	return 0;
}

int tgpi_table_reserve(struct tgpi_table *table)
{
	return table->buckets && 2 * table->count < table->buckets->capacity ? 0 : grow(table);
}

int tgpi_table_insert(struct tgpi_table *table, struct tgpi_key *key)
{
	if (tgpi_table_reserve(table) < 0)
		return -ENOMEM;
	place(table->buckets, key);
	table->count++;
	return 0;
}
