// The largest rows of a packed tree whose titles match, with their ancestors.
import { addRows, Largest } from "#viewer/sources/largest.js";
import { comparing, rowAt } from "#viewer/sources/level.js";
import { indexes, sortedRange } from "#viewer/sources/ranking.js";
import { inSlices } from "#viewer/sources/slices.js";

/** @import { Level, LevelBelow } from "#viewer/sources/level.js" */
/** @import { PackedTree } from "#viewer/sources/packed_tree.js" */
/** @import { Row } from "#viewer/sources/source.js" */

/**
 * @param {PackedTree} tree
 * @param {Level[]} levels
 * @param {Uint8Array} matches By function.
 * @param {number} limit
 */
async function chooseMatches(tree, levels, matches, limit) {
	const largest = new Largest(tree, limit);
	/** @type {number[]} */
	const ids = [];

	for (const level of levels)
		await largest.offer(level, (index) => matches[level.columns.function[index]]);
	await inSlices(Math.min(limit, largest.count), (from, to) => {
		for (let i = from; i < to; i++) ids.push(largest.choose());
	});
	return { largest, ids };
}

/**
 * @param {PackedTree} tree
 * @param {Uint8Array} matches By function.
 * @param {number} limit
 */
export async function searchTopDown(tree, matches, limit) {
	const { parent } = tree;
	const all = { parent: -1, columns: tree, first: 0, count: parent.length, base: 0, natural: null };
	const { largest, ids } = await chooseMatches(tree, [all], matches, limit);
	const isShown = new Uint8Array(parent.length);
	/** @type {Row[]} */
	const rows = [];

	await inSlices(ids.length, (from, to) => {
		for (let i = from; i < to; i++)
			for (let id = ids[i]; id >= 0 && !isShown[id]; id = parent[id]) isShown[id] = 1;
	});
	await addRows(rows, await indexes(0, parent.length, (id) => isShown[id]), (id) =>
		rowAt(tree, { parent: parent[id], columns: tree, base: 0 }, id),
	);
	return { count: largest.count, rows };
}

/**
 * The roots are searched, and the tops under them if they are groups.
 * @param {PackedTree} tree
 * @param {LevelBelow} below
 * @param {Uint8Array} matches By function.
 * @param {number} limit
 */
export async function searchBottomUp(tree, below, matches, limit) {
	const roots = await below(-1);
	const groupCount = tree.hasGroups ? roots.count : 0;
	const natural = comparing(roots, "natural");
	const groups = await sortedRange(await indexes(0, groupCount), natural, 0, groupCount);
	const levels = [roots];

	for (const id of groups) levels.push(await below(id));

	const { largest } = await chooseMatches(tree, levels, matches, limit);
	const found = await largest.rows();

	if (!groupCount) return { count: largest.count, rows: found };

	const shown = new Set(found.map(({ id, parent }) => (parent < 0 ? id : parent)));
	/** @type {Row[]} */
	const rows = [];

	await addRows(
		rows,
		groups.filter((id) => shown.has(id)),
		(id) => rowAt(tree, roots, id),
	);
	return { count: largest.count, rows: rows.concat(found.filter(({ parent }) => parent >= 0)) };
}
