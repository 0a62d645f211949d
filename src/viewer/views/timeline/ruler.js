// The axis of time, with the milestones as flags under it.
import { element } from "#viewer/shell/dom.js";
import { colour } from "#viewer/shell/theme.js";
import { describeMilestone } from "#viewer/views/timeline/descriptions.js";
import { panByDrag } from "#viewer/views/timeline/gestures.js";
import { ticks } from "#viewer/views/timeline/scale.js";
import { snap, Surface } from "#viewer/widgets/surface.js";

/** @import { Milestone } from "#viewer/sources/source.js" */
/** @import { Scene } from "#viewer/views/timeline/timeline.js" */

const AXIS_HEIGHT = 22;
const FLAG_HEIGHT = 19;
const MOST_FLAG_ROWS = 2;
const FLAG_ZOOM = 4;

/**
 * @param {Milestone} milestone
 * @param {Scene} scene
 */
function flag(milestone, { range, tooltip, summary }) {
	const button = element("button", { class: "flag" }, element("span", {}, milestone.name));
	const description = describeMilestone(milestone, summary);
	const explain = () => {
		const { left, bottom } = button.getBoundingClientRect();

		tooltip.show(description, { clientX: left, clientY: bottom });
	};

	button.ariaDescription = description.facts.flat().join(" ");
	button.addEventListener("pointerenter", explain);
	button.addEventListener("focus", explain);
	button.addEventListener("pointerleave", () => tooltip.hide());
	button.addEventListener("blur", () => tooltip.hide());
	button.addEventListener("click", () => {
		const half = range.span / FLAG_ZOOM / 2;

		range.show(milestone.time_ns - half, milestone.time_ns + half);
	});
	return { button, ns: milestone.time_ns, width: 0 };
}

/**
 * A flag flies right of its pole, or else left. Where there is no room, the pole stands alone.
 * @param {ReturnType<typeof flag>[]} flags In order of time.
 * @param {(ns: number) => number} toX
 * @param {number} room
 * @param {number} rowCount
 */
function placeFlags(flags, toX, room, rowCount) {
	const rowEnds = new Array(rowCount).fill(0);

	for (const one of flags) one.width ||= one.button.offsetWidth;
	for (const { button, ns, width } of flags) {
		const x = Math.min(Math.round(toX(ns)), room - 1);
		const fliesLeft = x + width > room;
		const left = fliesLeft ? x + 1 - width : x;
		const row = rowEnds.findIndex((end) => end <= left);

		button.hidden = x < 0 || toX(ns) > room + 1;
		if (button.hidden) continue;
		if (row >= 0) rowEnds[row] = left + width + 2;
		button.classList.toggle("bare", row < 0);
		button.classList.toggle("flies-left", fliesLeft && row >= 0);
		button.style.left = `${row < 0 ? x : left}px`;
		button.style.top = `${AXIS_HEIGHT + (row < 0 ? rowCount - 1 : row) * FLAG_HEIGHT}px`;
	}
}

/** @param {Scene} scene */
export function ruler(scene) {
	const { timeline, range, signal } = scene;
	const flags = timeline.milestones.map((milestone) => flag(milestone, scene));
	const rowCount = Math.min(flags.length, MOST_FLAG_ROWS);
	const colours = { rule: colour("rule"), label: colour("muted"), pole: colour("pole") };
	const style = `height: ${AXIS_HEIGHT + rowCount * FLAG_HEIGHT + 1}px`;
	const surface = new Surface({ style }, paint, signal);

	/** @param {CanvasRenderingContext2D} context */
	function paint(context) {
		const { width, height } = surface;
		const toX = (/** @type {number} */ ns) => range.shareAt(ns) * width;

		for (const { x, label } of ticks(range, width)) {
			context.fillStyle = colours.rule;
			context.fillRect(snap(x), 0, snap(1), height);
			context.fillStyle = colours.label;
			if (x >= 0 && x + 5 + context.measureText(label).width < width)
				context.fillText(label, x + 5, AXIS_HEIGHT / 2 + 1);
		}
		context.fillStyle = colours.pole;
		for (const { ns } of flags) context.fillRect(Math.round(toX(ns)), AXIS_HEIGHT, snap(1), height);
		placeFlags(flags, toX, width, rowCount);
	}

	panByDrag(surface, range);
	range.watch(() => surface.redraw());
	return element(
		"div",
		{ class: "ruler", role: "group", "aria-label": "Milestones" },
		surface.element,
		...flags.map(({ button }) => button),
	);
}
