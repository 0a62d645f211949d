// Siblings in columns, alike in either direction, and the orders that they can be put in.
import { KINDS, MARKS } from "#viewer/sources/packed_tree.js";
import { inSlices } from "#viewer/sources/slices.js";
import { titleAt } from "#viewer/sources/titles.js";

/** @import { PackedTree } from "#viewer/sources/packed_tree.js" */
/** @import { Compare } from "#viewer/sources/ranking.js" */
/** @import { Row, SortKey } from "#viewer/sources/source.js" */

/**
 * @typedef {object} Columns
 * @property {Uint32Array} function
 * @property {Uint8Array} marks
 * @property {Uint8Array | Uint32Array} childCount Only whether it is 0 can be relied on.
 * @property {Float64Array} calls
 * @property {Float64Array} total
 * @property {Float64Array} [recursiveCalls] Bottom-up, there is none, and so for the rest.
 * @property {Float64Array} [self]
 * @property {Float64Array} [average]
 * @property {Float64Array} [max]
 */

/**
 * @typedef {object} Level
 * @property {number} parent
 * @property {Columns} columns
 * @property {number} first The index of the first sibling in the columns.
 * @property {number} count
 * @property {number} base An id, less the index.
 * @property {Compare | null} natural Null if that is the order of the indexes.
 */

/** @typedef {(parent: number) => Promise<Level>} LevelBelow Rejects if there is no such row. */

/** @type {Compare} */
const byIndex = (one, other) => one - other;

/**
 * @param {Float64Array} figures
 * @param {number} first The index that the first of them belongs to.
 * @param {Compare} tie
 * @returns {Compare}
 */
function falling(figures, first, tie) {
	return (one, other) => figures[other - first] - figures[one - first] || tie(one, other);
}

/**
 * @param {Level} level
 * @param {Exclude<SortKey, "title">} key
 */
export function comparing({ columns, natural }, key) {
	const tie = natural ?? byIndex;
	const { calls, total, self, average, max } = columns;
	const figures = {
		natural: null,
		calls,
		total_ns: total,
		self_ns: self,
		average_ns: average,
		max_ns: max,
	}[key];

	return figures ? falling(figures, 0, tie) : tie;
}

/**
 * The ranks lie scattered, so fetching them in one pass is much quicker than at each comparison.
 * @param {PackedTree} tree
 * @param {Level} level
 */
export async function comparingTitles({ titleRanks }, { columns, first, count, natural }) {
	const figures = new Float64Array(count);
	const functions = columns.function;

	await inSlices(count, (from, to) => {
		for (let i = from; i < to; i++) figures[i] = 0 - titleRanks[functions[first + i]];
	});
	return falling(figures, first, natural ?? byIndex);
}

/**
 * @param {PackedTree} tree
 * @param {Pick<Level, "parent" | "columns" | "base">} level
 * @param {number} index
 * @returns {Row}
 */
export function rowAt(tree, { parent, columns, base }, index) {
	return {
		title: titleAt(tree.titles, columns.function[index]),
		kind: KINDS[tree.kinds[columns.function[index]]],
		id: base + index,
		parent,
		marks: MARKS.filter((_, bit) => columns.marks[index] & (1 << bit)),
		calls: columns.calls[index],
		recursive_calls: columns.recursiveCalls?.[index] ?? null,
		total_ns: columns.total[index],
		self_ns: columns.self?.[index] ?? null,
		average_ns: columns.average?.[index] ?? null,
		max_ns: columns.max?.[index] ?? null,
		has_children: columns.childCount[index] > 0,
	};
}

/** @param {number} id */
export function noSuchRow(id) {
	return new Error(`There is no row ${id}.`);
}

/**
 * @param {PackedTree} tree
 * @returns {LevelBelow}
 */
export function topDown(tree) {
	return (parent) => {
		const first = parent === -1 ? 0 : tree.firstChild[parent];
		const count = parent === -1 ? tree.rootCount : tree.childCount[parent];

		if (count === undefined) return Promise.reject(noSuchRow(parent));
		return Promise.resolve({ parent, columns: tree, first, count, base: 0, natural: null });
	};
}
