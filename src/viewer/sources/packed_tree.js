// A whole top-down tree in columns, read as packed_tree.h describes it.
import { inSlices } from "#viewer/sources/slices.js";
import { readTitles } from "#viewer/sources/titles.js";

/** @import { Kind } from "#viewer/sources/source.js" */
/** @import { Titles } from "#viewer/sources/titles.js" */

/** @type {Kind[]} By enum tgpi_site_kind. */
export const KINDS = ["group", "scope", "function", "function", "loader", "phase"];
/** By bit. */
export const MARKS = ["inlined", "open", "abandoned", "unplaced", "partial"];
export const INLINED = 1;

/**
 * Nodes lie level by level, and siblings together in natural order.
 * @typedef {object} PackedTree
 * @property {number} rootCount
 * @property {number} totalNs
 * @property {boolean} hasGroups Its roots are threads or scopes.
 * @property {Titles} titles By function, as are the next two.
 * @property {Uint8Array} kinds
 * @property {Uint32Array} titleRanks
 * @property {Uint32Array} childCount By node, as are the rest.
 * @property {Uint32Array} firstChild
 * @property {Int32Array} parent
 * @property {Uint32Array} function
 * @property {Uint8Array} marks
 * @property {Float64Array} calls
 * @property {Float64Array} recursiveCalls
 * @property {Float64Array} total
 * @property {Float64Array} self
 * @property {Float64Array} average
 * @property {Float64Array} max
 */

class Reader {
	position = 0;

	/** @param {Uint8Array} bytes */
	constructor(bytes) {
		this.bytes = bytes;
	}

	number() {
		let number = 0;

		for (let scale = 1; ; scale *= 0x80) {
			const byte = this.bytes[this.position++];

			number += (byte & 0x7f) * scale;
			if (!(byte & 0x80)) return number;
		}
	}

	/**
	 * @template {Uint8Array | Uint32Array | Float64Array} Column
	 * @param {Column} column
	 */
	async fill(column) {
		await inSlices(column.length, (from, to) => {
			for (let i = from; i < to; i++) column[i] = this.number();
		});
		return column;
	}
}

/** @param {PackedTree} tree */
function link({ rootCount, childCount, firstChild, parent }) {
	let next = rootCount;

	parent.fill(-1, 0, rootCount);
	return inSlices(parent.length, (from, to) => {
		for (let i = from; i < to; i++) {
			firstChild[i] = next;
			for (const end = next + childCount[i]; next < end; next++) parent[next] = i;
		}
	});
}

/**
 * Until this, the maxima are as they were packed.
 * It goes backwards, so that a node comes after its children.
 * @param {PackedTree} tree
 */
function addUp({ parent, calls, recursiveCalls, total, self, average, max }) {
	return inSlices(parent.length, (from, to) => {
		for (let i = parent.length - 1 - from; i >= parent.length - to; i--) {
			const outermost = calls[i] - recursiveCalls[i];

			total[i] += self[i];
			if (parent[i] >= 0) total[parent[i]] += total[i];
			average[i] = outermost ? Math.floor(total[i] / outermost) : 0;
			max[i] = max[i] ? max[i] - 1 : total[i];
		}
	});
}

/** @param {Uint8Array} bytes */
export async function unpackTree(bytes) {
	const reader = new Reader(bytes);
	const [nodes, rootCount, functions, totalNs, groups] = Array.from({ length: 5 }, () =>
		reader.number(),
	);
	/** @type {PackedTree} */
	const tree = {
		rootCount,
		totalNs,
		hasGroups: groups > 0,
		kinds: await reader.fill(new Uint8Array(functions)),
		titleRanks: await reader.fill(new Uint32Array(functions)),
		childCount: await reader.fill(new Uint32Array(nodes)),
		function: await reader.fill(new Uint32Array(nodes)),
		marks: await reader.fill(new Uint8Array(nodes)),
		calls: await reader.fill(new Float64Array(nodes)),
		recursiveCalls: await reader.fill(new Float64Array(nodes)),
		self: await reader.fill(new Float64Array(nodes)),
		max: await reader.fill(new Float64Array(nodes)),
		titles: await readTitles(bytes.subarray(reader.position), functions),
		firstChild: new Uint32Array(nodes),
		parent: new Int32Array(nodes),
		total: new Float64Array(nodes),
		average: new Float64Array(nodes),
	};

	await link(tree);
	await addUp(tree);
	return tree;
}
