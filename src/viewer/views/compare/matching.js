// Which rows of a level are the same call in two builds. As in tagperf-diff(1), a name is enough,
// and its file counts only among namesakes. Lines, addresses and inlining move, so they never do.

/** @import { Row } from "#viewer/sources/source.js" */
/** @typedef {{ title: string, old: Row[], new: Row[] }} Match */
/** @typedef {{ side: "old" | "new", row: Row, name: string, place: string }} Candidate */

/** What a title gains among namesakes: (file:line), (file:line in module) or (module+0xaddress). */
const PLACE = / \((?:[^()]*\/)?([^()/]+?)(?::\d+(?: in [^()]+)?|\+0x[0-9a-f]+)\)$/;

/**
 * @param {"old" | "new"} side
 * @param {Row} row
 * @returns {Candidate}
 */
function candidate(side, row) {
	const found = row.kind === "function" ? PLACE.exec(row.title) : null;

	return { side, row, name: row.title.slice(0, found?.index), place: found?.[1] ?? "" };
}

/**
 * @param {Candidate[]} candidates
 * @param {(one: Candidate) => string} keyOf
 */
function grouped(candidates, keyOf) {
	/** @type {Map<string, Candidate[]>} */
	const groups = new Map();

	for (const one of candidates)
		if (!groups.get(keyOf(one))?.push(one)) groups.set(keyOf(one), [one]);
	return [...groups.values()];
}

/** @param {Candidate[]} namesakes */
function splitByPlace(namesakes) {
	const placed = namesakes.filter(({ place }) => place);

	return placed.some(({ place }) => place !== placed[0].place)
		? grouped(namesakes, ({ place }) => place)
		: [namesakes];
}

/**
 * @param {Candidate[]} group
 * @returns {Match}
 */
function matchOf(group) {
	const { name, place } = group.find((one) => one.place) ?? group[0];
	const rowsOf = (/** @type {string} */ wanted) =>
		group.filter(({ side }) => side === wanted).map(({ row }) => row);

	return { title: place ? `${name} (${place})` : name, old: rowsOf("old"), new: rowsOf("new") };
}

/**
 * @param {Row[]} oldRows
 * @param {Row[]} newRows
 */
export function matchLevel(oldRows, newRows) {
	const candidates = [
		...newRows.map((row) => candidate("new", row)),
		...oldRows.map((row) => candidate("old", row)),
	];

	return grouped(candidates, ({ row, name }) => `${row.kind} ${name}`)
		.flatMap(splitByPlace)
		.map(matchOf);
}
