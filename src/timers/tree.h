/* One thread's call tree: its nodes are in the region, and the index that finds them is private. */
#ifndef TGPI_TIMERS_TREE_H
#define TGPI_TIMERS_TREE_H

#include "base/compiler.h"
#include "base/format.h"

/* The parent of the roots. It is not 0, so that no edge is 0. */
#define TGPI_NO_PARENT UINT32_MAX

struct tgpi_tree_bucket {
	uint64_t edge; /* 0 if the bucket is empty */
	struct tgpi_node *node;
};

struct tgpi_tree {
	struct tgpi_tree_bucket *buckets;
	uint32_t mask;
	uint32_t count;
	const struct tgpi_node *region; /* the region seen as nodes, whose indexes are the ids */
	struct tgpi_nodes_record *chunk;
	uint32_t chunk_capacity;
	uint32_t chunk_flags;
	uint32_t thread;
	int32_t tid;
};

static inline uint64_t tgpi_tree_edge(uint32_t parent, uint32_t key)
{
	return (uint64_t)parent << 32 | key;
}

static inline struct tgpi_tree_bucket *tgpi_tree_bucket(const struct tgpi_tree *tree, uint64_t edge)
{
	for (uint32_t i = (uint32_t)(edge * UINT64_C(0x9e3779b97f4a7c15) >> 40);; i++) {
		struct tgpi_tree_bucket *bucket = &tree->buckets[i & tree->mask];

		if (TGPI_LIKELY(bucket->edge == edge) || !bucket->edge)
			return bucket;
	}
}

static inline struct tgpi_node *tgpi_tree_find(const struct tgpi_tree *tree, uint32_t parent,
					       uint32_t key)
{
	return tgpi_tree_bucket(tree, tgpi_tree_edge(parent, key))->node;
}

static inline uint32_t tgpi_tree_id(const struct tgpi_tree *tree, const struct tgpi_node *node)
{
	return (uint32_t)(node - tree->region);
}

/* Prepare a zeroed @tree, once the region is open. Return: false if there is no memory. */
bool tgpi_tree_init(struct tgpi_tree *tree, uint32_t thread, bool on_main_thread);

/*
 * The node for a call that tgpi_tree_find() did not know. Once the trees are full, that is a node
 * which all callers of @timer share, so the timer's own numbers stay exact. Keeps errno.
 * Return: NULL if there is no memory.
 */
struct tgpi_node *tgpi_tree_add(struct tgpi_tree *tree, uint32_t parent, uint32_t key,
				uint32_t timer, bool recursive);

void tgpi_trees_after_fork_in_child(void);

#endif
