// The lanes of the threads: what the pointer and the keys do on them.
import { isReserved } from "#viewer/shell/dom.js";
import { describeLine, describeSpot } from "#viewer/views/timeline/descriptions.js";
import { followWheel, moveByKey, panByDrag } from "#viewer/views/timeline/gestures.js";
import {
	HEADING_HEIGHT,
	headingOf,
	LaneLayout,
	LINES_HEIGHT,
	timesOf,
	TRACK_HEIGHT,
} from "#viewer/views/timeline/lane_layout.js";
import { LanePainter, MARKER_RADIUS } from "#viewer/views/timeline/lane_painter.js";
import { linesWithin, nearestCall } from "#viewer/views/timeline/model.js";
import { Surface } from "#viewer/widgets/surface.js";

/** @import { LogLine } from "#viewer/sources/source.js" */
/** @import { Spot } from "#viewer/views/timeline/lane_layout.js" */
/** @import { Lane } from "#viewer/views/timeline/model.js" */
/** @import { Scene } from "#viewer/views/timeline/timeline.js" */

const HELP =
	"W and S zoom, A and D pan, arrows select, Page Up and Page Down change the thread, " +
	"Enter zooms to a call or collapses a thread, Escape shows the whole run";
/** How far from a thin call the pointer may be. */
const REACH = 2;
const ZOOM_MARGIN = 0.05;

export class Lanes {
	/** @type {(line: LogLine) => void} */
	onPickLine = () => {};
	onCollapse = () => {};
	/** @type {{ hovered?: Spot, selected?: Spot, line?: LogLine }} */
	#picked = {};
	#scene;
	#layout;
	#surface;
	#painter;

	/** @param {Scene} scene */
	constructor(scene) {
		const attributes = {
			id: "lanes",
			tabindex: 0,
			role: "application",
			"aria-label": `Timeline. ${HELP}.`,
		};
		const paint = (/** @type {CanvasRenderingContext2D} */ context) =>
			this.#painter.paint(context, this.#picked);

		this.#scene = scene;
		this.#layout = new LaneLayout(scene.lanes);
		this.#surface = new Surface(attributes, paint, scene.signal);
		/** @type {LanePainter} */
		this.#painter = new LanePainter(scene, this.#layout, this.#surface);
		this.element = this.#surface.element;
		this.#surface.setContentHeight(this.#layout.height);
		this.#listen();
	}

	get isAllCollapsed() {
		return this.#layout.isAllCollapsed;
	}

	toggleAll() {
		this.#setCollapsed(this.#scene.lanes, !this.isAllCollapsed);
	}

