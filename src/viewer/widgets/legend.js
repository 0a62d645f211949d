// The colours of calls in a chart, and what they stand for.
import { element } from "#viewer/shell/dom.js";
import { colour } from "#viewer/shell/theme.js";

/** @import { Kind } from "#viewer/sources/source.js" */
/** @typedef {{ title: string, kind: Kind, marks: string[] }} Subject */

const KINDS = {
	function: "Function",
	inlined: "Inlined",
	scope: "Scope",
	phase: "Phase",
	loader: "Loader",
	group: "Group",
};
const STRENGTHS = [100, 90, 80, 70];

/** @param {Subject} subject */
function kindOf({ kind, marks }) {
	return marks.includes("inlined") ? "inlined" : kind;
}

/** @param {string} text */
function hash(text) {
	let sum = 0;

	for (let i = 0; i < text.length; i++) sum = (sum * 31 + text.charCodeAt(i)) % 65521;
	return sum;
}

/**
 * @param {number[]} strengths
 * @returns {(subject: Subject) => string[]} The hue of its kind, in each strength.
 */
export function kindShades(strengths) {
	const shades = Object.fromEntries(
		Object.keys(KINDS).map((kind) => [kind, strengths.map((one) => colour(`fill-${kind}`, one))]),
	);

	return (subject) => shades[kindOf(subject)];
}

/**
 * A hue for each kind, in a shade for each title, so that neighbours differ.
 * @returns {(subject: Subject) => string}
 */
export function kindFills() {
	const shadesOf = kindShades(STRENGTHS);

	return (subject) => shadesOf(subject)[hash(subject.title) % STRENGTHS.length];
}

/** @param {[label: string, colour: string][]} entries With the colours as CSS takes them. */
export function legend(entries) {
	const items = entries.map(([label, fill]) =>
		element("li", {}, element("i", { style: `background: ${fill}` }), label),
	);

	return element("ul", { class: "chart-legend", "aria-label": "Colours" }, ...items);
}

/** @param {Subject[]} subjects */
export function kindLegend(subjects) {
	/** @type {Set<string>} */
	const present = new Set(subjects.map(kindOf));
	const kinds = Object.entries(KINDS).filter(([kind]) => present.has(kind));

	return legend(kinds.map(([kind, label]) => [label, `var(--fill-${kind})`]));
}
