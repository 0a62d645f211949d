// What the timeline says of the things on it.
import { count, duration } from "#viewer/shell/format.js";
import { icon, kindIcon } from "#viewer/shell/icons.js";
import { busyUntil } from "#viewer/views/timeline/model.js";
import { instant } from "#viewer/views/timeline/scale.js";

/** @import { LogLine, Milestone, Summary, Timeline } from "#viewer/sources/source.js" */
/** @import { Spot } from "#viewer/views/timeline/lane_layout.js" */
/** @import { Description } from "#viewer/widgets/tooltip.js" */

const MARK_PRECISION_NS = 1000;

/** @param {{ time_ns: number }} mark */
export function timeOf({ time_ns: ns }) {
	return instant(ns, MARK_PRECISION_NS);
}

/**
 * @param {Milestone} milestone
 * @param {Summary} summary
 * @returns {Description}
 */
export function describeMilestone(milestone, { processes }) {
	return {
		title: milestone.name,
		icon: icon("milestone"),
		facts: [
			["Time", timeOf(milestone)],
			["Process", `${processes[milestone.process].program} ${milestone.pid}`],
		],
	};
}

/**
 * @param {LogLine} line
 * @returns {Description}
 */
export function describeLine(line) {
	return {
		title: line.text,
		facts: [
			["Time", timeOf(line)],
			["Level", line.level],
			["Tags", line.tags],
		],
	};
}

/**
 * @param {Spot} spot
 * @param {Timeline} timeline
 * @param {boolean} isCollapsed
 * @returns {Description}
 */
export function describeSpot({ lane, depth, call }, { functions }, isCollapsed) {
	if (depth < 0)
		return {
			title: `${lane.title}, ${isCollapsed ? "collapsed" : "expanded"}`,
			facts: [
				["Process", lane.detail],
				["Calls shown", count(lane.callCount)],
				["Log lines", count(lane.lines.length)],
			],
		};

	const [track, below] = [lane.tracks[depth], lane.tracks.at(depth + 1)];
	const [start, end] = [track.starts[call], track.ends[call]];
	const subject = functions[track.functions[call]];
	/** @type {Description["facts"]} */
	const facts = [
		["Duration", duration(end - start)],
		["Start", instant(start, Math.min((end - start) / 10, MARK_PRECISION_NS))],
	];
	const inCallees = below ? busyUntil(below, end) - busyUntil(below, start) : 0;

	if (inCallees) facts.push(["In callees shown", duration(inCallees)]);
	if (subject.marks.length) facts.push(["Marks", subject.marks.join(", ")]);
	return { title: subject.title, icon: kindIcon(subject), facts };
}
