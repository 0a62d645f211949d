// A compiler's phases, and its slowest compilations.
import { footnotes, searchField, switcher } from "#viewer/shell/controls.js";
import { element } from "#viewer/shell/dom.js";
import { count, counted, duration } from "#viewer/shell/format.js";
import { icon } from "#viewer/shell/icons.js";
import * as state from "#viewer/shell/state.js";
import { compilationCell, keyOf } from "#viewer/views/compiler/compilation.js";
import { matches } from "#viewer/widgets/names.js";
import { TreeTable } from "#viewer/widgets/tree_table.js";
import { nameCell } from "#viewer/widgets/tree_table_cells.js";
import { pagesOf } from "#viewer/widgets/tree_table_pages.js";

/** @import { View } from "#viewer/shell/view.js" */
/** @import { Note } from "#viewer/sources/source.js" */
/** @import { Compilation } from "#viewer/views/compiler/compilation.js" */
/** @import { Column, Model } from "#viewer/widgets/tree_table_types.js" */

/**
 * A timer lacks the last three.
 * @typedef {{ name: string, count: number, total_ns: number, average_ns: number, max_ns: number,
 *   p95_ns?: number, level?: number, max_level?: number }} Phase
 */

/** @typedef {Compilation & { total_ns: number, phase_count: number }} Timed */

/**
 * @typedef {object} Phases
 * @property {Phase[]} phases
 * @property {Phase[]} timers
 * @property {Timed[]} compilations
 * @property {number} compilation_count
 * @property {Note[]} notes
 */

function sought() {
	return state.get("phases.search") ?? "";
}

/**
 * The total time, and its bar against the largest.
 * @template {{ total_ns: number }} Row
 * @param {string} label
 * @param {Row[]} rows
 * @returns {Column<Row>[]}
 */
function totalColumns(label, rows) {
	const largest = rows.reduce((most, row) => Math.max(most, row.total_ns), 1);
	const bar = (/** @type {Row} */ { total_ns }) =>
		element("span", { class: "share", style: `--share: ${(100 * total_ns) / largest}%` });

	return [
		{ label, sort: "total_ns", cell: (row) => duration(row.total_ns) },
		{ label: "Of the largest", width: 160, hideBelow: 600, isText: true, cell: bar },
	];
}

/**
 * @param {string} label
 * @param {"average_ns" | "p95_ns" | "max_ns"} sort
 * @param {number} hideBelow
 * @returns {Column<Phase>}
 */
function timeColumn(label, sort, hideBelow) {
	return { label, sort, hideBelow, cell: (phase) => duration(phase[sort] ?? 0) };
}

/** @param {Phase} phase */
function levelText({ level, max_level }) {
	return level === max_level ? `${level}` : `${level}–${max_level}`;
}

/**
 * @param {Phase[]} phases
 * @param {boolean} areTimers
 * @returns {Column<Phase>[]}
 */
function phaseColumns(phases, areTimers) {
	const name = (/** @type {Phase} */ phase) => [icon("phase"), nameCell(phase.name, sought())];
	const level = { label: "Level", sort: "level", width: 70, hideBelow: 680, cell: levelText };

	return [
		{ label: "Phase", sort: "name", rises: true, cell: name },
		...(areTimers ? [] : [level]),
		{ label: "Count", sort: "count", cell: (phase) => count(phase.count) },
		...totalColumns("Total", phases),
		timeColumn("Average", "average_ns", 760),
		...(areTimers ? [] : [timeColumn("P95", "p95_ns", 940)]),
		timeColumn("Longest", "max_ns", 850),
	];
}

/**
 * @param {Phases} all
 * @param {boolean} showsPids
 * @returns {Column<Timed>[]}
 */
function compilationColumns({ compilations, compilation_count }, showsPids) {
	const label =
		compilations.length < compilation_count
			? `Slowest ${count(compilations.length)} of ${count(compilation_count)} compilations`
			: "Slowest compilations";

	return [
		{ label, sort: "name", rises: true, cell: (row) => compilationCell(row, showsPids, sought()) },
		{ label: "Phases", sort: "phase_count", cell: (row) => count(row.phase_count) },
		...totalColumns("Time", compilations),
	];
}

/**
 * @template {Phase | Timed} Row
 * @param {Row[]} rows
 * @param {(row: Row) => string} key
 * @returns {Model<Row>}
 */
function modelOf(rows, key) {
	const found = rows.filter(({ name }) => matches(name, sought()));

	return {
		children: pagesOf(
			() => found,
			(row, sort) => /** @type {Record<string, string | number>} */ (row)[sort],
		),
		key,
		hasChildren: () => false,
		empty: "No name matches.",
	};
}

/** @type {View} */
export const phasesView = {
	id: "phases",
	label: "Phases",
	hasContent: ({ summary }) => summary.contents.includes("phases"),
	async show({ root, source, signal }) {
		const all = /** @type {Phases} */ (await source.document("phases"));
		const hasBoth = all.notes.some(({ id }) => id === "missing_events");
		const areTimers = hasBoth ? state.get("phases.from") !== "events" : !all.phases.length;
		const rows = areTimers ? all.timers : all.phases;
		const columns = phaseColumns(rows, areTimers);
		const phases = new TreeTable({ id: "phases", label: "Phases", columns, signal });
		const slowest = new TreeTable({
			id: "phases.slowest",
			label: "Slowest compilations",
			columns: compilationColumns(all, source.summary.processes.length > 1),
			signal,
		});
		const fill = () =>
			Promise.all([
				phases.show(modelOf(rows, ({ name }) => name)),
				slowest.show(modelOf(all.compilations, keyOf)),
			]);
		const toolbar = element(
			"div",
			{ class: "toolbar" },
			hasBoth &&
				switcher("phases.from", "Figures", { timers: "All, from timers", events: "Kept events" }),
			element("span", { class: "muted" }, counted(rows.length, "phase")),
			searchField("phases.search", "Search names", () => void fill()),
		);

		slowest.element.hidden = !all.compilations.length;
		root.append(toolbar, phases.element, slowest.element, footnotes(all.notes) ?? "");
		await fill();
	},
};
