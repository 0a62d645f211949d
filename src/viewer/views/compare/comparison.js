// The comparison of tagperf-api(7), and its figures in words.
import { element } from "#viewer/shell/dom.js";
import { bytes, count, duration, percent } from "#viewer/shell/format.js";

/**
 * @typedef {object} Difference
 * @property {string} verdict
 * @property {"stage" | "milestone" | "loader" | "scope" | "phase" | "function" | "counter"} kind
 * @property {string} name
 * @property {string} figure
 * @property {string} unit
 * @property {number} old
 * @property {number} old_noise
 * @property {number} new
 * @property {number} new_noise
 * @property {number} change
 * @property {number | null} relative_change
 */

/**
 * @typedef {object} Comparison
 * @property {"slower" | "faster" | "unchanged" | "untested"} verdict
 * @property {number} old_runs
 * @property {number} new_runs
 * @property {number} min_runs
 * @property {number} tested
 * @property {number} pairs
 * @property {number | null} drift
 * @property {number | null} resolution
 * @property {number} min_time_ns
 * @property {{ side: string, text: string }[]} doubts
 * @property {Difference[]} differences
 */

/**
 * @param {number} value
 * @param {string} unit
 */
export function amount(value, unit) {
	if (unit === "nanoseconds") return duration(value);
	if (unit === "bytes") return bytes(value);
	return Math.abs(value) > Number.MAX_SAFE_INTEGER ? `≈${value.toExponential(3)}` : count(value);
}

/** @param {number} value */
function signOf(value) {
	return value > 0 ? "+" : value < 0 ? "−" : "";
}

/**
 * @param {number} change
 * @param {string} unit
 */
export function signedAmount(change, unit) {
	return signOf(change) + amount(Math.abs(change), unit);
}

/** @param {number} share */
export function signedShare(share) {
	const size = percent(Math.abs(share), 1);

	return size.startsWith("<") ? size : signOf(share) + size;
}

/**
 * @param {string} tone A class: "grew", "shrank" or "muted".
 * @param {string} text
 */
export function toned(tone, text) {
	return element("span", { class: tone }, text);
}
