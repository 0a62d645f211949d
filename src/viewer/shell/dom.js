// Elements are built from nodes and never parsed from markup, so a user's text stays text.

/** @typedef {Node | string | null | false | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * An attribute that is false or missing is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes = {}, ...children) {
	const node = document.createElement(tag);

	for (const [name, value] of Object.entries(attributes))
		if (value !== false && value !== null && value !== undefined)
			node.setAttribute(name, value === true ? "" : String(value));
	for (const child of children) if (child) node.append(child);
	return node;
}

/** @param {string} id */
export function byId(id) {
	return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} text */
export function emptyMessage(text) {
	return element("p", { class: "empty" }, text);
}

/**
 * Whether a key is meant for a text field or the browser, and so is no shortcut.
 * @param {KeyboardEvent} event
 */
export function isReserved(event) {
	const isTyped =
		event.target instanceof Element && event.target.matches("input[type=search], select");

	return isTyped || event.ctrlKey || event.metaKey || event.altKey;
}
