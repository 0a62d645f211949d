/*
 * One thread's tree of traced calls. Its nodes are in the region. Each has a private branch, and a
 * branch's children form a binary trie: no index has to grow, and what is used together lies
 * together, even among a million nodes.
 */
#ifndef TGPI_TRACING_CALL_TREE_H
#define TGPI_TRACING_CALL_TREE_H

#include "base/compiler.h"
#include "base/trace_format.h"

/* A function is known by its hook's address. No program has code at these. */
#define TGPI_SCOPE_IDENTITY(key) (UINT64_C(1) << 63 | (key))
#define TGPI_NESTED_IDENTITY(identity) (UINT64_C(1) << 62 | (identity))
#define TGPI_UNLOADED_IDENTITY 0

struct tgpi_branch {
	uint64_t identity; /* atomic, since dlclose() clears it from any thread */
	struct tgpi_branch *siblings[2];
	struct tgpi_branch *children;
	/*
	 * How far below its caller the last call lay on the machine's stack. While that stays the
	 * same, no call was skipped. For an unplaced branch, the depth of its last call.
	 */
	uint32_t distance;
	uint32_t id; /* of its node */
};

struct tgpi_call_tree {
	struct tgpi_node *region; /* seen as nodes, whose indexes are the ids */
	struct tgpi_branch root;
	struct tgpi_branch unplaced;
	struct tgpi_branch_block *blocks; /* pushed with release */
	uint32_t thread;
	bool is_main;
};

/* Return: the link to the child with @identity, which is NULL if there is none. */
static inline struct tgpi_branch **tgpi_branch_link(struct tgpi_branch *parent, uint64_t identity)
{
	struct tgpi_branch **link = &parent->children;
	uint64_t path = identity * UINT64_C(0x9e3779b97f4a7c15);

	for (; *link && TGPI_LOAD((*link)->identity) != identity; path <<= 1)
		link = &(*link)->siblings[path >> 63];
	return link;
}

static inline struct tgpi_node *tgpi_branch_node(const struct tgpi_call_tree *tree,
						 const struct tgpi_branch *branch)
{
	return &tree->region[branch->id];
}

/* -Xperf:nodes, over all threads. */
void tgpi_call_trees_set_budget(uint32_t nodes);
bool tgpi_call_trees_have_room(void);

/* Add a child that @parent lacks. Keeps errno. Return: NULL if there is no memory. */
struct tgpi_branch *tgpi_call_tree_add(struct tgpi_call_tree *tree, struct tgpi_branch *parent,
				       uint64_t identity, uint32_t key);

/* No call finds the branches of the addresses from @start up to @end again. */
void tgpi_call_tree_forget(const struct tgpi_call_tree *tree, uintptr_t start, uintptr_t end);

void tgpi_call_trees_after_fork_in_child(void);

#endif
