// Where each lane lies, and which call is next to which.
import * as state from "#viewer/shell/state.js";
import { firstWhere, nearestCall } from "#viewer/views/timeline/model.js";

/** @import { Lane } from "#viewer/views/timeline/model.js" */
/** @import { TimeRange } from "#viewer/views/timeline/range.js" */

/**
 * A call, or with a depth of -1 the lane's heading.
 * @typedef {{ lane: Lane, depth: number, call: number }} Spot
 */

/** @typedef {{ top: number, linesTop: number, tracksTop: number, bottom: number }} Place */

export const HEADING_HEIGHT = 26;
export const LINES_HEIGHT = 16;
export const TRACK_HEIGHT = 18;
const LANE_GAP = 8;
const KEY = "timeline-collapsed";
const ALL = "all";

/**
 * @param {Lane} lane
 * @returns {Spot}
 */
export function headingOf(lane) {
	return { lane, depth: -1, call: 0 };
}

/**
 * @param {Spot} spot
 * @returns {[start: number, end: number] | null}
 */
export function timesOf({ lane, depth, call }) {
	return depth < 0 ? null : [lane.tracks[depth].starts[call], lane.tracks[depth].ends[call]];
}

export class LaneLayout {
	height = 0;
	/** @type {Map<Lane, Place>} */
	#places = new Map();
	#collapsed;

	/** @param {Lane[]} lanes */
	constructor(lanes) {
		const noted = state.get(KEY);

		this.lanes = lanes;
		this.#collapsed = new Set(noted === ALL ? lanes.map(({ key }) => key) : noted?.split("_"));
		this.#place();
	}

	get isAllCollapsed() {
		return this.lanes.every((lane) => this.isCollapsed(lane));
	}

	/** @param {Lane} lane */
	isCollapsed(lane) {
		return this.#collapsed.has(lane.key);
	}

	/**
	 * @param {Lane[]} lanes
	 * @param {boolean} isCollapsed
	 */
	setCollapsed(lanes, isCollapsed) {
		for (const { key } of lanes)
			if (isCollapsed) this.#collapsed.add(key);
			else this.#collapsed.delete(key);
		state.set({ [KEY]: this.isAllCollapsed ? ALL : [...this.#collapsed].join("_") || null });
		this.#place();
	}

	/** @param {Lane} lane */
	placeOf(lane) {
		return /** @type {Place} */ (this.#places.get(lane));
	}

	/**
	 * @param {number} top
	 * @param {number} bottom
	 */
	lanesBetween(top, bottom) {
		return this.lanes.slice(
			firstWhere(this.lanes, (lane) => this.placeOf(lane).bottom > top),
			firstWhere(this.lanes, (lane) => this.placeOf(lane).top > bottom),
		);
	}

	/**
	 * A heading stays in sight while its lane is.
	 * @param {Lane} lane
	 * @param {number} scrollTop
	 */
	headingTop(lane, scrollTop) {
		const { top, bottom } = this.placeOf(lane);

		return Math.min(Math.max(top, scrollTop), bottom - HEADING_HEIGHT);
	}

	/** @param {Lane} lane */
	depthOf(lane) {
		return this.isCollapsed(lane) ? 0 : lane.tracks.length;
	}

	/**
	 * @param {Spot} spot
	 * @param {string} key
	 * @param {TimeRange} range
	 * @returns {Spot | undefined} Undefined if the key moves nothing.
	 */
	neighbour(spot, key, range) {
		const { lane, depth, call } = spot;
		const index = this.lanes.indexOf(lane);
		const [start, end] = timesOf(spot) ?? [range.from, range.to];
		const lastCall = depth < 0 ? 0 : lane.tracks[depth].starts.length - 1;

		switch (key) {
			case "ArrowLeft":
				return { lane, depth, call: Math.max(call - 1, 0) };
			case "ArrowRight":
				return { lane, depth, call: Math.min(call + 1, lastCall) };
			case "ArrowUp":
				if (depth <= 0) return headingOf(this.lanes[index + depth] ?? lane);
				return { lane, depth: depth - 1, call: nearestCall(lane.tracks[depth - 1], start) };
			case "ArrowDown":
				return (
					this.#longestCallee(spot, Math.max(start, range.from), Math.min(end, range.to)) ??
					(this.lanes[index + 1] ? headingOf(this.lanes[index + 1]) : spot)
				);
			case "PageUp":
				return headingOf(this.lanes[index - 1] ?? lane);
			case "PageDown":
				return headingOf(this.lanes[index + 1] ?? lane);
			default:
				return undefined;
		}
	}

	/**
	 * @param {Spot} spot
	 * @param {number} from
	 * @param {number} to
	 */
	#longestCallee({ lane, depth }, from, to) {
		if (depth + 1 >= this.depthOf(lane)) return undefined;

		const { starts, ends } = lane.tracks[depth + 1];
		let longest = -1;

		for (let call = firstWhere(ends, (end) => end > from); starts[call] < to; call++)
			if (longest < 0 || ends[call] - starts[call] > ends[longest] - starts[longest])
				longest = call;
		return longest < 0 ? undefined : { lane, depth: depth + 1, call: longest };
	}

	#place() {
		this.height = 0;
		for (const lane of this.lanes) {
			const linesTop = this.height + HEADING_HEIGHT;
			const tracksTop = linesTop + (lane.lines.length ? LINES_HEIGHT : 0);
			const depth = this.depthOf(lane);
			const bottom = tracksTop + (depth ? depth * TRACK_HEIGHT + LANE_GAP : 0);

			this.#places.set(lane, { top: this.height, linesTop, tracksTop, bottom });
			this.height = bottom;
		}
	}
}
