// Siblings in columns, alike in either direction, and the orders that they can be put in.
import { KINDS, MARKS } from "#viewer/sources/packed_tree.js";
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
 * @property {Float64Array} [self] Bottom-up, there is none, and so for the next two.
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
 * @param {PackedTree} tree
 * @param {Level} level
 * @param {SortKey} key
 * @returns {Compare}
 */
export function comparing({ titleRanks }, { columns, natural }, key) {
	const tie = natural ?? byIndex;
	const { function: functions, calls, total, self, average, max } = columns;

	if (key === "natural") return tie;
	if (key === "title")
		return (one, other) =>
			titleRanks[functions[one]] - titleRanks[functions[other]] || tie(one, other);

	const figures = { calls, total_ns: total, self_ns: self, average_ns: average, max_ns: max }[key];

	return figures ? (one, other) => figures[other] - figures[one] || tie(one, other) : tie;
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
