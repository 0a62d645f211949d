// Figures as people read them, to three digits.

const wholeNumber = new Intl.NumberFormat("en");
const threeDigits = new Intl.NumberFormat("en", {
	minimumSignificantDigits: 3,
	maximumSignificantDigits: 3,
	useGrouping: false,
});

/**
 * @param {number} value
 * @param {number} step
 * @param {string[]} units
 */
function scaled(value, step, units) {
	let unit = 0;

	for (; Math.abs(value) >= 999.5 && unit < units.length - 1; unit++) value /= step;

	const isWhole = unit === 0 || Math.abs(value) >= 999.5;

	return `${isWhole ? count(Math.round(value)) : threeDigits.format(value)}\u00a0${units[unit]}`;
}

/** @param {number} ns */
export function duration(ns) {
	return scaled(ns, 1000, ["ns", "µs", "ms", "s"]);
}

/** @param {number} size */
export function bytes(size) {
	return scaled(size, 1024, ["B", "KiB", "MiB", "GiB", "TiB", "PiB"]);
}

/** @param {number | bigint} value */
export function count(value) {
	return wholeNumber.format(value);
}

/**
 * @param {number} part
 * @param {number} whole
 */
export function percent(part, whole) {
	const share = whole ? (100 * part) / whole : 0;

	return share > 0 && share < 0.05 ? "<0.1%" : `${share.toFixed(1)}%`;
}

/**
 * @param {number} value
 * @param {string} one
 * @param {string} [several]
 */
export function counted(value, one, several = `${one}s`) {
	return `${count(value)} ${value === 1 ? one : several}`;
}

/** These notes begin with a program's name, which must keep its case. */
const NOTES_OF_A_PROCESS = ["exec", "killed", "loss", "running"];
/** Only after these words, since another number may be a PID or a part of a name. */
const LARGE_COUNT = /(?<=(?:\b(?:of|out|longest|only)|:) )[1-9]\d{3,}(?=[ ,;]|$)/g;

/**
 * A note, which is worded for a terminal, with its figures as the page writes them.
 * @param {{ id: string, text: string }} note
 */
export function sentence({ id, text }) {
	const needsLead = NOTES_OF_A_PROCESS.includes(id) && !text.startsWith("process ");
	const words = (needsLead ? `process ${text}` : text)
		.replace(LARGE_COUNT, (digits) => count(BigInt(digits)))
		.replace(/(?<=\d) us\b/g, "\u00a0µs");

	return `${words.charAt(0).toUpperCase()}${words.slice(1)}.`;
}
