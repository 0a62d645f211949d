// One process of the document "counters", and its figures in words.
import { bytes, count, counted, duration } from "#viewer/shell/format.js";

/** @typedef {{ unit?: string, description?: string }} Described */
/** @typedef {Described & { kind: "counter" | "gauge", value: number }} Amount */
/** @typedef {Described & { kind: "string", value: string, truncated: boolean }} Words */

/**
 * @typedef {Described & { kind: "timer", count: number, total_ns: number, self_ns: number,
 *   max_ns: number, open: number, abandoned: number, untimed: number, p50_ns?: number,
 *   p90_ns?: number, p99_ns?: number }} Timer
 */

/** @typedef {Amount | Words | Timer} Entry */
/** @typedef {{ lower_ns: number, upper_ns: number, count: number }} Bucket */

/**
 * @typedef {object} Sample
 * @property {number} pid
 * @property {string} program
 * @property {string} command
 * @property {string} state
 * @property {number} start_unix_ns
 * @property {number} uptime_ns
 * @property {Record<string, Entry>} counters
 * @property {Record<string, string>} large_values Those that a number would round.
 * @property {Record<string, Bucket[]>} histograms
 * @property {Record<string, number>} missing
 * @property {Record<string, string>} explanations
 */

const threeDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/**
 * A counter may be called "constructor".
 * @template Value
 * @param {Record<string, Value>} byName
 * @param {string} name
 */
export function own(byName, name) {
	return Object.hasOwn(byName, name) ? byName[name] : undefined;
}

/**
 * The exact value, or a timer's calls. It is 0 for a name that is not yet in use.
 * @param {Sample} sample
 * @param {string} name
 */
export function amountOf(sample, name) {
	const entry = own(sample.counters, name);

	if (!entry || entry.kind === "string") return 0;
	if (entry.kind === "timer") return entry.count;
	return Number.isSafeInteger(entry.value) ? entry.value : BigInt(sample.large_values[name]);
}

/** @param {Timer} timer */
export function averageOf({ count: calls, untimed, total_ns }) {
	return calls > untimed ? total_ns / (calls - untimed) : undefined;
}

/**
 * To three digits.
 * @param {Entry} entry
 * @param {number} value
 */
export function roughly({ kind, unit }, value) {
	if (kind !== "timer" && Math.abs(value) >= 10) {
		if (unit === "bytes") return bytes(value);
		if (unit === "nanoseconds") return duration(value);
	}

	const digits = (Math.abs(value) < 1e6 ? threeDigits : compact).format(value);

	return kind === "timer" ? digits : digits + suffixOf(unit);
}

/** @param {string} [unit] */
function suffixOf(unit = "") {
	return own({ bytes: "\u00a0B", nanoseconds: "\u00a0ns", hertz: "\u00a0Hz" }, unit) ?? "";
}

/**
 * @param {Sample} sample
 * @param {string} name
 */
export function exactText(sample, name) {
	const entry = sample.counters[name];

	if (entry.kind === "string") return entry.value + (entry.truncated ? "…" : "");
	if (entry.kind === "timer") return counted(entry.count, "call");
	return count(amountOf(sample, name)) + suffixOf(entry.unit);
}

/**
 * @param {Sample} sample
 * @param {string} name
 */
export function valueText(sample, name) {
	const entry = sample.counters[name];
	const isScaled = entry.unit === "bytes" || entry.unit === "nanoseconds";

	return isScaled && (entry.kind === "counter" || entry.kind === "gauge")
		? roughly(entry, entry.value)
		: exactText(sample, name);
}

/** @param {Sample} sample */
export function processName({ program, pid }) {
	return `${program || "process"} ${pid}`;
}
