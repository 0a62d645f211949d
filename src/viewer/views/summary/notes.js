// A note is a warning if the numbers lack something, and otherwise a remark.
import { element } from "#viewer/shell/dom.js";
import { sentence } from "#viewer/shell/format.js";
import { icon } from "#viewer/shell/icons.js";

/** @import { Note } from "#viewer/sources/source.js" */

/** Any other is a warning, so that a new kind of loss cannot go unseen. */
const REMARKS = [
	"charged",
	"exec",
	"folded",
	"fork",
	"no_timeline",
	"overhead",
	"recursion",
	"run",
	"time_filter",
	"timeline_filtered",
	"timeline_full",
];
const EXPECTED_WHILE_LIVE = ["open", "running"];

/**
 * @param {Note[]} notes
 * @param {boolean} isLive
 */
export function splitNotes(notes, isLive) {
	const quiet = isLive ? [...REMARKS, ...EXPECTED_WHILE_LIVE] : REMARKS;

	return {
		warnings: notes.filter(({ id }) => !quiet.includes(id)),
		remarks: notes.filter(({ id }) => quiet.includes(id)),
	};
}

/** @param {Note[]} notes */
export function noteList(notes) {
	return element("ul", {}, ...notes.map((note) => element("li", {}, sentence(note))));
}

/** @param {Note[]} warnings */
export function warningBox(warnings) {
	if (!warnings.length) return null;
	return element(
		"section",
		{ class: "warnings", "aria-labelledby": "summary-warnings" },
		icon("warning"),
		element("h2", { id: "summary-warnings" }, "Some numbers are incomplete or rough"),
		noteList(warnings),
	);
}
