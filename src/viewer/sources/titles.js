// The titles of a packed tree's functions. They stay bytes until they are asked for.
import { inSlices } from "#viewer/sources/slices.js";

const BYTES_PER_STEP = 1 << 17;
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const lowerCase = Uint8Array.from({ length: 256 }, (_, byte) =>
	byte >= 0x41 && byte <= 0x5a ? byte + 0x20 : byte,
);

/**
 * @typedef {object} Titles
 * @property {Uint8Array} bytes With a NUL after each title.
 * @property {Uint32Array} starts By function, and one for the end.
 */

/**
 * @param {Uint8Array} bytes
 * @param {number} count
 * @returns {Promise<Titles>}
 */
export async function readTitles(bytes, count) {
	const starts = new Uint32Array(count + 1);
	let found = 0;
	/** @type {(from: number, to: number) => void} */
	const scan = (from, to) => {
		for (let i = from; i < to; i++) if (!bytes[i]) starts[++found] = i + 1;
	};

	await inSlices(bytes.length, scan, BYTES_PER_STEP);
	return { bytes, starts };
}

/**
 * @param {Titles} titles
 * @param {number} index
 */
export function titleAt({ bytes, starts }, index) {
	return decoder.decode(bytes.subarray(starts[index], starts[index + 1] - 1));
}

/**
 * @param {Titles} titles
 * @param {number} index
 * @param {Uint8Array} wanted In lower case.
 */
function holds({ bytes, starts }, index, wanted) {
	for (let start = starts[index]; start + wanted.length < starts[index + 1]; start++) {
		let same = 0;

		while (same < wanted.length && lowerCase[bytes[start + same]] === wanted[same]) same++;
		if (same === wanted.length) return true;
	}
	return false;
}

/**
 * @param {Titles} titles
 * @param {string} text
 * @returns {Promise<Uint8Array>} By function: 1 if its title holds the text, in any ASCII case.
 */
export async function matchTitles(titles, text) {
	const wanted = new TextEncoder().encode(text).map((byte) => lowerCase[byte]);
	const matches = new Uint8Array(titles.starts.length - 1);

	await inSlices(matches.length, (from, to) => {
		for (let i = from; i < to; i++) matches[i] = Number(holds(titles, i, wanted));
	});
	return matches;
}

/**
 * @param {Titles} titles
 * @param {string} title
 * @returns {Promise<number[]>} The functions that have it.
 */
export async function findTitle({ bytes, starts }, title) {
	const wanted = new TextEncoder().encode(`${title}\0`);
	/** @type {number[]} */
	const found = [];

	await inSlices(starts.length - 1, (from, to) => {
		for (let i = from; i < to; i++) {
			let same = 0;

			while (same < wanted.length && bytes[starts[i] + same] === wanted[same]) same++;
			if (same === wanted.length) found.push(i);
		}
	});
	return found;
}
