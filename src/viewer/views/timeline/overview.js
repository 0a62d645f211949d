// The whole run in one strip, as the depth of its stacks, with the range on show picked out.
import { colour } from "#viewer/shell/theme.js";
import { onDrag } from "#viewer/views/timeline/gestures.js";
import { snap, Surface } from "#viewer/widgets/surface.js";

/** @import { Lane } from "#viewer/views/timeline/model.js" */
/** @import { TimeRange } from "#viewer/views/timeline/range.js" */

const BINS = 1024;
const GRIP = 6;

/**
 * The mean number of open calls in each bin.
 * @param {Lane[]} lanes
 * @param {number} wholeNs
 */
function meanDepths(lanes, wholeNs) {
	const steps = new Array(BINS + 2).fill(0);
	const step = (/** @type {number} */ ns, /** @type {number} */ sign) => {
		const place = (ns / wholeNs) * BINS;

		steps[Math.floor(place)] += sign * (1 - (place % 1));
		steps[Math.floor(place) + 1] += sign * (place % 1);
	};
	let depth = 0;

	for (const { starts, ends } of lanes.flatMap((lane) => lane.tracks)) {
		for (const start of starts) step(start, 1);
		for (const end of ends) step(end, -1);
	}
	return steps.slice(0, BINS).map((change) => (depth += change));
}

/**
 * A drag moves an edge of the range or all of it, or outside it draws a new one.
 * @param {Surface} surface
 * @param {TimeRange} range
 */
function followDrags(surface, range) {
	const toNs = (/** @type {number} */ x) => (x / surface.width) * range.wholeNs;
	const start = (/** @type {PointerEvent} */ press) => {
		const { from, to, isWhole } = range;
		const ns = toNs(surface.locate(press).x);
		const isAt = (/** @type {number} */ edge) => Math.abs(ns - edge) < toNs(GRIP);
		const isInside = !isWhole && ns > from && ns < to;
		const isNarrow = to - from < toNs(4 * GRIP);
		const anchor = isAt(from) ? to : isAt(to) ? from : ns;

		return (/** @type {number} */ dx) => {
			const reached = Math.min(Math.max(ns + toNs(dx), 0), range.wholeNs);

			if (isNarrow ? isInside || anchor !== ns : isInside && anchor === ns)
				range.show(from + toNs(dx), to + toNs(dx));
			else range.show(Math.min(anchor, reached), Math.max(anchor, reached));
		};
	};

	onDrag(surface.element, start, (event) =>
		range.pan(range.shareAt(toNs(surface.locate(event).x)) - 0.5),
	);
	surface.element.addEventListener("dblclick", () => range.reset());
}

/**
 * @param {Lane[]} lanes
 * @param {TimeRange} range
 * @param {AbortSignal} signal
 */
export function overview(lanes, range, signal) {
	const depths = meanDepths(lanes, range.wholeNs);
	const deepest = Math.max(...depths, 1);
	const colours = { area: colour("accent", 45), edge: colour("accent"), veil: colour("panel") };
	const attributes = {
		class: "overview",
		role: "img",
		"aria-label": "The depth of calls over the whole run",
		title: "The depth of calls over the whole run. Drag to choose a range.",
	};
	const surface = new Surface(attributes, paint, signal);

	/** @param {CanvasRenderingContext2D} context */
	function paint(context) {
		const { width, height } = surface;
		const [left, right] = [range.from, range.to].map((ns) => snap((ns / range.wholeNs) * width));

		context.moveTo(0, height);
		depths.forEach((depth, bin) =>
			context.lineTo(((bin + 0.5) / BINS) * width, height - (depth / deepest) * (height - 4)),
		);
		context.lineTo(width, height);
		context.fillStyle = colours.area;
		context.fill();
		if (range.isWhole) return;
		context.fillStyle = colours.veil;
		context.globalAlpha = 0.7;
		context.fillRect(0, 0, left, height);
		context.fillRect(right, 0, width - right, height);
		context.globalAlpha = 1;
		context.strokeStyle = colours.edge;
		context.lineWidth = 2;
		context.strokeRect(left, 1, Math.max(right - left, 1), height - 2);
	}

	followDrags(surface, range);
	range.watch(() => surface.redraw());
	return surface.element;
}
