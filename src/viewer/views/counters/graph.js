// A counter's history as a line: small in its row, or large and with axes.
import { element } from "#viewer/shell/dom.js";
import { roughly } from "#viewer/views/counters/sample.js";

/** @import { Point } from "#viewer/views/counters/history.js" */
/** @import { Entry } from "#viewer/views/counters/sample.js" */
/** @typedef {{ low: number, high: number, end_ns: number, seconds: number }} Scale */

const SVG = "http://www.w3.org/2000/svg";
const SPARKLINE_SECONDS = 30;
const SECONDS_IN_MINUTE = 60;
const INTERVALS = 4;

/**
 * It stretches to its box, so nothing has to be measured.
 * @param {Point[]} points
 * @param {Scale} scale
 */
function line(points, { low, high, end_ns, seconds }) {
	const svg = document.createElementNS(SVG, "svg");
	const y = (/** @type {number} */ value) => ((100 * (high - value)) / (high - low)).toFixed(2);
	const xs = points.map(({ time_ns }) => (100 - (end_ns - time_ns) / 1e7 / seconds).toFixed(2));
	const trace = `M${points.map(({ value }, i) => `${xs[i]} ${y(value)}`).join("L")}h0`;

	svg.setAttribute("viewBox", "0 0 100 100");
	svg.setAttribute("preserveAspectRatio", "none");
	svg.ariaHidden = "true";
	for (const [name, path] of Object.entries({ area: `${trace}V${y(0)}H${xs[0]}z`, trace })) {
		const node = svg.appendChild(document.createElementNS(SVG, "path"));

		node.setAttribute("class", name);
		node.setAttribute("d", path);
	}
	return svg;
}

/**
 * From zero, so that a small change looks small.
 * @param {Point[]} points
 */
function extentOf(points) {
	const values = points.map(({ value }) => value);
	const low = Math.min(0, ...values);

	return { low, high: Math.max(low ? 0 : Number.MIN_VALUE, ...values) };
}

/** @param {Point[]} all */
export function sparkline(all) {
	const end_ns = all.at(-1)?.time_ns ?? 0;
	const points = all.filter(({ time_ns }) => end_ns - time_ns <= SPARKLINE_SECONDS * 1e9);
	const scale = { ...extentOf(points), end_ns, seconds: SPARKLINE_SECONDS };
	const isFlat = points.every(({ value }) => value === points[0].value);

	return (
		points.length > 1 &&
		element("span", { class: isFlat ? "sparkline flat" : "sparkline" }, line(points, scale))
	);
}

/**
 * Round values that span the points, the highest first.
 * @param {Point[]} points
 * @param {Entry} entry
 */
function ticksOf(points, { unit }) {
	const { low, high } = extentOf(points);
	const least = Math.max((high - low) / INTERVALS, 1);
	const power = 10 ** Math.floor(Math.log10(least));
	const decimal = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
	const step = unit === "bytes" ? 2 ** Math.ceil(Math.log2(least)) : decimal;
	const top = Math.ceil(high / step) || Number(!low);

	return Array.from({ length: top - Math.floor(low / step) + 1 }, (_, i) => (top - i) * step);
}

/** @param {number} seconds */
function ago(seconds) {
	if (!seconds) return "latest";
	return seconds % SECONDS_IN_MINUTE ? `−${seconds} s` : `−${seconds / SECONDS_IN_MINUTE} min`;
}

/**
 * A plot with its labels spread evenly along each axis.
 * @param {string} caption
 * @param {string[]} yLabels From the top.
 * @param {string[]} xLabels
 * @param {...Node} marks
 */
export function chart(caption, yLabels, xLabels, ...marks) {
	/** @type {(name: string, labels: string[]) => HTMLElement} */
	const axis = (name, labels) =>
		element("div", { class: name }, ...labels.map((text) => element("span", {}, text)));
	const style = `--intervals: ${yLabels.length - 1}`;

	return element(
		"figure",
		{ class: "chart" },
		element("figcaption", {}, caption),
		axis("y-axis", yLabels),
		element("div", { class: "plot", style }, ...marks),
		axis("x-axis", xLabels),
	);
}

/**
 * @param {Point[]} points At least one.
 * @param {Entry} entry
 */
export function graph(points, entry) {
	const end_ns = points[points.length - 1].time_ns;
	const minutes = Math.ceil((end_ns - points[0].time_ns) / 1e9 / SECONDS_IN_MINUTE);
	const seconds = Math.max(minutes, 1) * SECONDS_IN_MINUTE;
	const ticks = ticksOf(points, entry);
	const rate = entry.kind === "timer" ? "Calls per second" : "Per second";

	return chart(
		entry.kind === "gauge" ? "Value" : rate,
		ticks.map((tick) => roughly(entry, tick)),
		Array.from({ length: INTERVALS + 1 }, (_, i) => ago(seconds * (1 - i / INTERVALS))),
		line(points, { low: ticks[ticks.length - 1], high: ticks[0], end_ns, seconds }),
	);
}
