#include "tracing/call_tree.h"

#include "base/arena.h"
#include "base/lock.h"
#include "base/region.h"

#define DEFAULT_BUDGET 2000000
#define FIRST_BLOCK_NODES 8
#define MAX_BLOCK_NODES 4096

/* The branches of one record of nodes. */
struct tgpi_branch_block {
	struct tgpi_branch_block *next;
	struct tgpi_nodes_record *chunk;
	uint32_t capacity;
	struct tgpi_branch branches[];
};

static uint32_t budget = DEFAULT_BUDGET;
static uint32_t node_count;

void tgpi_call_trees_set_budget(uint32_t nodes)
{
	TGPI_STORE(budget, nodes);
}

bool tgpi_call_trees_have_room(void)
{
	return TGPI_LOAD(node_count) < TGPI_LOAD(budget);
}

/* The caller holds the lock. */
static struct tgpi_branch_block *append_block(struct tgpi_call_tree *tree, uint32_t capacity)
{
	size_t chunk_size = sizeof(struct tgpi_nodes_record) + capacity * sizeof(struct tgpi_node);
	size_t block_size =
		sizeof(struct tgpi_branch_block) + capacity * sizeof(struct tgpi_branch);

	/* Placing stops early, so that there is room for the unplaced nodes. */
	if (!tgpi_region_can_spare(8 * chunk_size))
		TGPI_STORE(budget, 0);

	struct tgpi_nodes_record *chunk =
		tgpi_region_append_spare(TGPI_RECORD_CALL_NODES, chunk_size);
	struct tgpi_branch_block *block = chunk ? tgpi_arena_alloc(block_size) : NULL;

	if (!block)
		return NULL;
	tgpi_prefault(block, block_size);
	chunk->flags = tree->is_main ? TGPI_NODES_MAIN_THREAD : 0;
	chunk->thread = tree->thread;
	tgpi_region_publish();
	*block = (struct tgpi_branch_block){ tree->blocks, chunk, capacity };
	TGPI_STORE_RELEASE(tree->blocks, block);
	return block;
}

static struct tgpi_branch_block *block_with_room(struct tgpi_call_tree *tree)
{
	struct tgpi_branch_block *block = tree->blocks;
	struct tgpi_quiet_guard guard;

	if (block && block->chunk->count < block->capacity)
		return block;

	uint32_t capacity = block ? 2 * block->capacity : FIRST_BLOCK_NODES;

	if (!tgpi_lock_quietly(&guard))
		return NULL;
	block = append_block(tree, capacity < MAX_BLOCK_NODES ? capacity : MAX_BLOCK_NODES);
	tgpi_unlock_quietly(&guard);
	return block;
}

struct tgpi_branch *tgpi_call_tree_add(struct tgpi_call_tree *tree, struct tgpi_branch *parent,
				       uint64_t identity, uint32_t key)
{
	struct tgpi_branch_block *block = block_with_room(tree);

	if (!block)
		return NULL;

	uint32_t index = block->chunk->count;
	struct tgpi_node *node = &block->chunk->nodes[index];
	struct tgpi_branch *branch = &block->branches[index];

	TGPI_FETCH_ADD(node_count, 1);
	node->key = key;
	node->parent = parent->id;
	branch->identity = identity;
	branch->id = (uint32_t)(node - tree->region);
	TGPI_STORE_RELEASE(block->chunk->count, index + 1);
	*tgpi_branch_link(parent, identity) = branch;
	return branch;
}

void tgpi_call_tree_forget(const struct tgpi_call_tree *tree, uintptr_t start, uintptr_t end)
{
	for (struct tgpi_branch_block *block = TGPI_LOAD_ACQUIRE(tree->blocks); block;
	     block = block->next) {
		uint32_t count = TGPI_LOAD_ACQUIRE(block->chunk->count);

		for (struct tgpi_branch *at = block->branches; at < block->branches + count; at++)
			if ((TGPI_LOAD(at->identity) & ~TGPI_NESTED_IDENTITY(0)) - start <
			    end - start)
				TGPI_STORE(at->identity, TGPI_UNLOADED_IDENTITY);
	}
}

void tgpi_call_trees_after_fork_in_child(void)
{
	node_count = 0;
}
