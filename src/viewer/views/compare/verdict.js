// What the runs of two profiles show, and what they cannot.
import { element } from "#viewer/shell/dom.js";
import { counted, duration, percent } from "#viewer/shell/format.js";
import { icon } from "#viewer/shell/icons.js";

/** @import { Comparison } from "#viewer/views/compare/comparison.js" */

const LEAST_DRIFT = 0.01;
const COARSE_RESOLUTION = 0.1;

/** @param {Comparison} comparison */
function headline({ verdict, differences }) {
	const tally = (/** @type {string} */ wanted) =>
		differences.filter((difference) => difference.verdict === wanted).length;

	if (verdict === "untested") return "Too few runs to tell whether times changed";
	if (verdict === "unchanged") return "No time changed by more than its noise";
	return `${counted(tally("slower"), "timing")} got slower, and ${tally("faster")} faster`;
}

/** @param {Comparison} comparison */
function reach({ verdict, min_runs, tested, resolution, min_time_ns }) {
	if (verdict === "untested")
		return `That takes ${min_runs} on each side: use “tagperf record --runs 20”.`;
	if (resolution === null) return `No time reaches ${duration(min_time_ns)}, so none was tested.`;
	return (
		`Of the ${counted(tested, "timing")} tested, a change under about ` +
		`${Math.round(100 * resolution)}%, or under ${duration(min_time_ns)}, would not show.`
	);
}

/** @param {Comparison} comparison */
function machine({ verdict, pairs, drift }) {
	if (verdict === "untested") return "";
	if (pairs) return `The runs took turns, so times are compared within ${pairs} pairs.`;
	if (drift === null) return "Too few functions to tell a slower machine from slower code.";
	if (Math.abs(drift) < LEAST_DRIFT) return "";
	return (
		`Everything takes ${percent(Math.abs(drift), 1)} ${drift > 0 ? "longer" : "less time"}: ` +
		"the machine, or a global change. Changes are net of that."
	);
}

/** @param {Comparison} comparison */
function advice({ resolution, pairs }) {
	if ((resolution ?? 0) <= COARSE_RESOLUTION) return "";
	return pairs
		? "More runs, or a quieter machine, would show smaller ones."
		: "To see smaller ones, let the programs take turns with “tagperf record --append”.";
}

/** @param {Comparison} comparison */
export function verdictBox(comparison) {
	const runs = `${comparison.old_runs} old and ${counted(comparison.new_runs, "new run")}`;
	const doubts = comparison.doubts.map(({ side, text }) =>
		element(
			"p",
			{ class: "doubt" },
			icon("warning"),
			`The ${side} figures may be too low: ${text}.`,
		),
	);

	return element(
		"section",
		{ class: "verdict", "data-verdict": comparison.verdict, "aria-labelledby": "compare-verdict" },
		element("h1", { id: "compare-verdict" }, headline(comparison)),
		element("p", {}, `Medians of ${runs}. ${reach(comparison)} ${advice(comparison)}`),
		element("p", {}, machine(comparison)),
		...doubts,
	);
}
