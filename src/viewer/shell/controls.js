// Controls that several views share.
import { element } from "#viewer/shell/dom.js";
import { counted, sentence } from "#viewer/shell/format.js";
import { icon } from "#viewer/shell/icons.js";
import * as state from "#viewer/shell/state.js";

/** @import { Note, Shape } from "#viewer/sources/source.js" */

const TYPING_PAUSE_MS = 150;

/**
 * Radio buttons for one key of the state. A choice draws the view anew.
 * @param {string} key
 * @param {string} label
 * @param {Record<string, string>} choices Labels by value; the first is the default.
 */
export function switcher(key, label, choices) {
	const chosen = state.choice(key, Object.keys(choices));
	const buttons = Object.entries(choices).map(([value, text]) => {
		const input = element("input", {
			type: "radio",
			id: `${key}-${value}`,
			name: key,
			checked: value === chosen,
		});

		input.addEventListener("change", () => state.go({ [key]: value }));
		return element("label", {}, input, text);
	});

	return element("div", { class: "switcher", role: "radiogroup", "aria-label": label }, ...buttons);
}

/** @returns {Shape} */
export function chosenShape() {
	return {
		direction: state.choice("direction", ["top-down", "bottom-up"]),
		by: state.choice("by", ["function", "code"]),
		root: state.choice("root", ["none", "thread", "scope"]),
	};
}

export function shapeSwitchers() {
	return [
		switcher("direction", "Direction", { "top-down": "Top-down", "bottom-up": "Bottom-up" }),
		switcher("by", "Inlined calls", { function: "By function", code: "By code" }),
		switcher("root", "Roots", { none: "Merged", thread: "By thread", scope: "By scope" }),
	];
}

/**
 * @param {string} key
 * @param {string} label
 * @param {(text: string) => void} search Called when the typing pauses.
 */
export function searchField(key, label, search) {
	const input = element("input", {
		type: "search",
		id: "search",
		placeholder: label,
		"aria-label": label,
		"aria-keyshortcuts": "/",
		value: state.get(key),
	});
	let pause = 0;

	input.addEventListener("input", () => {
		state.set({ [key]: input.value || null });
		clearTimeout(pause);
		pause = setTimeout(() => input.isConnected && search(input.value), TYPING_PAUSE_MS);
	});
	return input;
}

/**
 * What the numbers of a view lack, folded into one line.
 * @param {Note[]} notes
 */
export function footnotes(notes) {
	if (!notes.length) return null;
	return element(
		"details",
		{ class: "footnotes" },
		element("summary", {}, icon("info"), `${counted(notes.length, "note")} on these numbers`),
		element("ul", {}, ...notes.map((note) => element("li", {}, sentence(note)))),
	);
}
