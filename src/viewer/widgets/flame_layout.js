// Where the frames of a flame graph lie, and which is next to which.

/**
 * @typedef {object} FlameRow
 * @property {number} id
 * @property {number} parent -1 for a root.
 * @property {string} title With the marks, it tells siblings apart.
 * @property {string[]} [marks]
 * @property {number} total_ns The width.
 */

/**
 * @template {FlameRow} Row
 * @typedef {object} Frame
 * @property {Row | null} row Null for all roots together.
 * @property {Frame<Row> | null} parent
 * @property {Frame<Row>[]} children
 * @property {number} depth Below the top of the graph.
 * @property {number} left A share of the graph's width, as is the next.
 * @property {number} width
 */

/**
 * @template {FlameRow} Row
 * @param {Frame<Row>} frame
 * @param {number} totalNs
 */
function placeChildren(frame, totalNs) {
	const sum = frame.children.reduce((ns, child) => ns + (child.row?.total_ns ?? 0), 0);
	const scale = frame.width / Math.max(frame.row?.total_ns ?? totalNs, sum, 1);
	let { left } = frame;

	for (const child of frame.children) {
		child.left = left;
		child.width = (child.row?.total_ns ?? 0) * scale;
		left += child.width;
	}
}

/**
 * @template {FlameRow} Row
 * @param {Row | null} top
 * @param {Row[]} rows Its descendants, parents first.
 * @param {number} totalNs Of all roots.
 * @returns {Frame<Row>[][]} For each depth, from left to right.
 */
export function layOut(top, rows, totalNs) {
	/** @type {Frame<Row>} */
	const first = { row: top, parent: null, children: [], depth: 0, left: 0, width: 1 };
	const byId = new Map([[top?.id ?? -1, first]]);
	const levels = [];

	for (const row of rows) {
		const parent = byId.get(row.parent);

		if (!parent) continue;

		const frame = { row, parent, children: [], depth: parent.depth + 1, left: 0, width: 0 };

		parent.children.push(frame);
		byId.set(row.id, frame);
	}
	for (let level = [first]; level.length; level = level.flatMap((frame) => frame.children)) {
		levels.push(level);
		for (const frame of level) placeChildren(frame, totalNs);
	}
	return levels;
}

/**
 * The rows from below the top of the graph down to a frame.
 * @template {FlameRow} Row
 * @param {Frame<Row>} frame
 */
export function rowsDownTo(frame) {
	const rows = [];

	for (let at = frame; at.parent && at.row; at = at.parent) rows.push(at.row);
	return rows.reverse();
}

/**
 * @template {FlameRow} Row
 * @param {Frame<Row>[][]} levels
 * @param {Frame<Row>} frame
 * @param {string} key
 * @returns {Frame<Row> | undefined} Undefined if the key moves nothing.
 */
export function neighbour(levels, frame, key) {
	const level = levels[frame.depth];

	switch (key) {
		case "ArrowUp":
			return frame.parent ?? frame;
		case "ArrowDown":
			return frame.children.toSorted((one, other) => other.width - one.width)[0] ?? frame;
		case "ArrowLeft":
			return level[level.indexOf(frame) - 1] ?? frame;
		case "ArrowRight":
			return level[level.indexOf(frame) + 1] ?? frame;
		case "Home":
			return levels[0][0];
		default:
			return undefined;
	}
}
