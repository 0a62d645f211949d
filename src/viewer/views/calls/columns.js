// The columns of the table of calls.
import { element } from "#viewer/shell/dom.js";
import { count, duration } from "#viewer/shell/format.js";
import { kindIcon } from "#viewer/shell/icons.js";
import { shownMarks } from "#viewer/widgets/names.js";
import { nameCell, shareCell } from "#viewer/widgets/tree_table_cells.js";

/** @import { Row, Shape } from "#viewer/sources/source.js" */
/** @import { Column } from "#viewer/widgets/tree_table_types.js" */

/** What the marks that get a badge mean. @type {Record<string, string | undefined>} */
export const markMeanings = {
	open: "A call was still running, so its time is not final.",
	abandoned: "A call was left without returning, as by longjmp, so its end is uncertain.",
	unplaced: "There was no room left to record who made these calls.",
	partial: "This phase was reported after it ended, without what ran inside it.",
	recursive: "Calls counts the inner calls too. Average and Longest are of the outermost ones.",
};

/** @param {string} mark */
export function badge(mark) {
	const title = markMeanings[mark];

	return (
		title && element("span", { class: mark === "recursive" ? "badge" : "badge doubt", title }, mark)
	);
}

/**
 * @param {string} label
 * @param {"total_ns" | "self_ns" | "average_ns" | "max_ns"} key
 * @param {string} hint
 * @param {number} [hideBelow]
 * @returns {Column<Row>}
 */
function timeColumn(label, key, hint, hideBelow) {
	const cell = (/** @type {Row} */ row) => {
		const ns = row[key];

		return ns ? duration(ns) : element("span", { class: "muted" }, "–");
	};

	return { label, sort: key, hint, hideBelow, cell, width: key === "max_ns" ? 96 : 84 };
}

/**
 * @param {string} label
 * @param {"total_ns" | "self_ns"} key
 * @param {number} totalNs
 * @param {number} hideBelow
 * @returns {Column<Row>}
 */
function shareColumn(label, key, totalNs, hideBelow) {
	const hint = `Of ${duration(totalNs)}, the sum of the roots`;

	return { label, hint, hideBelow, width: 116, cell: (row) => shareCell(row[key] ?? 0, totalNs) };
}

/**
 * @param {Shape} shape
 * @param {number} totalNs
 * @param {() => string} sought The text of the search whose rows are shown.
 * @returns {Column<Row>[]}
 */
export function columnsFor({ direction }, totalNs, sought) {
	/** @type {Column<Row>} */
	const name = {
		label: direction === "top-down" ? "Name" : "Name, then callers",
		sort: "title",
		rises: true,
		cell: (row) => [kindIcon(row), nameCell(row.title, sought()), ...shownMarks(row).map(badge)],
	};
	/** @type {Column<Row>} */
	const calls = {
		label: "Calls",
		sort: "calls",
		width: 112,
		hideBelow: 700,
		cell: (row) => (row.calls ? count(row.calls) : element("span", { class: "muted" }, "–")),
	};

	if (direction === "bottom-up")
		return [
			name,
			timeColumn("Self", "total_ns", "Of the function at the top, when called by this path"),
			shareColumn("Self %", "total_ns", totalNs, 480),
			{ ...calls, hint: "Of the function at the top, by this path" },
		];
	return [
		name,
		timeColumn("Total", "total_ns", "With all that it calls"),
		shareColumn("Total %", "total_ns", totalNs, 480),
		timeColumn("Self", "self_ns", "Without what it calls", 600),
		shareColumn("Self %", "self_ns", totalNs, 940),
		{ ...calls, hint: "Recursive ones included" },
		timeColumn("Average", "average_ns", "Of one call, with any recursion inside it", 1100),
		timeColumn("Longest", "max_ns", "Of one call", 1100),
	];
}
