// What the info toggle opens: a row's own figures, beside those of all calls of its function.
import { element } from "#viewer/shell/dom.js";
import { count, counted, duration, percent } from "#viewer/shell/format.js";
import { kindIcon } from "#viewer/shell/icons.js";
import { badge, markMeanings } from "#viewer/views/calls/columns.js";
import { shownMarks } from "#viewer/widgets/names.js";
import { nameCell } from "#viewer/widgets/tree_table_cells.js";

/** @import { Child } from "#viewer/shell/dom.js" */
/** @import { Details, Row } from "#viewer/sources/source.js" */

const MAX_CALLERS = 5;
const percentileSources = {
	histogram: "From the histogram.",
	timeline: "From the timeline, so with the cost of tracing.",
};

/**
 * @param {string[]} headings
 * @param {[Child | Child[], ...string[]][]} rows
 * @param {string} [remark]
 */
function section(headings, rows, remark) {
	const head = element("tr", {}, ...headings.map((text) => element("th", { scope: "col" }, text)));
	const body = rows.map(([label, ...figures]) =>
		element(
			"tr",
			{},
			element("th", { scope: "row" }, element("div", {}, ...[label].flat())),
			...figures.map((text) => element("td", {}, text)),
		),
	);

	return element(
		"section",
		{},
		element("table", {}, element("thead", {}, head), element("tbody", {}, ...body)),
		remark && element("p", { class: "muted" }, remark),
	);
}

/** @param {number | null} ns */
function time(ns) {
	return ns === null ? "–" : duration(ns);
}

/**
 * Bottom-up, a row's figures are of the function at the top, so only those of all calls are here.
 * @param {Row} row
 * @param {Details | null} all
 */
function figures(row, all) {
	const sides = new Map(/** @type {[string, Row | Details][]} */ ([]));

	if (row.self_ns !== null || !all) sides.set("This path", row);
	if (all) sides.set("All calls", all);

	const values = [...sides.values()];
	/** @type {[string, ...string[]]} */
	const recursive = ["Recursive", ...values.map((side) => count(side.recursive_calls ?? 0))];

	return section(
		["Figure", ...sides.keys()],
		[
			["Calls", ...values.map((side) => count(side.calls))],
			...(values.some((side) => side.recursive_calls) ? [recursive] : []),
			["Total", ...values.map((side) => time(side.total_ns))],
			["Self", ...values.map((side) => time(side.self_ns))],
			["Average", ...values.map((side) => time(side.average_ns))],
			["Longest", ...values.map((side) => time(side.max_ns))],
		],
	);
}

/** @param {Details} all */
function percentiles({ percentiles: of }) {
	if (!of) return section(["Percentiles"], [], "Single calls were not kept.");

	const values = { "50%": of.p50_ns, "90%": of.p90_ns, "99%": of.p99_ns };

	return section(
		["Percentile", "All calls"],
		Object.entries(values).map(([label, ns]) => [label, ns === null ? "not kept" : duration(ns)]),
		percentileSources[of.from],
	);
}

/** @param {Details} all */
function callers(all) {
	const shown = all.callers.slice(0, MAX_CALLERS);
	const left = all.caller_count - shown.length;

	if (!shown.length) return section(["Callers"], [], "None was recorded.");
	return section(
		["Caller", "Calls", "Total"],
		shown.map((caller) => [
			[kindIcon(caller), nameCell(caller.title)],
			count(caller.calls),
			duration(caller.total_ns),
		]),
		left > 0 ? `Of all calls; ${counted(left, "smaller caller")} not shown.` : "Of all calls.",
	);
}

/**
 * @param {Row} row
 * @param {Row | null} parent
 * @param {Details | null} all
 */
function facts(row, parent, all) {
	const place = all?.file && (all.line ? `${all.file}:${all.line}` : all.file);
	const pairs = {
		Source: place ? element("code", {}, place) : all?.kind === "function" && "unknown",
		Module: all?.module && element("code", {}, all.module),
		"This path": parent && `${percent(row.total_ns, parent.total_ns)} of ${parent.title}`,
	};
	const items = Object.entries(pairs).map(
		([term, value]) =>
			value && element("div", {}, element("dt", {}, term), element("dd", {}, value)),
	);

	return element("dl", {}, ...items);
}

/**
 * @param {Row} row
 * @param {Row | null} parent
 * @param {Details | null} all Null for a row that is no function or scope, such as a thread's.
 */
export function detailsOf(row, parent, all) {
	const marks = shownMarks(row)
		.filter((mark) => markMeanings[mark])
		.map((mark) => element("p", { class: "muted" }, badge(mark), " ", markMeanings[mark]));

	return element(
		"div",
		{ class: "call-details" },
		element("h3", {}, row.title),
		facts(row, parent, all),
		...marks,
		element(
			"div",
			{ class: "sections" },
			figures(row, all),
			all && percentiles(all),
			all && callers(all),
		),
	);
}
