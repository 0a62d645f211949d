// The first view: how long it took, where the time went, and how far to trust that.
import { element } from "#viewer/shell/dom.js";
import { count, counted, duration } from "#viewer/shell/format.js";
import { costsTable } from "#viewer/views/summary/costs.js";
import { noteList, splitNotes, warningBox } from "#viewer/views/summary/notes.js";
import { milestonesTable, stageChart } from "#viewer/views/summary/stages.js";
import { table } from "#viewer/views/summary/table.js";

/** @import { Child } from "#viewer/shell/dom.js" */
/** @import { Process, Summary } from "#viewer/sources/source.js" */

const MOST_PROCESSES = 200;

/**
 * @param {string} id
 * @param {string} heading
 * @param {...Child} content
 */
function section(id, heading, ...content) {
	return element(
		"section",
		{ class: id, "aria-labelledby": `summary-${id}` },
		element("h2", { id: `summary-${id}` }, heading),
		...content,
	);
}

/** @param {Summary} summary */
function heading({ processes, start_unix_ms, run, runs, traced_calls }) {
	const started = start_unix_ms === null ? null : new Date(start_unix_ms);
	const facts = [
		started?.toLocaleString("en", { dateStyle: "medium", timeStyle: "long", hourCycle: "h23" }),
		runs > 1 && `run ${count(run)} of ${count(runs)}`,
		traced_calls && counted(traced_calls, "traced call"),
	];

	return element(
		"hgroup",
		{},
		element("h1", {}, processes[0].program || "Unnamed program"),
		element("p", { class: "muted" }, facts.filter(Boolean).join(" · ")),
	);
}

/**
 * @param {string} label
 * @param {number | null} ns
 * @param {string} remark
 */
function answer(label, ns, remark) {
	return element(
		"div",
		{},
		element("dt", {}, label),
		element(
			"dd",
			{ class: ns === null ? "figure muted" : "figure" },
			ns === null ? "–" : duration(ns),
		),
		element("dd", { class: "remark" }, remark),
	);
}

/** @param {Summary} summary */
function answers({ ready_ns, before_main_ns, duration_ns, overhead_ns, processes }) {
	const isRunning = processes.some(({ state }) => state === "running");
	const notReady = `tgp_startup_done() ${isRunning ? "is yet to be" : "was not"} called`;
	const hooks = overhead_ns ? `, with about ${duration(overhead_ns)} of hooks` : "";

	return element(
		"dl",
		{ class: "answers" },
		answer(
			"Time to ready",
			ready_ns,
			ready_ns === null ? notReady : `By the clock${overhead_ns ? ", hooks included" : ""}`,
		),
		answer(
			"Before main",
			before_main_ns,
			before_main_ns === null ? "Not recorded" : "Without the recorder's own work",
		),
		answer(
			isRunning ? "Run so far" : "Whole run",
			duration_ns || null,
			duration_ns ? `By the clock${hooks}` : "Not recorded",
		),
	);
}

/** @param {Process[]} processes */
function processesSection(processes) {
	const left = processes.length - MOST_PROCESSES;
	const rows = processes
		.slice(0, MOST_PROCESSES)
		.map((one) => [
			element("span", { class: "command" }, one.command || one.program),
			String(one.pid),
			one.state === "killed" ? "killed or _exit" : one.state,
			duration(one.start_ns),
			duration(one.duration_ns),
		]);

	return section(
		"processes",
		processes.length === 1 ? "Process" : "Processes",
		table(["Command", "PID", "State", "Start", "Duration"], rows),
		left > 0 && element("p", { class: "muted" }, `And ${count(left)} more.`),
	);
}

/** @type {import("#viewer/shell/view.js").View} */
export const summaryView = {
	id: "summary",
	label: "Summary",
	// Another compiler's output may have no times at all, but a page needs one view.
	hasContent: ({ summary }) =>
		summary.duration_ns > 0 || summary.notes.length > 0 || !summary.contents.length,
	show({ root, source }) {
		const { summary } = source;
		const { warnings, remarks } = splitNotes(summary.notes, source.profile.is_live);

		root.append(
			element(
				"article",
				{},
				heading(summary),
				answers(summary),
				warningBox(warnings),
				summary.stages.length > 0 && section("stages", "Stages", ...stageChart(summary)),
				summary.milestones.length > 0 &&
					section("milestones", "Milestones", milestonesTable(summary)),
				summary.costs.length > 0 && section("costs", "Largest costs", costsTable(summary)),
				processesSection(summary.processes),
				remarks.length > 0 && section("notes", "Notes", noteList(remarks)),
			),
		);
	},
};
