// The largest rows of some levels. Of equal ones, those of an earlier level come first.
import { comparing, rowAt } from "#viewer/sources/level.js";
import { indexes, sortedRange } from "#viewer/sources/ranking.js";
import { inSlices, pace } from "#viewer/sources/slices.js";

/** @import { Level } from "#viewer/sources/level.js" */
/** @import { PackedTree } from "#viewer/sources/packed_tree.js" */
/** @import { Row } from "#viewer/sources/source.js" */

/**
 * @typedef {object} Offer
 * @property {Level} level
 * @property {Uint32Array} ranked Indexes of its candidates, the largest first.
 * @property {number} taken How many of them are chosen.
 * @property {number} sequence
 */

const ROWS_PER_STEP = 1024;

/** @param {Offer} offer */
function nextTotal({ level, ranked, taken }) {
	return level.columns.total[ranked[taken]];
}

/**
 * @param {Offer} one
 * @param {Offer} other
 */
function precedes(one, other) {
	return (nextTotal(other) - nextTotal(one) || one.sequence - other.sequence) < 0;
}

/**
 * @param {Row[]} rows Gets one for each index.
 * @param {ArrayLike<number>} list
 * @param {(index: number) => Row} rowOf
 */
export function addRows(rows, list, rowOf) {
	/** @type {(from: number, to: number) => void} */
	const add = (from, to) => {
		for (let i = from; i < to; i++) rows.push(rowOf(list[i]));
	};

	return inSlices(list.length, add, ROWS_PER_STEP);
}

export class Largest {
	/** How many candidates there have been. */
	count = 0;
	/** @type {Offer[]} */
	offers = [];
	/** @type {Offer[]} Of those that have candidates left. */
	#heap = [];
	#tree;
	#room;

	/**
	 * @param {PackedTree} tree
	 * @param {number} limit
	 */
	constructor(tree, limit) {
		this.#tree = tree;
		this.#room = limit;
	}

	/**
	 * @param {Level} level
	 * @param {(index: number) => unknown} isCandidate
	 */
	async offer(level, isCandidate) {
		await pace();

		const candidates = await indexes(level.first, level.count, isCandidate);
		const compare = comparing(level, "total_ns");
		const ranked = await sortedRange(
			candidates,
			compare,
			0,
			Math.min(this.#room, candidates.length),
		);
		const offer = { level, ranked, taken: 0, sequence: this.offers.length };

		this.count += candidates.length;
		if (!ranked.length) return;
		this.offers.push(offer);
		this.#raise(offer, this.#heap.length);
	}

	/** @returns {number} The id of the row that it chooses, or -1 at the end or the limit. */
	choose() {
		const offer = this.#heap[0];

		if (!offer || this.#room < 1) return -1;

		const id = offer.level.base + offer.ranked[offer.taken++];
		const moved = offer.taken < offer.ranked.length ? offer : this.#heap.pop();

		this.#room--;
		if (moved && this.#heap.length) this.#sink(moved);
		return id;
	}

	/**
	 * @param {Offer} offer
	 * @param {number} hole
	 */
	#raise(offer, hole) {
		const heap = this.#heap;

		for (; hole && precedes(offer, heap[(hole - 1) >> 1]); hole = (hole - 1) >> 1)
			heap[hole] = heap[(hole - 1) >> 1];
		heap[hole] = offer;
	}

	/** @param {Offer} offer Takes the place of the first. */
	#sink(offer) {
		const heap = this.#heap;
		let hole = 0;

		for (let child = 1; child < heap.length; hole = child, child = 2 * hole + 1) {
			if (child + 1 < heap.length && precedes(heap[child + 1], heap[child])) child++;
			heap[hole] = heap[child];
		}
		this.#raise(offer, hole);
	}

	/** The chosen rows, level by level, and siblings in natural order. */
	async rows() {
		/** @type {Row[]} */
		const rows = [];

		for (const { level, ranked, taken } of this.offers) {
			await pace();

			const natural = comparing(level, "natural");
			const chosen = await sortedRange(ranked.slice(0, taken), natural, 0, taken);

			await addRows(rows, chosen, (index) => rowAt(this.#tree, level, index));
		}
		return rows;
	}
}
