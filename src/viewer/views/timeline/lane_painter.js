// Drawing lanes: their headings, calls, milestones and log lines.
import { colour } from "#viewer/shell/theme.js";
import {
	HEADING_HEIGHT,
	LINES_HEIGHT,
	timesOf,
	TRACK_HEIGHT,
} from "#viewer/views/timeline/lane_layout.js";
import { linesWithin } from "#viewer/views/timeline/model.js";
import { ticks } from "#viewer/views/timeline/scale.js";
import { TrackPainter } from "#viewer/views/timeline/track_painter.js";
import { drawLabel, drawOutline, snap } from "#viewer/widgets/surface.js";

/** @import { LogLine } from "#viewer/sources/source.js" */
/** @import { LaneLayout, Spot } from "#viewer/views/timeline/lane_layout.js" */
/** @import { Lane } from "#viewer/views/timeline/model.js" */
/** @import { Scene } from "#viewer/views/timeline/timeline.js" */
/** @import { Box, Surface } from "#viewer/widgets/surface.js" */

/** The gravest is drawn last, and so on top. */
const LEVELS = ["unknown", "trace", "debug", "info", "warning", "error"];
export const MARKER_RADIUS = 5;

const MARKER_SPACING = 2;
const ACTIVITY_HEIGHT = 3;
const INSET = 16;

export class LanePainter {
	#scene;
	#layout;
	#surface;
	#calls;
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
		this.#scene = scene;
		this.#layout = layout;
		this.#surface = surface;
		this.#calls = new TrackPainter(scene, surface);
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
			this.#addTracks(lane);
			this.#calls.flush(context);
			this.#paintMilestones(context, lane);
		}
		if (line) rule(snap(this.#calls.toX(line.time_ns)), "accent");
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
		return this.#calls.boxOf(...times, this.#trackTop(spot.lane, spot.depth), TRACK_HEIGHT - 1);
	}

	/**
	 * @param {Lane} lane
	 * @param {number} depth
	 */
	#trackTop(lane, depth) {
		return snap(this.#layout.placeOf(lane).tracksTop + 1 + depth * TRACK_HEIGHT);
	}

	/** @param {Lane} lane */
	#addTracks(lane) {
		const { top, height } = this.#surface;
		const first = Math.floor((top - this.#layout.placeOf(lane).tracksTop) / TRACK_HEIGHT);
		const end = Math.min(first + height / TRACK_HEIGHT + 1, this.#layout.depthOf(lane));

		for (let depth = Math.max(first, 0); depth < end; depth++)
			this.#calls.add(lane.tracks[depth], this.#trackTop(lane, depth), TRACK_HEIGHT - 1);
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
				context.fillRect(Math.round(this.#calls.toX(ns)), top, snap(1), bottom - top);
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
				const x = this.#calls.toX(line.time_ns);

				if (line.level !== level || x - lastX < MARKER_SPACING) continue;
				fillDiamond(context, x, y, MARKER_RADIUS);
				lastX = x;
			}
		});
		if (!selected || !lines.includes(selected)) return;
		context.fillStyle = this.#colours.text;
		fillDiamond(context, this.#calls.toX(selected.time_ns), y, MARKER_RADIUS + 3);
		context.fillStyle = this.#levelColours[LEVELS.indexOf(selected.level)];
		fillDiamond(context, this.#calls.toX(selected.time_ns), y, MARKER_RADIUS);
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
			this.#calls.add(lane.tracks[0], y + HEADING_HEIGHT - ACTIVITY_HEIGHT, ACTIVITY_HEIGHT);
		this.#calls.flush(context);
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
