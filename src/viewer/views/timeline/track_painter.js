// Drawing calls. The work grows with the pixels, and not with the calls.
import { colour } from "#viewer/shell/theme.js";
import { firstWhere } from "#viewer/views/timeline/model.js";
import { kindFills, kindShades } from "#viewer/widgets/legend.js";
import { drawLabel, NARROWEST_LABEL, snap } from "#viewer/widgets/surface.js";

/** @import { Track } from "#viewer/views/timeline/model.js" */
/** @import { Scene } from "#viewer/views/timeline/timeline.js" */
/** @import { Box, Surface } from "#viewer/widgets/surface.js" */

const NARROWEST_BOX = 2;
const LOWEST_LABEL = 12;
/** How strongly a pixel is filled, by the share of it that thin calls take. */
const DENSITIES = [60, 75, 90, 100];
/** An outline that is cut off this far out is not seen. */
const OVERHANG = 3;

export class TrackPainter {
	#scene;
	#surface;
	#fills;
	#densityFills;
	#textColour = colour("text");
	/**
	 * By colour, since a change of colour costs more than a box.
	 * @type {Map<string, Box[]>}
	 */
	#boxes = new Map();
	/** @type {[string, Box][]} */
	#labels = [];

	/**
	 * @param {Scene} scene
	 * @param {Surface} surface
	 */
	constructor(scene, surface) {
		this.#scene = scene;
		this.#surface = surface;
		this.#fills = scene.timeline.functions.map(kindFills());
		this.#densityFills = scene.timeline.functions.map(kindShades(DENSITIES));
	}

	/** @param {number} ns */
	toX(ns) {
		return this.#scene.range.shareAt(ns) * this.#surface.width;
	}

	/**
	 * Cut off just outside the canvas, which keeps a label in sight.
	 * @param {number} start
	 * @param {number} end
	 * @param {number} y
	 * @param {number} height
	 * @returns {Box}
	 */
	boxOf(start, end, y, height) {
		const right = snap(Math.min(this.toX(end), this.#surface.width + OVERHANG));
		const x = Math.min(snap(Math.max(this.toX(start), -OVERHANG)), right);
		const gap = right - x > NARROWEST_BOX + 1 ? snap(1) : 0;

		return { x, y, width: right - x - gap, height };
	}

	/**
	 * @param {Track} track
	 * @param {number} y
	 * @param {number} height
	 */
	add(track, y, height) {
		const { range, timeline } = this.#scene;
		const { starts, ends, functions } = track;
		const thinNs = (NARROWEST_BOX * range.span) / this.#surface.width;

		for (let call = firstWhere(ends, (end) => end >= range.from); starts[call] <= range.to; ) {
			if (ends[call] - starts[call] < thinNs) {
				call = this.#addThinCalls(track, call, y, height);
				continue;
			}

			const box = this.boxOf(starts[call], ends[call], y, height);

			this.#addBox(this.#fills[functions[call]], box);
			if (height >= LOWEST_LABEL && box.width >= NARROWEST_LABEL)
				this.#labels.push([timeline.functions[functions[call]].title, box]);
			call++;
		}
	}

	/**
	 * Draw what was added since the last time.
	 * @param {CanvasRenderingContext2D} context
	 */
	flush(context) {
		for (const [fill, boxes] of this.#boxes) {
			context.fillStyle = fill;
			for (const { x, y, width, height } of boxes) context.fillRect(x, y, width, height);
		}
		context.fillStyle = this.#textColour;
		for (const [text, box] of this.#labels) drawLabel(context, text, box);
		this.#boxes.clear();
		this.#labels = [];
	}

	/**
	 * @param {string} fill
	 * @param {Box} box
	 */
	#addBox(fill, box) {
		const boxes = this.#boxes.get(fill);

		if (boxes) boxes.push(box);
		else this.#boxes.set(fill, [box]);
	}

	/**
	 * Fill the pixel in which a thin call starts, for all the thin calls that start in it.
	 * @param {Track} track
	 * @param {number} first
	 * @param {number} y
	 * @param {number} height
	 * @returns {number} The call after them.
	 */
	#addThinCalls({ starts, ends, functions, busyBefore }, first, y, height) {
		const { range } = this.#scene;
		const pixelNs = range.span / this.#surface.width;
		const left = Math.floor(this.toX(starts[first]));
		const limit = range.from + (left + 1) * pixelNs;
		const after = firstWhere(starts, (start) => start >= limit);
		const endsWide = ends[after - 1] - starts[after - 1] >= NARROWEST_BOX * pixelNs;
		const next = Math.max(endsWide ? after - 1 : after, first + 1);
		const right = Math.max(Math.floor(this.toX(ends[next - 1])), left + 1);
		const share = (busyBefore[next] - busyBefore[first]) / ((right - left) * pixelNs);
		const density = Math.min(Math.floor(share * DENSITIES.length), DENSITIES.length - 1);
		const box = { x: snap(left), y, width: snap(right) - snap(left), height };

		this.#addBox(this.#densityFills[functions[first]][density], box);
		return next;
	}
}
