// What views put in the cells of a tree table.
import { element } from "#viewer/shell/dom.js";
import { percent } from "#viewer/shell/format.js";
import { lowerAscii } from "#viewer/widgets/names.js";

/**
 * A name that is cut short where it does not fit, with what a search matched marked.
 * @param {string} text
 * @param {string} [sought]
 */
export function nameCell(text, sought = "") {
	const name = element("span", { class: "name", title: text });
	const gaps = sought ? lowerAscii(text).split(lowerAscii(sought)) : [text];
	let at = 0;

	for (const [index, gap] of gaps.entries()) {
		if (index) name.append(element("mark", {}, text.slice(at, (at += sought.length))));
		name.append(text.slice(at, (at += gap.length)));
	}
	return name;
}

/**
 * A percentage and its bar, for a column of about 110 pixels.
 * @param {number} part
 * @param {number} whole
 */
export function shareCell(part, whole) {
	const share = whole ? Math.min(part / whole, 1) : 0;

	return [
		element("span", { class: "muted" }, percent(part, whole)),
		element("span", { class: "share", style: `--share: ${(100 * share).toFixed(1)}%` }),
	];
}
