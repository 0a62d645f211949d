// The part of a tree that a flame graph shows, and its name in the URL.
import { layOut } from "#viewer/widgets/flame_layout.js";
import { lastingMarks } from "#viewer/widgets/names.js";

/** @import { FlameRow, Frame } from "#viewer/widgets/flame_layout.js" */

/**
 * As Tree.subtree: the largest descendants of at least minNs, parents first.
 * @template {FlameRow} Row
 * @typedef {(parent: number, minNs: number, limit: number) =>
 *   Promise<{ total_ns: number, count: number, rows: Row[] }>} Subtree
 */

/**
 * @template {FlameRow} Row
 * @typedef {object} Zoom
 * @property {Row[]} path From a root to the top of the graph. Empty for all roots.
 * @property {Frame<Row>[][]} levels
 * @property {number} totalNs Of all roots.
 * @property {number} leftOut Frames that are wide enough, but past the limit.
 */

const MOST_FRAMES = 20000;
/** About a pixel. It is the same on every screen, so that any can follow a link's zoom. */
const NARROWEST_SHARE = 1 / 2048;

/** @param {FlameRow} row */
function nameOf({ title, marks = [] }) {
	return [title.replaceAll("\n", " "), ...lastingMarks(marks)].join("\t");
}

/** @param {FlameRow[]} path */
export function encodePath(path) {
	return path.map(nameOf).join("\n") || null;
}

/**
 * @template {FlameRow} Row
 * @param {Subtree<Row>} subtree
 * @param {Row[]} path
 * @param {number} totalNs
 * @returns {Promise<Zoom<Row>>}
 */
export async function fetchZoom(subtree, path, totalNs) {
	const top = path.at(-1) ?? null;
	const minNs = Math.ceil((top?.total_ns ?? totalNs) * NARROWEST_SHARE);
	const { rows, count } = await subtree(top?.id ?? -1, Math.max(minNs, 1), MOST_FRAMES);

	return { path, levels: layOut(top, rows, totalNs), totalNs, leftOut: count - rows.length };
}

/**
 * Follow a path as far as this tree has it.
 * @template {FlameRow} Row
 * @param {Subtree<Row>} subtree
 * @param {string | null} encoded
 */
export async function restoreZoom(subtree, encoded) {
	const { total_ns: totalNs } = await subtree(-1, Number.MAX_SAFE_INTEGER, 1);
	const names = encoded?.split("\n") ?? [];

	for (let path = /** @type {Row[]} */ ([]); ; ) {
		const zoom = await fetchZoom(subtree, path, totalNs);
		let frame = zoom.levels[0][0];

		path = [...path];
		for (const name of names.slice(path.length)) {
			const child = frame.children.find(({ row }) => row && nameOf(row) === name);

			if (!child?.row) break;
			path.push(child.row);
			frame = child;
		}
		if (path.length === zoom.path.length) return zoom;
	}
}
