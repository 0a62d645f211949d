// A function's source, with a button at each of its calls.
import { element } from "#viewer/shell/dom.js";
import { count } from "#viewer/shell/format.js";
import { titleOf } from "#viewer/views/compiler/compilation.js";

/** @import { Call, SourceText } from "#viewer/views/compiler/decisions.js" */
/** @typedef {{ call: Call, offset: number }} Site */

/** Of a longer text, this many characters are shown. */
const MAX_LENGTH = 40_000;
const LINE_END = /\r\n|\r|\n/g;
const WORD = /^[\p{ID_Continue}$]*/u;

/**
 * The sign is drawn by the style sheet, so the text can be copied as it was.
 * @param {Call} call
 * @param {string} word
 * @param {boolean} isChosen
 * @param {(call: Call) => void} choose
 */
function siteButton(call, word, isChosen, choose) {
	const label = [`${titleOf(call)}: ${call.outcome}`, call.decision?.reason]
		.filter(Boolean)
		.join(", ");
	const button = element(
		"button",
		{
			id: `inlining-site-${call.decision?.order}`,
			class: `site ${call.outcome}`,
			title: label,
			"aria-label": label,
			"aria-current": isChosen && "true",
		},
		word,
	);

	button.addEventListener("click", () => choose(call));
	return button;
}

/**
 * @param {Call} caller
 * @returns {Site[]} In the order of the text.
 */
function sitesIn({ calls }) {
	return calls
		.map((call) => ({ call, offset: call.decision?.offset ?? -1 }))
		.filter(({ offset }) => offset >= 0)
		.sort((one, other) => one.offset - other.offset);
}

/**
 * @param {string} text
 * @param {Site[]} sites With offsets in this text.
 * @param {(call: Call, word: string) => Node} mark
 */
function linesOf(text, sites, mark) {
	const lines = [element("code")];
	let at = 0;

	/** @param {number} end */
	function copyTo(end) {
		for (const [index, part] of text.slice(at, end).split(LINE_END).entries()) {
			if (index) lines.push(element("code"));
			lines[lines.length - 1].append(part);
		}
		at = end;
	}

	for (const [index, { call, offset }] of sites.entries()) {
		const word = WORD.exec(text.slice(offset, sites.at(index + 1)?.offset))?.[0] ?? "";

		copyTo(offset);
		lines[lines.length - 1].append(mark(call, word));
		at += word.length;
	}
	copyTo(text.length);
	return lines;
}

/**
 * @param {string} text
 * @param {number} offset
 */
function lineEndsBefore(text, offset) {
	const upToAndAt = text.slice(0, offset + 1).match(LINE_END)?.length ?? 0;

	return upToAndAt - Number(/[\r\n]/.test(text.charAt(offset)));
}

/**
 * @param {SourceText} source
 * @param {Call} shown The function whose source it is.
 * @param {Call} chosen
 * @param {(call: Call) => void} choose
 */
export function listing({ text, line }, shown, chosen, choose) {
	const all = sitesIn(shown);
	const middle = (all.find(({ call }) => call === chosen) ?? all.at(0))?.offset ?? 0;
	const start = Math.max(0, Math.min(middle - MAX_LENGTH / 2, text.length - MAX_LENGTH));
	const part = text.slice(start, start + MAX_LENGTH);
	const sites = all
		.map(({ call, offset }) => ({ call, offset: offset - start }))
		.filter(({ offset }) => offset >= 0 && offset < MAX_LENGTH);
	const first = (line ?? 1) + lineEndsBefore(text, start);
	const lines = linesOf(part, sites, (call, word) =>
		siteButton(call, word, call === chosen, choose),
	);
	const node = element("div", { class: "listing", tabindex: 0 });

	if (part.length < text.length)
		node.append(
			element(
				"p",
				{ class: "muted" },
				`Only ${count(part.length)} of its ${count(text.length)} characters are shown. Select a call to see those around it.`,
			),
		);
	for (const [index, code] of lines.entries())
		node.append(element("div", { "data-line": first + index }, code));
	return node;
}
