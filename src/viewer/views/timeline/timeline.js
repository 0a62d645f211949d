// Single calls, milestones and log lines along the clock, with a lane for each thread.
import { footnotes } from "#viewer/shell/controls.js";
import { element } from "#viewer/shell/dom.js";
import { duration, sentence } from "#viewer/shell/format.js";
import { icon } from "#viewer/shell/icons.js";
import { whileShowing } from "#viewer/shell/status.js";
import { ZOOM_STEP } from "#viewer/views/timeline/gestures.js";
import { Lanes } from "#viewer/views/timeline/lanes.js";
import { LogList } from "#viewer/views/timeline/log_list.js";
import { lanesOf } from "#viewer/views/timeline/model.js";
import { overview } from "#viewer/views/timeline/overview.js";
import { TimeRange } from "#viewer/views/timeline/range.js";
import { ruler } from "#viewer/views/timeline/ruler.js";
import { instant } from "#viewer/views/timeline/scale.js";
import { kindLegend } from "#viewer/widgets/legend.js";
import { Tooltip } from "#viewer/widgets/tooltip.js";

/** @import { Context, View } from "#viewer/shell/view.js" */
/** @import { Note, Summary, Timeline } from "#viewer/sources/source.js" */
/** @import { Lane } from "#viewer/views/timeline/model.js" */

/**
 * What the parts of the view share.
 * @typedef {object} Scene
 * @property {Timeline} timeline
 * @property {Summary} summary
 * @property {Lane[]} lanes
 * @property {TimeRange} range
 * @property {Tooltip} tooltip
 * @property {AbortSignal} signal
 */

const HELP =
	"Wheel or W, S to zoom · drag or A, D to pan · Shift+wheel to scroll · arrows to select";

/**
 * @param {string} text
 * @param {() => void} action
 * @param {string} [label]
 */
function button(text, action, label) {
	const node = element("button", { "aria-label": label, title: label }, text);

	node.addEventListener("click", action);
	return node;
}

/** @param {Scene} scene */
function rangeReadout({ range, summary }) {
	const caveat = summary.overhead_ns ? ", hooks included" : "";
	const readout = element("span", { id: "timeline-range", class: "muted" });
	const update = () => {
		const [from, to] = [range.from, range.to].map((ns) => instant(ns, range.span / 100, range.to));

		readout.replaceChildren(
			element("strong", {}, duration(range.span)),
			range.isWhole ? " in all" : ` from ${from} to ${to}`,
			caveat,
		);
	};

	range.watch(update);
	update();
	return readout;
}

/** @param {Lanes} lanes */
function collapseButton(lanes) {
	const node = button("", () => lanes.toggleAll());

	lanes.onCollapse = () =>
		(node.textContent = lanes.isAllCollapsed ? "Expand all" : "Collapse all");
	lanes.onCollapse();
	return node;
}

/**
 * @param {Scene} scene
 * @param {Lanes} lanes
 */
function toolbar(scene, lanes) {
	const { range } = scene;
	const zoomButtons = [
		button("−", () => range.zoom(ZOOM_STEP ** 2), "Zoom out"),
		button("+", () => range.zoom(ZOOM_STEP ** -2), "Zoom in"),
		button("Whole run", () => range.reset()),
	];

	return element(
		"div",
		{ class: "toolbar" },
		element("div", { class: "zoom" }, ...zoomButtons),
		rangeReadout(scene),
		scene.lanes.length > 1 && collapseButton(lanes),
	);
}

/** @param {Note} note */
function isOfMissingCalls({ id }) {
	return id === "no_timeline" || id.startsWith("timeline_");
}

/** @param {Note[]} notes */
function missingCalls(notes) {
	const text = notes.map(sentence).join(" ");

	return text && element("p", { class: "missing" }, icon("warning"), text);
}

/**
 * @param {Context} context
 * @returns {Promise<Scene>}
 */
async function loadScene({ source, signal }) {
	const { summary } = source;
	const timeline = /** @type {Timeline} */ (
		await whileShowing("Fetching the timeline…", source.document("timeline"))
	);

	return {
		timeline,
		summary,
		lanes: lanesOf(timeline, summary),
		range: new TimeRange(Math.max(timeline.duration_ns, summary.duration_ns)),
		tooltip: new Tooltip(),
		signal,
	};
}

/** @param {Context} context */
async function show(context) {
	const scene = await loadScene(context);
	const { timeline, range, tooltip, signal } = scene;

	if (signal.aborted) return;

	const lanes = new Lanes(scene);
	const log = new LogList(scene, (line) => lanes.showLine(line));
	const strip = overview(scene.lanes, range, signal);
	const chart = element("div", { class: "chart" }, strip, ruler(scene), lanes.element);
	const help = element("span", { class: "key-help" }, HELP);

	lanes.beSteeredFrom(chart);
	lanes.onPickLine = (line) => log.select(line);
	context.root.append(
		toolbar(scene, lanes),
		missingCalls(timeline.notes.filter(isOfMissingCalls)),
		chart,
		element("div", { class: "chart-footer" }, kindLegend(timeline.functions), help),
		timeline.lines.length ? log.element : "",
		footnotes(timeline.notes.filter((note) => !isOfMissingCalls(note))) ?? "",
		tooltip.element,
	);
	log.restoreSelection();
}

/** @type {View} */
export const timelineView = {
	id: "timeline",
	label: "Timeline",
	hasContent: (source) => source.summary.contents.includes("timeline"),
	show,
};
