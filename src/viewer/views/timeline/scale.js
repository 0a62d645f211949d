// Round times to mark an axis with, and times with as many digits as a zoom needs.

/** @import { TimeRange } from "#viewer/views/timeline/range.js" */

const UNITS = ["ns", "µs", "ms", "s"];
const TICK_SPACING = 100;

/**
 * @param {number} ns
 * @param {number} precisionNs The last digit is worth no more than this.
 * @param {number} [largestNs] Chooses the unit.
 */
export function instant(ns, precisionNs, largestNs = ns) {
	const unit = Math.min(Math.floor(Math.log10(Math.max(largestNs, 1)) / 3), UNITS.length - 1);
	const decimals = 3 * unit - Math.floor(Math.log10(Math.max(precisionNs, 1)));

	return `${(ns / 1000 ** unit).toFixed(Math.max(decimals, 0))}\u00a0${UNITS[unit]}`;
}

/**
 * @param {TimeRange} range
 * @param {number} width
 * @returns {{ x: number, label: string }[]}
 */
export function ticks(range, width) {
	const least = Math.max((range.span * TICK_SPACING) / width, 1);
	const power = 10 ** Math.floor(Math.log10(least));
	const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
	const first = Math.floor(range.from / step);

	return Array.from({ length: Math.ceil(range.span / step) + 1 }, (_, index) => {
		const ns = (first + index) * step;

		return { x: range.shareAt(ns) * width, label: ns ? instant(ns, step, range.to) : "0" };
	});
}
