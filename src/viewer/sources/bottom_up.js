// A packed tree turned over, a level at a time. It is the twin of analysis/bottom_up.c.
import { noSuchRow } from "#viewer/sources/level.js";
import { INLINED } from "#viewer/sources/packed_tree.js";
import { inSlices } from "#viewer/sources/slices.js";

/** @import { Level } from "#viewer/sources/level.js" */
/** @import { PackedTree } from "#viewer/sources/packed_tree.js" */

/**
 * Each node's self time is a path on its way up the tree, and goes by that node's index. Each
 * caller has a chain of them, which it shares out among its children.
 * @typedef {Level & { firstPath: Int32Array, pathCount: Uint32Array, areGroups: boolean }} Callers
 */

/**
 * @param {number} parent
 * @param {number} base
 * @param {number} room
 * @param {boolean} areGroups
 * @returns {Callers}
 */
function newCallers(parent, base, room, areGroups) {
	const functions = new Uint32Array(room);
	const [calls, total] = [new Float64Array(room), new Float64Array(room)];
	const [marks, childCount] = [new Uint8Array(room), new Uint8Array(room)];

	return {
		parent,
		columns: { function: functions, marks, childCount, calls, total },
		first: 0,
		count: 0,
		base,
		natural: (one, other) =>
			total[other] - total[one] || calls[other] - calls[one] || functions[one] - functions[other],
		firstPath: new Int32Array(room),
		pathCount: new Uint32Array(room),
		areGroups,
	};
}

export class BottomUp {
	/** @type {Callers[]} Those that have rows, by id. */
	#levels = [];
	/** @type {Map<number, Promise<Callers>>} */
	#below = new Map();
	/** @type {Promise<unknown>} Levels are made one after another, since they share #callerOf. */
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
	 * @param {Callers} level
	 * @param {number} path
	 * @param {number} node
	 * @param {number} key The function of the caller that it goes to.
	 */
	#addPath(level, path, node, key) {
		const { columns, areGroups } = level;
		const marks = areGroups ? 0 : this.#tree.marks[node];
		let index = this.#callerOf[key] - 1 - level.base;

		if (index < 0) {
			index = level.count++;
			this.#callerOf[key] = level.base + level.count;
			columns.function[index] = key;
			columns.marks[index] = marks;
		}
		columns.calls[index] += this.#tree.calls[path];
		columns.total[index] += this.#tree.self[path];
		columns.marks[index] =
			((columns.marks[index] | marks) & ~INLINED) | (columns.marks[index] & marks);
		if (areGroups || node >= this.#firstCallee) columns.childCount[index] = 1;
		this.#reached[path] = node;
		this.#nextPath[path] = level.firstPath[index];
		level.firstPath[index] = path;
		level.pathCount[index]++;
	}

	/** @param {Callers} level */
	#publish(level) {
		if (level.count) this.#levels.push(level);
		this.#rowCount += level.count;
		return level;
	}

	async #start() {
		const { hasGroups, rootCount, kinds, parent, calls, self, function: functions } = this.#tree;
		const level = newCallers(-1, 0, hasGroups ? rootCount : kinds.length, hasGroups);
		const keys = hasGroups ? functions.slice() : functions;

		await inSlices(parent.length, (from, to) => {
			for (let node = from; node < to; node++) {
				if (hasGroups && node >= rootCount) keys[node] = keys[parent[node]];
				if (calls[node] || self[node]) this.#addPath(level, node, node, keys[node]);
			}
		});
		return this.#publish(level);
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
		const { kinds, parent, function: functions } = this.#tree;
		const { base, firstPath, pathCount, areGroups } = this.#levelOf(id);
		const count = pathCount[id - base];
		const level = newCallers(id, this.#rowCount, Math.min(count, kinds.length), false);
		let next = firstPath[id - base];

		await inSlices(count, (from, to) => {
			for (let i = from; i < to; i++) {
				const path = next;
				const reached = this.#reached[path];
				const node = areGroups ? reached : parent[reached];

				next = this.#nextPath[path];
				if (areGroups || reached >= this.#firstCallee)
					this.#addPath(level, path, node, functions[node]);
			}
		});
		return this.#publish(level);
	}
}
