// The columns and rows of the table of counters.
import { element } from "#viewer/shell/dom.js";
import { count, duration } from "#viewer/shell/format.js";
import { icon } from "#viewer/shell/icons.js";
import { sparkline } from "#viewer/views/counters/graph.js";
import { hierarchyOf } from "#viewer/views/counters/hierarchy.js";
import {
	amountOf,
	averageOf,
	exactText,
	own,
	roughly,
	valueText,
} from "#viewer/views/counters/sample.js";
import { matches } from "#viewer/widgets/names.js";
import { nameCell } from "#viewer/widgets/tree_table_cells.js";
import { pagesOf } from "#viewer/widgets/tree_table_pages.js";

/** @import { Branch } from "#viewer/views/counters/hierarchy.js" */
/** @import { History } from "#viewer/views/counters/history.js" */
/** @import { Sample, Timer } from "#viewer/views/counters/sample.js" */
/** @import { Column, Model } from "#viewer/widgets/tree_table_types.js" */

/**
 * What the cells read, each time that they are made.
 * @typedef {object} Shown
 * @property {Sample} sample
 * @property {string[]} names
 * @property {History} history
 * @property {string} sought
 */

/** With no more counters than this, all start open. */
const FEW = 200;

/**
 * @type {Record<string, { label: string, hideBelow: number,
 *   of: (timer: Timer) => number | undefined }>}
 */
const timerFigures = {
	total: { label: "Total", hideBelow: 560, of: (timer) => timer.total_ns },
	self: { label: "Self", hideBelow: 1140, of: (timer) => timer.self_ns },
	average: { label: "Average", hideBelow: 680, of: averageOf },
	p99: { label: "P99", hideBelow: 1230, of: (timer) => timer.p99_ns },
	max: { label: "Longest", hideBelow: 1050, of: (timer) => timer.max_ns },
};

/**
 * @param {Shown} shown
 * @param {Branch} row
 * @param {string} key "value", "rate" or one of a timer's figures.
 */
function figureOf({ sample, history }, { name }, key) {
	const entry = own(sample.counters, name);

	if (!entry || entry.kind === "string") return undefined;
	if (key === "value") return amountOf(sample, name);
	if (key !== "rate") return entry.kind === "timer" ? timerFigures[key].of(entry) : undefined;

	const rate = history.latestOf(name);

	return entry.kind === "gauge" || Number.isNaN(rate) ? undefined : rate;
}

/**
 * @param {Shown} shown
 * @param {Branch} row
 */
function titleCell({ sample, sought }, { name, label, children, size }) {
	const kind = own(sample.counters, name)?.kind;

	return [
		kind && icon(kind === "timer" ? "scope" : kind, kind),
		nameCell(label, sought.slice(sought.lastIndexOf(".") + 1)),
		children.length > 0 && element("span", { class: "badge" }, count(size)),
	];
}

/**
 * @param {Shown} shown
 * @param {Branch} row
 */
function valueCell({ sample }, { name }) {
	const entry = own(sample.counters, name);
	const lacks = entry?.kind === "timer" && entry.abandoned + entry.untimed > 0;

	return [
		lacks && icon("warning", "Some calls were abandoned or untimed"),
		entry &&
			element("span", { class: "name", title: exactText(sample, name) }, valueText(sample, name)),
	];
}

/**
 * @param {Shown} shown
 * @returns {Column<Branch>[]}
 */
function liveColumns(shown) {
	return [
		{
			label: "Rate",
			sort: "rate",
			hint: "Between the last two samples. Rows keep their order until you sort again.",
			width: 104,
			hideBelow: 520,
			cell(row) {
				const rate = figureOf(shown, row, "rate");

				return rate !== undefined && `${roughly(shown.sample.counters[row.name], Number(rate))}/s`;
			},
		},
		{
			label: "Last 30 s",
			hint: "The rate, or a gauge's value",
			width: 120,
			hideBelow: 640,
			isText: true,
			cell: ({ name }) => sparkline(shown.history.pointsOf(name)),
		},
	];
}

/**
 * @param {Shown} shown
 * @param {boolean} isLive
 * @returns {Column<Branch>[]}
 */
export function columnsOf(shown, isLive) {
	const live = isLive ? liveColumns(shown) : [];
	const taken = live.reduce((sum, { width = 0 }) => sum + width, 0);
	const timers = Object.entries(timerFigures).map(([sort, { label, hideBelow }]) => ({
		label,
		sort,
		hideBelow: hideBelow + taken,
		cell(/** @type {Branch} */ row) {
			const ns = figureOf(shown, row, sort);

			return ns !== undefined && duration(Number(ns));
		},
	}));

	return [
		{ label: "Name", sort: "name", rises: true, cell: (row) => titleCell(shown, row) },
		{ label: "Value", sort: "value", width: 204, cell: (row) => valueCell(shown, row) },
		...live,
		...timers,
		{
			label: "Description",
			width: 260,
			hideBelow: 960 + taken,
			isText: true,
			cell: ({ name }) =>
				nameCell(own(shown.sample.counters, name)?.description ?? "", shown.sought),
		},
	];
}

/** @param {Shown} shown */
export function matchingNames({ sample, names, sought }) {
	const isMatch = (/** @type {string} */ name) =>
		matches(name, sought) || matches(sample.counters[name].description ?? "", sought);

	return sought ? names.filter(isMatch) : names;
}

/**
 * Whether it is short enough to show whole, or else has no choice to offer.
 * @param {Branch} root
 * @param {Branch} row
 */
function startsOpen(root, row) {
	return root.size <= FEW || row.size === root.size;
}

/**
 * @param {Shown} shown
 * @param {string[]} names
 * @returns {Model<Branch>}
 */
export function modelOf(shown, names) {
	const root = hierarchyOf(names);

	return {
		children: pagesOf(
			(parent) => (parent ?? root).children,
			(row, sort) => (sort === "name" ? row.label : figureOf(shown, row, sort)),
		),
		key: (row) => row.label,
		hasChildren: (row) => row.children.length > 0,
		startsOpen: (row) => startsOpen(root, row),
		variant: shown.sought,
		empty: shown.sought ? "No name or description matches." : "This process has no counters.",
	};
}
