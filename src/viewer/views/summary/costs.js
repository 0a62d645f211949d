// The largest self times, each with a way into the call tree.
import { element } from "#viewer/shell/dom.js";
import { count, duration, percent } from "#viewer/shell/format.js";
import { kindIcon } from "#viewer/shell/icons.js";
import * as state from "#viewer/shell/state.js";
import { table } from "#viewer/views/summary/table.js";

/** @import { Cost, Summary } from "#viewer/sources/source.js" */

/** @param {Cost} cost */
function link(cost) {
	return element(
		"a",
		{ class: "name", href: state.href({ view: "calls", search: cost.title }), title: cost.title },
		kindIcon(cost),
		element("span", {}, cost.title),
	);
}

/**
 * @param {Cost} cost
 * @param {number} largestNs
 */
function selfTime({ self_ns }, largestNs) {
	const bar = element("i", { style: `width: ${(100 * self_ns) / (largestNs || 1)}%` });

	return element(
		"span",
		{ class: "measured" },
		element("span", { class: "track" }, bar),
		duration(self_ns),
	);
}

/** @param {Summary} summary */
export function costsTable({ costs, total_ns }) {
	const rows = costs.map((cost) => [
		link(cost),
		selfTime(cost, costs[0].self_ns),
		percent(cost.self_ns, total_ns),
		duration(cost.total_ns),
		count(cost.calls),
	]);

	return table(["Name", "Self time", "Share", "Total time", "Calls"], rows);
}
