// The run as one bar: the loader's stages, the rest on either side of ready, and the milestones.
import { element } from "#viewer/shell/dom.js";
import { duration } from "#viewer/shell/format.js";
import { table } from "#viewer/views/summary/table.js";

/** @import { Source, Summary } from "#viewer/sources/source.js" */
/** @typedef {{ label: string, colour: string, ns: number }} Stage */

const LOADER_COLOURS = new Map([
	["exec", "depth-6"],
	["tagperf: audit", "muted"],
	["loading", "depth-4"],
	["relocation", "depth-5"],
	["constructors", "depth-3"],
]);

/**
 * Those of the first process alone, since the others' lie elsewhere in time.
 * @param {Source} source
 * @returns {Promise<Stage[]>}
 */
export async function loaderStages(source) {
	const { summary } = source;
	const mayBeHidden = summary.notes.some(({ id }) => id === "outside");

	if (summary.before_main_ns === null || mayBeHidden) return [];

	const order = /** @type {const} */ ({ sort: "natural", reverse: false });
	const tree = await source.tree({ direction: "top-down", by: "function", root: "thread" });
	const [thread] = (await tree.level(-1, order, 0, 1)).rows;
	const rows = thread ? (await tree.level(thread.id, order, 0, LOADER_COLOURS.size)).rows : [];

	return rows.flatMap(({ title, kind, total_ns }) => {
		const colour = kind === "loader" && LOADER_COLOURS.get(title);

		return colour ? [{ label: title, colour, ns: total_ns }] : [];
	});
}

/**
 * @param {Summary} summary
 * @param {Stage[]} loader
 * @returns {Stage[]}
 */
function laterStages({ ready_ns, duration_ns }, loader) {
	const start = loader.reduce((sum, { ns }) => sum + ns, 0);

	if (ready_ns === null || ready_ns < start)
		return [{ label: start ? "from main on" : "run", colour: "depth-0", ns: duration_ns - start }];
	return [
		{ label: start ? "main to ready" : "until ready", colour: "depth-0", ns: ready_ns - start },
		{ label: "after ready", colour: "depth-1", ns: duration_ns - ready_ns },
	];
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
 * @param {Stage[]} loader
 */
export function stageChart(summary, loader) {
	const stages = [...loader, ...laterStages(summary, loader)].filter(({ ns }) => ns > 0);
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
