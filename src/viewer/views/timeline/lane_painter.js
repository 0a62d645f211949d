// Drawing lanes. The work grows with the pixels, and not with the calls.
import { colour } from "#viewer/shell/theme.js";
import {
	HEADING_HEIGHT,
	LINES_HEIGHT,
	timesOf,
	TRACK_HEIGHT,
} from "#viewer/views/timeline/lane_layout.js";
import { firstWhere, linesWithin } from "#viewer/views/timeline/model.js";
import { ticks } from "#viewer/views/timeline/scale.js";
import { kindFills } from "#viewer/widgets/legend.js";
import { drawLabel, drawOutline, snap } from "#viewer/widgets/surface.js";

/** @import { LogLine } from "#viewer/sources/source.js" */
/** @import { LaneLayout, Spot } from "#viewer/views/timeline/lane_layout.js" */
/** @import { Lane, Track } from "#viewer/views/timeline/model.js" */
/** @import { Scene } from "#viewer/views/timeline/timeline.js" */
/** @import { Box, Surface } from "#viewer/widgets/surface.js" */

/** The gravest is drawn last, and so on top. */
export const LEVELS = ["unknown", "trace", "debug", "info", "warning", "error"];
export const MARKER_RADIUS = 5;

const NARROWEST_BOX = 2;
/** How strongly a pixel is filled, by the share of it that thin calls take. */
const DENSITIES = [0.6, 0.75, 0.9, 1];
const ACTIVITY_HEIGHT = 3;
const INSET = 16;

