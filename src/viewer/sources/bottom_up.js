// A packed tree turned over, a level at a time. It is the twin of analysis/bottom_up.c.
import { noSuchRow } from "#viewer/sources/level.js";
import { INLINED } from "#viewer/sources/packed_tree.js";
import { inSlices } from "#viewer/sources/slices.js";

/** @import { Level } from "#viewer/sources/level.js" */
/** @import { PackedTree } from "#viewer/sources/packed_tree.js" */
/** @import { Compare } from "#viewer/sources/ranking.js" */

/**
 * Each node's self time is a path on its way up the tree, and goes by that node's index. Each
 * caller has a chain of them, which it shares out among its children.
 * @typedef {Level & { columns: Callers, areGroups: boolean }} CallerLevel
 * @typedef {ReturnType<typeof newCallers>} Callers
 */

/** @param {number} room */
function newCallers(room) {
	return {
		function: new Uint32Array(room),
		marks: new Uint8Array(room),
		childCount: new Uint8Array(room),
		calls: new Float64Array(room),
		total: new Float64Array(room),
		firstPath: new Int32Array(room),
		pathCount: new Uint32Array(room),
	};
}

/**
 * @param {Callers} callers
 * @param {number} count
 * @returns {Callers}
 */
function copyOf(callers, count) {
	return {
		function: callers.function.slice(0, count),
		marks: callers.marks.slice(0, count),
		childCount: callers.childCount.slice(0, count),
		calls: callers.calls.slice(0, count),
		total: callers.total.slice(0, count),
		firstPath: callers.firstPath.slice(0, count),
		pathCount: callers.pathCount.slice(0, count),
	};
}

/**
 * @param {Callers} callers
 * @returns {Compare}
 */
function naturalOrder({ total, calls, function: functions }) {
	return (one, other) =>
		total[other] - total[one] || calls[other] - calls[one] || functions[one] - functions[other];
}

export class BottomUp {
	/** @type {CallerLevel[]} Those that have rows, by id. */
	#levels = [];
	/** @type {Map<number, Promise<CallerLevel>>} */
	#below = new Map();
	/** @type {Promise<unknown>} Levels are made one after another, since they share the draft. */
	#latest = Promise.resolve();
	#rowCount = 0;
	#tree;
	/** The nodes before this have no callers. */
	#firstCallee;
	/** By path: the node that it has reached. */
	#reached;
	#nextPath;
	/** By function: the id of its latest row, plus 1. */
	#callerOf;
	/** The level that is being made, with room for every function. */
	#draft;
	#draftCount = 0;

	/** @param {PackedTree} tree */
	constructor(tree) {
		const { rootCount, firstChild, childCount } = tree;

		this.#tree = tree;
		this.#firstCallee = tree.hasGroups
			? firstChild[rootCount - 1] + childCount[rootCount - 1]
			: rootCount;
		this.#reached = new Int32Array(firstChild.length);
		this.#nextPath = new Int32Array(firstChild.length);
		this.#callerOf = new Uint32Array(tree.kinds.length);
		this.#draft = newCallers(tree.kinds.length);
	}

	/**
	 * @param {number} parent
	 * @returns {Promise<Level>}
	 */
	below(parent) {
		if (!(parent >= -1 && parent < this.#rowCount)) return Promise.reject(noSuchRow(parent));

		const known = this.#below.get(parent);

		if (known) return known;

		const level = this.#latest.then(() => (parent < 0 ? this.#start() : this.#expand(parent)));

		this.#below.set(parent, level);
		this.#latest = level;
		return level;
	}

	/**
	 * @param {number} path
	 * @param {number} node
	 * @param {number} key The function of the caller that it goes to.
	 * @param {boolean} isGroup
	 */
	#addPath(path, node, key, isGroup) {
		const draft = this.#draft;
		const marks = isGroup ? 0 : this.#tree.marks[node];
		let index = this.#callerOf[key] - 1 - this.#rowCount;

		if (index < 0) {
			index = this.#draftCount++;
			this.#callerOf[key] = this.#rowCount + this.#draftCount;
			draft.function[index] = key;
			draft.marks[index] = marks;
			draft.calls[index] = draft.total[index] = 0;
			draft.childCount[index] = draft.pathCount[index] = 0;
		}
		draft.calls[index] += this.#tree.calls[path];
		draft.total[index] += this.#tree.self[path];
		draft.marks[index] = ((draft.marks[index] | marks) & ~INLINED) | (draft.marks[index] & marks);
		if (isGroup || node >= this.#firstCallee) draft.childCount[index] = 1;
		this.#reached[path] = node;
		this.#nextPath[path] = draft.firstPath[index];
		draft.firstPath[index] = path;
		draft.pathCount[index]++;
	}

	/**
	 * @param {number} parent
	 * @param {boolean} areGroups
	 * @returns {CallerLevel}
	 */
	#publish(parent, areGroups) {
		const [base, count, draft] = [this.#rowCount, this.#draftCount, this.#draft];
		// A large draft is handed over, which is quicker than copying it.
		const isLarge = count > draft.total.length / 4;
		const columns = isLarge ? draft : copyOf(draft, count);
		const level = {
			parent,
			columns,
			first: 0,
			count,
			base,
			natural: naturalOrder(columns),
			areGroups,
		};

		if (isLarge) this.#draft = newCallers(draft.total.length);
		if (count) this.#levels.push(level);
		this.#rowCount += count;
		this.#draftCount = 0;
		return level;
	}

	async #start() {
		const { hasGroups, rootCount, parent, calls, self, function: functions } = this.#tree;
		const keys = hasGroups ? functions.slice() : functions;

		await inSlices(parent.length, (from, to) => {
			for (let node = from; node < to; node++) {
				if (hasGroups && node >= rootCount) keys[node] = keys[parent[node]];
				if (calls[node] || self[node]) this.#addPath(node, node, keys[node], hasGroups);
			}
		});
		return this.#publish(-1, hasGroups);
	}

	/** @param {number} id */
	#levelOf(id) {
		let [low, high] = [0, this.#levels.length - 1];

		while (low < high) {
			const middle = Math.ceil((low + high) / 2);

			if (this.#levels[middle].base <= id) low = middle;
			else high = middle - 1;
		}
		return this.#levels[low];
	}

	/** @param {number} id */
	async #expand(id) {
		const { parent, function: functions } = this.#tree;
		const { base, columns, areGroups } = this.#levelOf(id);
		let next = columns.firstPath[id - base];

		await inSlices(columns.pathCount[id - base], (from, to) => {
			for (let i = from; i < to; i++) {
				const path = next;
				const reached = this.#reached[path];
				const node = areGroups ? reached : parent[reached];

				next = this.#nextPath[path];
				if (areGroups || reached >= this.#firstCallee)
					this.#addPath(path, node, functions[node], false);
			}
		});
		return this.#publish(id, false);
	}
}
