// The timeline's document, arranged for drawing: lanes of tracks of calls.

/** @import { LogLine, Summary, Timeline, TimelineThread } from "#viewer/sources/source.js" */

/**
 * The calls at one depth of one thread. They do not overlap, so both starts and ends rise.
 * @typedef {object} Track
 * @property {number[]} starts
 * @property {number[]} ends
 * @property {number[]} functions
 * @property {number[]} busyBefore The sum of the durations before each call, and then of all.
 */

/**
 * @typedef {object} Lane
 * @property {string} key Names it in the URL.
 * @property {number} process
 * @property {string} title
 * @property {string} detail
 * @property {number} callCount
 * @property {Track[]} tracks By depth.
 * @property {LogLine[]} lines
 */

/** @typedef {{ process: number, pid: number, tid: number, name?: string }} ThreadId */

/**
 * The first index for which a test holds, if it holds for all after that too; or the length.
 * @template Item
 * @param {readonly Item[]} items
 * @param {(item: Item) => boolean} test
 */
export function firstWhere(items, test) {
	let [low, high] = [0, items.length];

	while (low < high) {
		const middle = (low + high) >>> 1;

		if (test(items[middle])) high = middle;
		else low = middle + 1;
	}
	return low;
}

/**
 * How long a track was in a call, up to a time.
 * @param {Track} track
 * @param {number} ns
 */
export function busyUntil({ starts, ends, busyBefore }, ns) {
	const index = firstWhere(ends, (end) => end > ns);

	return busyBefore[index] + Math.max(ns - (starts[index] ?? ns), 0);
}

/**
 * The call that holds a time, or else is closest to it.
 * @param {Track} track
 * @param {number} ns
 */
export function nearestCall({ starts, ends }, ns) {
	const next = firstWhere(starts, (start) => start > ns);

	if (next === starts.length) return next - 1;
	return next > 0 && ns - ends[next - 1] <= starts[next] - ns ? next - 1 : next;
}

/**
 * @param {LogLine[]} lines
 * @param {number} from
 * @param {number} to
 */
export function linesWithin(lines, from, to) {
	return lines.slice(
		firstWhere(lines, (line) => line.time_ns >= from),
		firstWhere(lines, (line) => line.time_ns > to),
	);
}

/** @param {TimelineThread} thread */
function tracksOf(thread) {
	/** @type {Track[]} */
	const tracks = [];
	let start = 0;

	thread.depth.forEach((depth, call) => {
		const track = (tracks[depth] ??= { starts: [], ends: [], functions: [], busyBefore: [0] });

		start += thread.start_step_ns[call];
		track.busyBefore.push(track.busyBefore[track.starts.length] + thread.duration_ns[call]);
		track.starts.push(start);
		track.ends.push(start + thread.duration_ns[call]);
		track.functions.push(thread.function[call]);
	});
	return tracks;
}

/** @param {ThreadId} thread */
function threadTitle({ pid, tid, name }) {
	if (tid === pid) return "Main thread";
	return tid ? name || `Thread ${tid}` : "Other threads";
}

/** @param {ThreadId} thread */
function keyOf({ process, tid }) {
	return `${process}.${tid}`;
}

/**
 * @param {ThreadId} thread
 * @param {Summary} summary
 * @returns {Lane}
 */
function emptyLane(thread, { processes }) {
	const { process, pid, tid } = thread;
	const title = threadTitle(thread);
	const id = title === thread.name ? `, thread ${tid}` : "";
	const detail = `${processes[process].program} ${pid}${id}`;

	return { key: keyOf(thread), process, title, detail, callCount: 0, tracks: [], lines: [] };
}

/**
 * A thread that only logged has a lane too.
 * @param {Timeline} timeline
 * @param {Summary} summary
 */
export function lanesOf({ threads, lines }, summary) {
	/** @type {Lane[][]} */
	const byProcess = summary.processes.map(() => []);
	/** @type {Map<string, Lane>} */
	const byKey = new Map();
	const add = (/** @type {ThreadId} */ thread) => {
		const lane = emptyLane(thread, summary);

		byProcess[thread.process].push(lane);
		byKey.set(lane.key, lane);
		return lane;
	};

	for (const thread of threads)
		Object.assign(add(thread), { tracks: tracksOf(thread), callCount: thread.depth.length });
	for (const line of lines) (byKey.get(keyOf(line)) ?? add(line)).lines.push(line);
	return byProcess.flat();
}
