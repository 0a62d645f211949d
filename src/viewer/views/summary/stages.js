// The run as one bar: the loader's stages, the rest on either side of ready, and the milestones.
import { element } from "#viewer/shell/dom.js";
import { duration } from "#viewer/shell/format.js";
import { table } from "#viewer/views/summary/table.js";

/** @import { Summary } from "#viewer/sources/source.js" */
/** @typedef {{ label: string, colour: string, ns: number }} Stage */

/** @type {Record<string, { label?: string, afterLoader?: string, colour: string } | undefined>} */
const LOOKS = {
	exec: { colour: "depth-6" },
	loading: { colour: "depth-4" },
	relocation: { colour: "depth-5" },
	constructors: { colour: "depth-3" },
	recorder: { label: "the recorder's own work", colour: "muted" },
	until_ready: { label: "until ready", afterLoader: "main to ready", colour: "depth-0" },
	after_ready: { label: "after ready", colour: "depth-1" },
	rest: { label: "run", afterLoader: "from main on", colour: "depth-0" },
};

/**
 * @param {Summary} summary
 * @returns {Stage[]}
 */
function stagesOf({ stages }) {
	const hasLoader = stages.some(({ name }) => name === "constructors");

	return stages.map(({ name, duration_ns }) => {
		const { label = name, afterLoader = label, colour = "muted" } = LOOKS[name] ?? {};

		return { label: hasLoader ? afterLoader : label, colour, ns: duration_ns };
	});
}

/** @param {Summary} summary */
function pins({ milestones, duration_ns }) {
	return milestones.map(({ name, time_ns }, index) =>
		element(
			"span",
			{
				class: "pin",
				style: `left: ${(100 * time_ns) / duration_ns}%`,
				title: `${name}: ${duration(time_ns)}`,
			},
			String(index + 1),
		),
	);
}

/** @param {Stage} stage */
function segment({ label, colour, ns }) {
	return element("i", {
		style: `flex-grow: ${ns}; background: var(--${colour})`,
		title: `${label}: ${duration(ns)}`,
	});
}

/** @param {Stage} stage */
function legendItem({ label, colour, ns }) {
	return element(
		"li",
		{},
		element("i", { style: `background: var(--${colour})` }),
		element("span", { class: "muted" }, label),
		duration(ns),
	);
}

/**
 * The legend and the table of milestones say in words all that the bar shows.
 * @param {Summary} summary
 */
export function stageChart(summary) {
	const stages = stagesOf(summary);
	const bar = element("div", { class: "segments" }, ...stages.map(segment));

	return [
		element("div", { class: "bar", "aria-hidden": "true" }, bar, ...pins(summary)),
		element("ul", { class: "legend" }, ...stages.map(legendItem)),
	];
}

/** @param {Summary} summary */
export function milestonesTable({ milestones, processes }) {
	const rows = milestones.map(({ name, pid, time_ns }, index) => [
		element(
			"span",
			{ class: "name", title: name },
			element("span", { class: "pin" }, String(index + 1)),
			element("span", {}, name),
			processes.length > 1 && element("span", { class: "badge" }, `PID ${pid}`),
		),
		duration(time_ns - (milestones[index - 1]?.time_ns ?? 0)),
		duration(time_ns),
	]);

	return table(["Name", "Since the last", "Reached at"], rows);
}
