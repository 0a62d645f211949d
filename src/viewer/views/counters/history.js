// What the counters of one live process did lately, in bounded memory.
import { amountOf } from "#viewer/views/counters/sample.js";

/** @import { Sample } from "#viewer/views/counters/sample.js" */
/** @typedef {{ time_ns: number, value: number }} Point */

const MAX_SAMPLES = 300;
/** 32 MB, which is 40 samples of 100,000 counters. */
const MAX_VALUES = 4_000_000;

/**
 * A gauge's value, or else the rate since the sample before. NaN if there is none: a total that
 * fell has been reset.
 * @param {string} name
 * @param {Sample} now
 * @param {Sample | null} before
 */
function measure(name, now, before) {
	const { kind } = now.counters[name];

	if (kind === "gauge") return Number(amountOf(now, name));
	if (kind === "string" || !before) return NaN;

	const [later, earlier] = [amountOf(now, name), amountOf(before, name)];
	const change =
		typeof later === "number" && typeof earlier === "number"
			? later - earlier
			: Number(BigInt(later) - BigInt(earlier));

	return change < 0 ? NaN : (change * 1e9) / (now.uptime_ns - before.uptime_ns);
}

export class History {
	/** @type {Map<string, number>} */
	#slots = new Map();
	/** @type {{ time_ns: number, values: Float64Array }[]} */
	#columns = [];
	/** @type {Sample | null} */
	#latest = null;

	/**
	 * One of another process starts the history anew.
	 * @param {Sample} sample
	 * @param {string[]} names All that it has.
	 */
	add(sample, names) {
		if (this.#latest?.pid !== sample.pid || this.#latest.start_unix_ns !== sample.start_unix_ns)
			this.#clear();
		if (this.#latest && sample.uptime_ns <= this.#latest.uptime_ns) return;

		const slots = names.map((name) => this.#slotOf(name));
		const values = new Float64Array(this.#slots.size).fill(NaN);

		names.forEach((name, i) => (values[slots[i]] = measure(name, sample, this.#latest)));
		this.#columns.push({ time_ns: sample.uptime_ns, values });
		this.#columns = this.#columns.slice(-Math.min(MAX_SAMPLES, MAX_VALUES / values.length));
		this.#latest = sample;
	}

	/**
	 * @param {string} name
	 * @returns {Point[]} The oldest first.
	 */
	pointsOf(name) {
		const slot = this.#slots.get(name) ?? -1;

		return this.#columns
			.map(({ time_ns, values }) => ({ time_ns, value: values[slot] ?? NaN }))
			.filter(({ value }) => !Number.isNaN(value));
	}

	/**
	 * @param {string} name
	 * @returns {number} NaN if the latest sample gave none.
	 */
	latestOf(name) {
		return this.#columns.at(-1)?.values[this.#slots.get(name) ?? -1] ?? NaN;
	}

	#clear() {
		this.#slots.clear();
		this.#columns = [];
		this.#latest = null;
	}

	/** @param {string} name */
	#slotOf(name) {
		const slot = this.#slots.get(name) ?? this.#slots.size;

		if (slot === this.#slots.size) this.#slots.set(name, slot);
		return slot;
	}
}
