// How long a timer's calls took, on a scale of powers of ten.
import { element } from "#viewer/shell/dom.js";
import { count, counted, duration } from "#viewer/shell/format.js";
import { chart } from "#viewer/views/counters/graph.js";

/** @import { Bucket } from "#viewer/views/counters/sample.js" */

const MAX_INTERVALS = 4;

/** @param {number} ns */
function decade(ns) {
	return Math.log10(Math.max(ns, 1));
}

/** @param {Bucket[]} buckets At least one. */
export function histogram(buckets) {
	const first = Math.floor(decade(buckets[0].lower_ns));
	const needed = Math.max(Math.ceil(decade(buckets[buckets.length - 1].upper_ns)) - first, 1);
	const step = Math.ceil(needed / MAX_INTERVALS);
	const intervals = Math.ceil(needed / step);
	const x = (/** @type {number} */ ns) => (100 * (decade(ns) - first)) / (step * intervals);
	const top = 2 * Math.ceil(Math.max(...buckets.map((bucket) => bucket.count)) / 2);
	const bars = buckets.map(({ lower_ns, upper_ns, count: calls }) =>
		element("i", {
			title: `${duration(lower_ns)} to ${duration(upper_ns)}: ${counted(calls, "call")}`,
			style: `left: ${x(lower_ns)}%; width: ${x(upper_ns) - x(lower_ns)}%;
				height: ${(100 * calls) / top}%`,
		}),
	);

	return chart(
		"Calls by duration",
		[top, top / 2, 0].map(count),
		Array.from({ length: intervals + 1 }, (_, i) =>
			duration(10 ** (first + i * step)).replace(/\.0+/, ""),
		),
		...bars,
	);
}
