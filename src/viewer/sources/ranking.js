// Putting a part of a long list in order, without sorting the rest.
import { inSlices, pace } from "#viewer/sources/slices.js";

/** @typedef {(one: number, other: number) => number} Compare No two indexes are equal by it. */

const SHORT = 512;
const SAMPLES = 63;

/**
 * @param {number} first
 * @param {number} count
 * @param {(index: number) => unknown} [keep]
 * @returns {Promise<Uint32Array>} Those of the indexes that are kept.
 */
export async function indexes(first, count, keep) {
	const all = new Uint32Array(count);
	let kept = 0;

	await inSlices(count, (from, to) => {
		for (let i = first + from; i < first + to; i++) if (!keep || keep(i)) all[kept++] = i;
	});
	return kept < count ? all.slice(0, kept) : all;
}

/**
 * A pivot just beside the wanted range cuts off most of the rest at once.
 * @param {Uint32Array} list
 * @param {Compare} compare
 * @param {number} from
 * @param {number} to
 */
function choosePivot(list, compare, from, to) {
	const pick = () => list[Math.floor(Math.random() * list.length)];
	const samples = Array.from({ length: SAMPLES }, pick).sort(compare);
	const [start, end] = [from / list.length, to / list.length];
	const share = end < 0.5 ? end + 0.05 : start > 0.5 ? start - 0.05 : 0.5;

	return samples[Math.floor(share * SAMPLES)];
}

/**
 * @param {Uint32Array} list
 * @param {Compare} compare
 * @param {number} pivot
 * @returns {Promise<number>} How many precede the pivot. They are now at the start.
 */
async function partition(list, compare, pivot) {
	let count = 0;

	await inSlices(list.length, (from, to) => {
		for (let i = from; i < to; i++) {
			const index = list[i];

			if (compare(index, pivot) >= 0) continue;
			list[i] = list[count];
			list[count++] = index;
		}
	});
	return count;
}

/**
 * Rearranges the list.
 * @param {Uint32Array} list
 * @param {Compare} compare
 * @param {number} from
 * @param {number} to
 * @returns {Promise<Uint32Array>} That range of it, as it would be if all were sorted.
 */
export async function sortedRange(list, compare, from, to) {
	if (list.length <= SHORT) {
		if (list.length > 1) list.sort(compare);
	} else if (from < to) {
		await pace();

		const split = await partition(list, compare, choosePivot(list, compare, from, to));

		if (from < split)
			await sortedRange(list.subarray(0, split), compare, from, Math.min(to, split));
		if (to > split)
			await sortedRange(list.subarray(split), compare, Math.max(from - split, 0), to - split);
	}
	return from || to < list.length ? list.slice(from, to) : list;
}
