// All that is known of the chosen counter, or else of its process.
import { element } from "#viewer/shell/dom.js";
import { count, duration } from "#viewer/shell/format.js";
import { graph } from "#viewer/views/counters/graph.js";
import { histogram } from "#viewer/views/counters/histogram.js";
import { averageOf, exactText, own, processName } from "#viewer/views/counters/sample.js";

/** @import { Child } from "#viewer/shell/dom.js" */
/** @import { History } from "#viewer/views/counters/history.js" */
/** @import { Sample, Timer } from "#viewer/views/counters/sample.js" */
/** @typedef {Record<string, string | 0 | undefined>} Facts Only those with a text are shown. */

/**
 * @param {string} title
 * @param {string | undefined} description
 * @param {Facts} facts
 */
function factSheet(title, description, facts) {
	const items = Object.entries(facts).map(
		([label, text]) =>
			!!text && element("div", {}, element("dt", {}, label), element("dd", {}, text)),
	);

	return element(
		"div",
		{ class: "facts" },
		element("h2", {}, title),
		description && element("p", { class: "muted" }, description),
		element("dl", {}, ...items),
	);
}

/**
 * @param {Timer} timer
 * @returns {Facts}
 */
function timerFacts(timer) {
	const time = (/** @type {number | undefined} */ ns) => (ns === undefined ? ns : duration(ns));

	return {
		Calls: count(timer.count),
		Total: time(timer.total_ns),
		Self: time(timer.self_ns),
		Average: time(averageOf(timer)),
		Median: time(timer.p50_ns),
		P90: time(timer.p90_ns),
		P99: time(timer.p99_ns),
		Longest: time(timer.max_ns),
		"Still open": timer.open && count(timer.open),
		Abandoned: timer.abandoned && count(timer.abandoned),
		Untimed: timer.untimed && count(timer.untimed),
	};
}

/**
 * @param {Sample} sample
 * @param {string} name
 * @param {History} history
 * @returns {Child[]}
 */
export function detailsOf(sample, name, history) {
	const entry = own(sample.counters, name);

	if (!entry)
		return [
			factSheet(processName(sample), sample.command, {
				State: sample.state,
				Uptime: duration(sample.uptime_ns),
			}),
			element("p", { class: "empty" }, "Select a counter to see more of it."),
		];

	const points = history.pointsOf(name);
	const buckets = own(sample.histograms, name) ?? [];
	const facts =
		entry.kind === "timer"
			? timerFacts(entry)
			: { Kind: entry.kind, Unit: entry.unit, Value: exactText(sample, name) };

	return [
		factSheet(name, entry.description, facts),
		points.length > 0 && graph(points, entry),
		buckets.length > 0 && histogram(buckets),
	];
}