	/** @param {HTMLElement} target Takes the wheel and the keys that move the range. */
	beSteeredFrom(target) {
		followWheel(target, this.#surface, this.#scene.range);
		target.addEventListener("keydown", (event) => {
			const { range } = this.#scene;
			const times = this.#picked.selected && timesOf(this.#picked.selected);
			const share = times ? range.shareAt((times[0] + times[1]) / 2) : -1;
			const fixed = share >= 0 && share <= 1 ? share : 0.5;

			if (!isReserved(event) && moveByKey(event.key.toLowerCase(), range, fixed))
				event.preventDefault();
		});
	}

	/** @param {LogLine} line */
	showLine(line) {
		const lane = /** @type {Lane} */ (this.#scene.lanes.find(({ lines }) => lines.includes(line)));

		this.#picked.line = line;
		this.#surface.reveal(this.#layout.placeOf(lane).top, HEADING_HEIGHT + LINES_HEIGHT);
		this.#surface.redraw();
	}

	#listen() {
		const { range } = this.#scene;

		range.watch(() => this.#hover());
		panByDrag(this.#surface, range, (event) => this.#click(event));
		this.element.addEventListener("pointermove", (event) =>
			this.#hover(event.buttons ? undefined : event),
		);
		this.element.addEventListener("pointerleave", () => this.#hover());
		this.element.addEventListener("wheel", () => this.#hover(), { passive: true });
		this.element.addEventListener("blur", () => this.#hover());
		this.element.addEventListener("keydown", (event) => this.#takeKey(event));
		this.element.addEventListener("dblclick", (event) => this.#zoomTo(this.#thingAt(event).spot));
		this.element.addEventListener("focus", () => {
			const [lane] = this.#layout.lanesBetween(this.#surface.top, Infinity);

			if (lane && this.element.matches(":focus-visible"))
				this.#select(this.#picked.selected ?? headingOf(lane));
		});
	}

	/**
	 * @param {Lane[]} lanes
	 * @param {boolean} isCollapsed
	 */
	#setCollapsed(lanes, isCollapsed) {
		const { selected } = this.#picked;

		this.#layout.setCollapsed(lanes, isCollapsed);
		this.#surface.setContentHeight(this.#layout.height);
		if (selected && lanes.includes(selected.lane)) this.#picked.selected = headingOf(selected.lane);
		this.#hover();
		this.onCollapse();
	}

	/** @param {Lane} lane */
	#toggle(lane) {
		this.#setCollapsed([lane], !this.#layout.isCollapsed(lane));
		this.#surface.reveal(this.#layout.placeOf(lane).top, HEADING_HEIGHT);
		this.#select(headingOf(lane));
	}

	/** @param {Spot} [spot] */
	#zoomTo(spot) {
		const times = spot && timesOf(spot);

		if (!times) return;

		const margin = (times[1] - times[0]) * ZOOM_MARGIN;

		this.#scene.range.show(times[0] - margin, times[1] + margin);
	}

	/** @param {MouseEvent} event */
	#click(event) {
		const { spot, line } = this.#thingAt(event);

		if (line) this.onPickLine(line);
		else if (spot && spot.depth < 0) this.#toggle(spot.lane);
		else this.#select(spot);
	}

	/** @param {KeyboardEvent} event */
	#takeKey(event) {
		const { lanes, range } = this.#scene;

		if (isReserved(event) || !lanes.length) return;

		const selected = this.#picked.selected ?? headingOf(lanes[0]);
		const next = this.#layout.neighbour(selected, event.key, range);

		if (next) this.#moveTo(next);
		else if (event.key !== "Enter") return;
		else if (selected.depth < 0) this.#toggle(selected.lane);
		else this.#zoomTo(selected);
		event.preventDefault();
	}

	/** @param {Spot} spot */
	#moveTo(spot) {
		const times = timesOf(spot);
		const { top, tracksTop } = this.#layout.placeOf(spot.lane);

		if (times) this.#scene.range.reveal(...times);
		// With room for the heading, which would cover it.
		this.#surface.reveal(
			times ? tracksTop + spot.depth * TRACK_HEIGHT - HEADING_HEIGHT : top,
			HEADING_HEIGHT + 2 * TRACK_HEIGHT,
		);
		this.#select(spot);

		const { x, y, height } = this.#painter.boxOf(spot);

		this.#scene.tooltip.show(this.#describe(spot), this.#surface.inWindow(x, y + height));
	}

	/** @param {Spot} [spot] */
	#select(spot) {
		this.#picked.selected = spot;
		if (spot) this.#scene.tooltip.announce(this.#describe(spot));
		this.#surface.redraw();
	}

	/** @param {Spot} spot */
	#describe(spot) {
		return describeSpot(spot, this.#scene.timeline, this.#layout.isCollapsed(spot.lane));
	}

	/** @param {MouseEvent} [event] */
	#hover(event) {
		const { spot, line } = event ? this.#thingAt(event) : {};
		const call = spot && spot.depth >= 0 ? spot : undefined;
		const description = line ? describeLine(line) : call && this.#describe(call);

		if (event && description) this.#scene.tooltip.show(description, event);
		else this.#scene.tooltip.hide();
		this.element.classList.toggle("pointing", Boolean(spot ?? line));
		if (!event || call || this.#picked.hovered) this.#surface.redraw();
		this.#picked.hovered = call;
	}

	/**
	 * @param {MouseEvent} event
	 * @returns {{ spot?: Spot, line?: LogLine }}
	 */
	#thingAt(event) {
		const { range } = this.#scene;
		const { x, y } = this.#surface.locate(event);
		const [lane] = this.#layout.lanesBetween(y, y);
		const ns = range.timeAt(x / this.#surface.width);
		const pixelNs = range.span / this.#surface.width;

		if (!lane) return {};
		if (y < this.#layout.headingTop(lane, this.#surface.top) + HEADING_HEIGHT)
			return { spot: headingOf(lane) };

		const depth = Math.floor((y - this.#layout.placeOf(lane).tracksTop) / TRACK_HEIGHT);

		if (depth < 0) return { line: nearestLine(lane, ns, MARKER_RADIUS * pixelNs) };
		if (depth >= this.#layout.depthOf(lane)) return {};
		return { spot: callNear(lane, depth, ns, REACH * pixelNs) };
	}
}

/**
 * @param {Lane} lane
 * @param {number} ns
 * @param {number} reachNs
 */
function nearestLine({ lines }, ns, reachNs) {
	const distance = (/** @type {LogLine} */ line) => Math.abs(line.time_ns - ns);

	return linesWithin(lines, ns - reachNs, ns + reachNs)
		.sort((one, other) => distance(one) - distance(other))
		.at(0);
}

/**
 * @param {Lane} lane
 * @param {number} depth
 * @param {number} ns
 * @param {number} reachNs
 */
function callNear(lane, depth, ns, reachNs) {
	const track = lane.tracks[depth];
	const call = nearestCall(track, ns);
	const isNear = ns >= track.starts[call] - reachNs && ns <= track.ends[call] + reachNs;

	return isNear ? { lane, depth, call } : undefined;
}
