// What the views ask of a tree, answered from a packed one as documents/tree.h answers it.
import { BottomUp } from "#viewer/sources/bottom_up.js";
import { addRows, Largest } from "#viewer/sources/largest.js";
import { comparing, comparingTitles, rowAt, topDown } from "#viewer/sources/level.js";
import { indexes, sortedRange } from "#viewer/sources/ranking.js";
import { searchBottomUp, searchTopDown } from "#viewer/sources/search.js";
import { pace } from "#viewer/sources/slices.js";
import { matchTitles } from "#viewer/sources/titles.js";

/** @import { Level, LevelBelow } from "#viewer/sources/level.js" */
/** @import { PackedTree } from "#viewer/sources/packed_tree.js" */
/** @import { Order, Row, Shape, Tree } from "#viewer/sources/source.js" */

/**
 * @param {PackedTree} tree
 * @param {Level} level
 * @param {Order} order
 * @param {number} offset
 * @param {number} limit
 */
async function partOf(tree, level, { sort, reverse }, offset, limit) {
	const { first, count, natural } = level;
	const [start, end] = [Math.min(offset, count), Math.min(offset + limit, count)];
	const [from, to] = reverse ? [count - end, count - start] : [start, end];
	const compare = sort === "title" ? await comparingTitles(tree, level) : comparing(level, sort);
	const part =
		sort === "natural" && !natural
			? await indexes(first + from, to - from)
			: await sortedRange(await indexes(first, count), compare, from, to);
	/** @type {Row[]} */
	const rows = [];

	await addRows(rows, reverse ? part.reverse() : part, (index) => rowAt(tree, level, index));
	return { count, rows };
}

/**
 * @param {PackedTree} tree
 * @param {LevelBelow} below
 * @param {number} parent
 * @param {number} minNs
 * @param {number} limit
 */
async function descendants(tree, below, parent, minNs, limit) {
	const largest = new Largest(tree, limit);
	let id = parent;

	do {
		const level = await below(id);

		if (level.count) await largest.offer(level, (index) => level.columns.total[index] >= minNs);
		else await pace();
		id = largest.choose();
	} while (id >= 0);
	return { count: largest.count, rows: await largest.rows() };
}

/**
 * @param {PackedTree} tree
 * @param {Shape["direction"]} direction
 * @returns {Promise<Tree>}
 */
export async function embeddedTree(tree, direction) {
	const turned = direction === "bottom-up" ? new BottomUp(tree) : null;
	/** @type {LevelBelow} */
	const below = turned ? (parent) => turned.below(parent) : topDown(tree);
	const whole = { total_ns: tree.totalNs };

	// Bottom-up, the roots take a pass over all nodes, which so counts as loading.
	await below(-1);
	return {
		async level(parent, order, offset, limit) {
			return { ...whole, ...(await partOf(tree, await below(parent), order, offset, limit)) };
		},
		async subtree(parent, minNs, limit) {
			return { ...whole, ...(await descendants(tree, below, parent, minNs, limit)) };
		},
		async search(text, limit) {
			const matches = await matchTitles(tree.titles, text);
			const found = turned
				? searchBottomUp(tree, below, matches, limit)
				: searchTopDown(tree, matches, limit);

			return { ...whole, ...(await found) };
		},
	};
}
