// The stretch of time on show, which all parts of the timeline share and the URL keeps.
import * as state from "#viewer/shell/state.js";

const KEY = "timeline-range";
const SHORTEST_NS = 100;

export class TimeRange {
	from = 0;
	to = 0;
	/** @type {(() => void)[]} */
	#listeners = [];

	/** @param {number} wholeNs */
	constructor(wholeNs) {
		const noted = /^(\d{1,18})-(\d{1,18})$/.exec(state.get(KEY) ?? "");

		this.wholeNs = Math.max(wholeNs, SHORTEST_NS);
		if (noted) this.#confine(Number(noted[1]), Number(noted[2]));
		else this.to = this.wholeNs;
	}

	get span() {
		return this.to - this.from;
	}

	get isWhole() {
		return this.span >= this.wholeNs;
	}

	/** @param {() => void} listener */
	watch(listener) {
		this.#listeners.push(listener);
	}

	/**
	 * @param {number} from
	 * @param {number} to
	 */
	show(from, to) {
		this.#confine(from, to);
		state.set({ [KEY]: this.isWhole ? null : `${Math.round(this.from)}-${Math.round(this.to)}` });
		for (const listener of this.#listeners) listener();
	}

	reset() {
		this.show(0, this.wholeNs);
	}

	/**
	 * @param {number} factor Below 1 to zoom in.
	 * @param {number} [fixed] The share of the width that stays where it is.
	 */
	zoom(factor, fixed = 0.5) {
		const span = Math.max(this.span * factor, SHORTEST_NS);
		const from = this.timeAt(fixed) - fixed * span;

		this.show(from, from + span);
	}

	/** @param {number} share Of the width. */
	pan(share) {
		this.show(this.timeAt(share), this.timeAt(1 + share));
	}

	/**
	 * Pan if none of a stretch is on show.
	 * @param {number} start
	 * @param {number} end
	 */
	reveal(start, end) {
		if (start >= this.to) this.pan(this.shareAt(start) - 0.5);
		else if (end <= this.from) this.pan(this.shareAt(end) - 0.5);
	}

	/** @param {number} share */
	timeAt(share) {
		return this.from + share * this.span;
	}

	/** @param {number} ns */
	shareAt(ns) {
		return (ns - this.from) / this.span;
	}

	/**
	 * @param {number} from
	 * @param {number} to
	 */
	#confine(from, to) {
		const span = Math.min(Math.max(to - from, SHORTEST_NS), this.wholeNs);

		this.from = Math.max(Math.min((from + to - span) / 2, this.wholeNs - span), 0);
		this.to = this.from + span;
	}
}
