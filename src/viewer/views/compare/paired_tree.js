// Two call trees as one, matched a level at a time.
import { matchLevel } from "#viewer/views/compare/matching.js";

/** @import { Kind, Row, Tree } from "#viewer/sources/source.js" */

/** @typedef {{ rows: Row[], total_ns: number, self_ns: number, calls: number }} Side */

/**
 * @typedef {object} Pair
 * @property {number} id
 * @property {number} parent -1 for a root.
 * @property {string} title With the kind, it tells siblings apart.
 * @property {Kind} kind
 * @property {boolean} hasChildren
 * @property {Side} old It has no rows if the call was added.
 * @property {Side} new It has no rows if the call was removed.
 */

const PAGE_ROWS = 50000;
/** A change up to this share of the old time gets no colour. */
export const SMALL_SHARE = 0.05;

/** @param {Row[]} rows */
function sideOf(rows) {
	const sum = (/** @type {"total_ns" | "self_ns" | "calls"} */ key) =>
		rows.reduce((total, row) => total + (row[key] ?? 0), 0);

	return { rows, total_ns: sum("total_ns"), self_ns: sum("self_ns"), calls: sum("calls") };
}

/**
 * @param {Tree} tree
 * @param {number} parent
 */
async function wholeLevel(tree, parent) {
	for (let all = /** @type {Row[]} */ ([]); ; ) {
		const page = await tree.level(
			parent,
			{ sort: "natural", reverse: false },
			all.length,
			PAGE_ROWS,
		);

		all = all.concat(page.rows);
		if (all.length >= page.count) return all;
	}
}

/**
 * @param {Tree} tree
 * @param {Side | undefined} side Undefined for the roots.
 */
async function childrenIn(tree, side) {
	const parents = side?.rows.filter((row) => row.has_children).map(({ id }) => id) ?? [-1];

	return (await Promise.all(parents.map((id) => wholeLevel(tree, id)))).flat();
}

/**
 * @param {Pair} pair
 * @param {"total_ns" | "self_ns" | "calls"} [key]
 */
export function changeOf(pair, key = "total_ns") {
	return pair.new[key] - pair.old[key];
}

/** @param {Pair} pair */
export function trendOf(pair) {
	if (!pair.old.rows.length) return "added";
	if (!pair.new.rows.length) return "removed";
	if (Math.abs(changeOf(pair)) <= SMALL_SHARE * pair.old.total_ns) return "same";
	return changeOf(pair) > 0 ? "grew" : "shrank";
}

/**
 * The marks of all its rows. It is inlined only if they all are.
 * @param {Pair} pair
 */
export function marksOf(pair) {
	const rows = [...pair.old.rows, ...pair.new.rows];

	return [...new Set(rows.flatMap((row) => row.marks))].filter(
		(mark) => mark !== "inlined" || rows.every((row) => row.marks.includes(mark)),
	);
}

export class PairedTree {
	#old;
	#new;
	/** By id. @type {Pair[]} */
	#pairs = [];
	/** @type {Map<number, Promise<Pair[]>>} */
	#levels = new Map();

	/**
	 * @param {Tree} oldTree
	 * @param {Tree} newTree
	 */
	constructor(oldTree, newTree) {
		this.#old = oldTree;
		this.#new = newTree;
	}

	/**
	 * All children of a pair, or the roots for -1, with the largest change first.
	 * @param {number} parent
	 */
	level(parent) {
		const level = this.#levels.get(parent) ?? this.#fetch(parent);

		this.#levels.set(parent, level);
		level.catch(() => this.#levels.delete(parent));
		return level;
	}

	/** @param {number} parent */
	async #fetch(parent) {
		const above = parent < 0 ? undefined : this.#pairs[parent];
		const [oldRows, newRows] = await Promise.all([
			childrenIn(this.#old, above?.old),
			childrenIn(this.#new, above?.new),
		]);
		const pairs = matchLevel(oldRows, newRows).map((match) => {
			const rows = [...match.old, ...match.new];
			const pair = {
				id: this.#pairs.length,
				parent,
				title: match.title,
				kind: rows[0].kind,
				hasChildren: rows.some((row) => row.has_children),
				old: sideOf(match.old),
				new: sideOf(match.new),
			};

			this.#pairs.push(pair);
			return pair;
		});

		return pairs.sort((one, other) => Math.abs(changeOf(other)) - Math.abs(changeOf(one)));
	}
}