export class LanePainter {
	#scene;
	#layout;
	#surface;
	#fills;
	#plainFills;
	#levelColours = LEVELS.map((level) => colour(`level-${level}`));
	#colours = Object.fromEntries(
		["text", "muted", "rule", "panel", "accent", "pole"].map((name) => [name, colour(name)]),
	);

	/**
	 * @param {Scene} scene
	 * @param {LaneLayout} layout
	 * @param {Surface} surface
	 */
	constructor(scene, layout, surface) {
		const fill = kindFills();

		this.#scene = scene;
		this.#layout = layout;
		this.#surface = surface;
		this.#fills = scene.timeline.functions.map(fill);
		this.#plainFills = scene.timeline.functions.map((one) => fill({ ...one, title: "" }));
	}

	/**
	 * @param {CanvasRenderingContext2D} context
	 * @param {{ hovered?: Spot, selected?: Spot, line?: LogLine }} picked
	 */
	paint(context, { hovered, selected, line }) {
		const { top, width, height } = this.#surface;
		const { range } = this.#scene;
		const lanes = this.#layout.lanesBetween(top, top + height);
		const rule = (/** @type {number} */ x, /** @type {string} */ name) => {
			context.fillStyle = this.#colours[name];
			context.fillRect(x, top, snap(1), height);
		};

		for (const { x } of ticks(range, width)) rule(snap(x), "rule");
		for (const lane of lanes) {
			this.#paintTracks(context, lane);
			this.#paintMilestones(context, lane);
		}
		if (line) rule(snap(this.#toX(line.time_ns)), "accent");
		for (const lane of lanes) {
			this.#paintLines(context, lane, line);
			this.#paintHeading(context, lane);
		}
		if (hovered) drawOutline(context, this.boxOf(hovered), this.#colours.muted);
		if (selected) drawOutline(context, this.boxOf(selected), this.#colours.text);
	}

	/**
	 * @param {Spot} spot
	 * @returns {Box}
	 */
	boxOf(spot) {
		const { top, width } = this.#surface;
		const times = timesOf(spot);

		if (!times)
			return { x: 0, y: this.#layout.headingTop(spot.lane, top), width, height: HEADING_HEIGHT };
		return this.#callBox(...times, this.#trackTop(spot.lane, spot.depth), TRACK_HEIGHT - 1);
	}

	/** @param {number} ns */
	#toX(ns) {
		return this.#scene.range.shareAt(ns) * this.#surface.width;
	}

	/**
	 * @param {Lane} lane
	 * @param {number} depth
	 */
	#trackTop(lane, depth) {
		return snap(this.#layout.placeOf(lane).tracksTop + 1 + depth * TRACK_HEIGHT);
	}

	/**
	 * Cut off just outside the canvas, which keeps a label in sight.
	 * @param {number} start
	 * @param {number} end
	 * @param {number} y
	 * @param {number} height
	 */
	#callBox(start, end, y, height) {
		const x = snap(Math.max(this.#toX(start), -2));
		const width = snap(Math.min(this.#toX(end), this.#surface.width + 3)) - x;

		return {
			x: Math.min(x, x + width),
			y,
			width: width > 3 ? width - snap(1) : Math.max(width, 0),
			height,
		};
	}

	/**
	 * @param {CanvasRenderingContext2D} context
	 * @param {Lane} lane
	 */
	#paintTracks(context, lane) {
		const { top, height } = this.#surface;
		const first = Math.floor((top - this.#layout.placeOf(lane).tracksTop) / TRACK_HEIGHT);
		const end = Math.min(first + height / TRACK_HEIGHT + 1, this.#layout.depthOf(lane));

		for (let depth = Math.max(first, 0); depth < end; depth++)
			this.#paintTrack(context, lane.tracks[depth], this.#trackTop(lane, depth), TRACK_HEIGHT - 1);
	}

	/**
	 * @param {CanvasRenderingContext2D} context
	 * @param {Track} track
	 * @param {number} y
	 * @param {number} height
	 */
	#paintTrack(context, track, y, height) {
		const { range, timeline } = this.#scene;
		const { starts, ends, functions } = track;
		const thinNs = (NARROWEST_BOX * range.span) / this.#surface.width;

		for (let call = firstWhere(ends, (end) => end >= range.from); starts[call] <= range.to; ) {
			if (ends[call] - starts[call] < thinNs) {
				call = this.#paintThinCalls(context, track, call, { y, height });
				continue;
			}

			const box = this.#callBox(starts[call], ends[call], y, height);

			context.fillStyle = this.#fills[functions[call]];
			context.fillRect(box.x, y, box.width, height);
			context.fillStyle = this.#colours.text;
			if (height > ACTIVITY_HEIGHT)
				drawLabel(context, timeline.functions[functions[call]].title, box);
			call++;
		}
	}

	/**
	 * Fill the pixel in which a thin call starts, for all the thin calls that start in it.
	 * @param {CanvasRenderingContext2D} context
	 * @param {Track} track
	 * @param {number} first
	 * @param {{ y: number, height: number }} band
	 * @returns {number} The call after them.
	 */
	#paintThinCalls(context, { starts, ends, functions, busyBefore }, first, { y, height }) {
		const { range } = this.#scene;
		const pixelNs = range.span / this.#surface.width;
		const x = Math.floor(this.#toX(starts[first]));
		const limit = range.from + (x + 1) * pixelNs;
		let next = Math.max(
			firstWhere(starts, (start) => start >= limit),
			first + 1,
		);

		if (next - 1 > first && ends[next - 1] - starts[next - 1] >= NARROWEST_BOX * pixelNs) next--;

		const width = Math.max(Math.floor(this.#toX(ends[next - 1])) - x, 1);
		const share = (busyBefore[next] - busyBefore[first]) / (width * pixelNs);

		context.globalAlpha = DENSITIES[Math.floor(share * DENSITIES.length)] ?? 1;
		context.fillStyle = this.#plainFills[functions[first]];
		context.fillRect(snap(x), y, snap(x + width) - snap(x), height);
		context.globalAlpha = 1;
		return next;
	}

	/**
	 * @param {CanvasRenderingContext2D} context
	 * @param {Lane} lane
	 */
	#paintMilestones(context, lane) {
		const { top, bottom } = this.#layout.placeOf(lane);

		context.fillStyle = this.#colours.pole;
		for (const { process, time_ns: ns } of this.#scene.timeline.milestones)
			if (process === lane.process)
				context.fillRect(Math.round(this.#toX(ns)), top, snap(1), bottom - top);
	}

	/**
	 * @param {CanvasRenderingContext2D} context
	 * @param {Lane} lane
	 * @param {LogLine} [selected]
	 */
	#paintLines(context, lane, selected) {
		const { from, to } = this.#scene.range;
		const lines = linesWithin(lane.lines, from, to);
		const y = this.#layout.placeOf(lane).linesTop + LINES_HEIGHT / 2;

		LEVELS.forEach((level, index) => {
			let lastX = -Infinity;

			context.fillStyle = this.#levelColours[index];
			for (const line of lines) {
				const x = this.#toX(line.time_ns);

				if (line.level !== level || x - lastX < NARROWEST_BOX) continue;
				fillDiamond(context, x, y, MARKER_RADIUS);
				lastX = x;
			}
		});
		if (!selected || !lines.includes(selected)) return;
		context.fillStyle = this.#colours.text;
		fillDiamond(context, this.#toX(selected.time_ns), y, MARKER_RADIUS + 3);
		context.fillStyle = this.#levelColours[LEVELS.indexOf(selected.level)];
		fillDiamond(context, this.#toX(selected.time_ns), y, MARKER_RADIUS);
	}

	/**
	 * A collapsed lane shows when it was busy.
	 * @param {CanvasRenderingContext2D} context
	 * @param {Lane} lane
	 */
	#paintHeading(context, lane) {
		const { top, width } = this.#surface;
		const y = snap(this.#layout.headingTop(lane, top));
		const isCollapsed = this.#layout.isCollapsed(lane);
		const box = { x: INSET + 10, y, width: width - 2 * INSET, height: HEADING_HEIGHT };
		const { font } = context;

		context.fillStyle = this.#colours.panel;
		context.fillRect(0, y, width, HEADING_HEIGHT);
		context.fillStyle = this.#colours.rule;
		if (y > top + 1) context.fillRect(0, y, width, snap(1));
		if (isCollapsed && lane.tracks.length)
			this.#paintTrack(
				context,
				lane.tracks[0],
				y + HEADING_HEIGHT - ACTIVITY_HEIGHT,
				ACTIVITY_HEIGHT,
			);
		context.strokeStyle = this.#colours.muted;
		if (lane.tracks.length) strokeChevron(context, INSET + 3, y + HEADING_HEIGHT / 2, isCollapsed);
		context.font = `600 ${font}`;
		context.fillStyle = this.#colours.text;
		drawLabel(context, lane.title, box);

		const taken = context.measureText(lane.title).width + 10;

		context.font = font;
		context.fillStyle = this.#colours.muted;
		drawLabel(context, lane.detail, { ...box, x: box.x + taken, width: box.width - taken });
	}
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
function fillDiamond(context, x, y, radius) {
	context.beginPath();
	context.moveTo(x, y - radius);
	context.lineTo(x + radius, y);
	context.lineTo(x, y + radius);
	context.lineTo(x - radius, y);
	context.fill();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} x
 * @param {number} y
 * @param {boolean} pointsRight Or else down.
 */
function strokeChevron(context, x, y, pointsRight) {
	context.lineWidth = 1.4;
	context.beginPath();
	for (const [along, across] of [
		[-2, -4],
		[2, 0],
		[-2, 4],
	])
		if (pointsRight) context.lineTo(x + along, y + across);
		else context.lineTo(x + across, y + along);
	context.stroke();
}
