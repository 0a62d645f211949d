#include "timers/tree.h"

#include "base/arena.h"
#include "base/lock.h"
#include "base/region.h"
#include <unistd.h>

/* Over all threads. A recursive-descent parser has as many paths as its input allows. */
#define MAX_PLACED_NODES 262144

#define FIRST_BUCKETS 32
#define FIRST_CHUNK_NODES 8
#define MAX_CHUNK_NODES 256

static uint32_t placed_nodes;

static bool resize_index(struct tgpi_tree *tree, uint32_t capacity)
{
	struct tgpi_tree grown = *tree;
	int saved_errno = errno;

	grown.buckets = tgpi_arena_alloc(capacity * sizeof(*grown.buckets));
	grown.mask = capacity - 1;
	errno = saved_errno;
	if (!grown.buckets)
		return false;
	for (uint32_t i = 0; tree->buckets && i <= tree->mask; i++)
		if (tree->buckets[i].edge)
			*tgpi_tree_bucket(&grown, tree->buckets[i].edge) = tree->buckets[i];
	*tree = grown;
	return true;
}

bool tgpi_tree_init(struct tgpi_tree *tree, uint32_t thread, bool on_main_thread)
{
	tree->thread = thread;
	tree->tid = tree->chunk ? 0 : gettid();
	if (tree->chunk)
		TGPI_STORE(tree->chunk->tid, 0);
	tree->chunk_flags = on_main_thread ? TGPI_NODES_MAIN_THREAD : 0;
	tree->region = (const void *)tgpi_region_header();
	return tree->buckets || resize_index(tree, FIRST_BUCKETS);
}

static bool add_chunk(struct tgpi_tree *tree)
{
	uint32_t capacity = tree->chunk ? 2 * tree->chunk_capacity : FIRST_CHUNK_NODES;
	struct tgpi_nodes_record *chunk;
	struct tgpi_guard guard;

	if (capacity > MAX_CHUNK_NODES)
		capacity = MAX_CHUNK_NODES;
	if (!tgpi_lock(&guard))
		return false;
	chunk = tgpi_region_append(TGPI_RECORD_NODES,
				   sizeof(*chunk) + capacity * sizeof(chunk->nodes[0]));
	if (chunk) {
		chunk->flags = tree->chunk_flags;
		chunk->thread = tree->thread;
		chunk->tid = tree->tid;
		tgpi_region_publish();
		tree->chunk = chunk;
		tree->chunk_capacity = capacity;
	}
	tgpi_unlock(&guard);
	return chunk;
}

static struct tgpi_node *insert(struct tgpi_tree *tree, uint32_t parent, uint32_t key,
				uint32_t flags)
{
	uint64_t edge = tgpi_tree_edge(parent, key);

	if (2 * tree->count > tree->mask && !resize_index(tree, 2 * (tree->mask + 1)))
		return NULL;
	if ((!tree->chunk || tree->chunk->count == tree->chunk_capacity) && !add_chunk(tree))
		return NULL;

	struct tgpi_node *node = &tree->chunk->nodes[tree->chunk->count];

	node->key = key | flags;
	node->parent = parent == TGPI_NO_PARENT ? 0 : parent;
	TGPI_STORE_RELEASE(tree->chunk->count, tree->chunk->count + 1);
	*tgpi_tree_bucket(tree, edge) = (struct tgpi_tree_bucket){ edge, node };
	tree->count++;
	return node;
}

struct tgpi_node *tgpi_tree_add(struct tgpi_tree *tree, uint32_t parent, uint32_t key,
				uint32_t timer, bool recursive)
{
	uint32_t flags = recursive ? TGPI_KEY_RECURSIVE : 0;

	if (TGPI_LOAD(placed_nodes) < MAX_PLACED_NODES) {
		TGPI_FETCH_ADD(placed_nodes, 1);
		return insert(tree, parent, key, flags);
	}
	key = timer | flags | TGPI_KEY_UNPLACED;

	struct tgpi_node *shared = tgpi_tree_find(tree, TGPI_NO_PARENT, key);

	return shared ? shared : insert(tree, TGPI_NO_PARENT, key, 0);
}

void tgpi_trees_after_fork_in_child(void)
{
	placed_nodes = 0;
}
