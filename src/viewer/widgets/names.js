// How the views tell rows apart, label them and search them.

/** @import { Row } from "#viewer/sources/source.js" */

/** A row may gain or lose these from one sample to the next. */
const PASSING_MARKS = ["open", "partial"];

/**
 * Those that can name a row in the URL.
 * @param {string[]} marks
 */
export function lastingMarks(marks) {
	return marks.filter((mark) => !PASSING_MARKS.includes(mark));
}

/**
 * As tagperf-tree(1) shows them.
 * @param {Row} row
 */
export function shownMarks({ marks, recursive_calls }) {
	return recursive_calls ? [...marks, "recursive"] : marks;
}

/**
 * As the searches of tagperf-api(7) fold it, which also keeps every character in its place.
 * @param {string} text
 */
export function lowerAscii(text) {
	return text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

/**
 * @param {string} text
 * @param {string} sought
 */
export function matches(text, sought) {
	return lowerAscii(text).includes(lowerAscii(sought));
}
