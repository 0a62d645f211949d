/*
 * A hash table of things that are never removed. Finding takes no lock and is async-signal-safe;
 * the owner serialises inserts. An all-zero table is empty.
 */
#ifndef TGPI_BASE_TABLE_H
#define TGPI_BASE_TABLE_H

#include <stddef.h>
#include <stdint.h>

/* Embedded in the thing that it names. It and its bytes must last and never change. */
struct tgpi_key {
	const char *bytes;
	uint32_t length;
	uint32_t hash;
};

struct tgpi_table {
	struct tgpi_buckets *buckets;
	size_t count;
};

#define TGPI_KEY_OWNER(key, type, member) ((type *)(void *)((char *)(key)-offsetof(type, member)))

/* Keys of equal bytes that must stay apart take different @seed values. */
struct tgpi_key tgpi_key_make(const char *bytes, size_t length, uint32_t seed);

struct tgpi_key *tgpi_table_find(const struct tgpi_table *table, const struct tgpi_key *key);

/* Make sure that the next insert cannot fail. Return: 0 or -ENOMEM. */
int tgpi_table_reserve(struct tgpi_table *table);

/* Publish @key, which is not in @table yet. Return: 0 or -ENOMEM. */
int tgpi_table_insert(struct tgpi_table *table, struct tgpi_key *key);

#endif
