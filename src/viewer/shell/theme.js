// Light or dark: the system's choice, unless the URL has one.
import { element } from "#viewer/shell/dom.js";
import * as state from "#viewer/shell/state.js";

export const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export function isDark() {
	return (
		state.choice("theme", systemIsDark.matches ? ["dark", "light"] : ["light", "dark"]) === "dark"
	);
}

export function applyTheme() {
	document.documentElement.style.colorScheme = isDark() ? "dark" : "light";
}

/**
 * A colour of the style sheet, as a canvas takes it. A change of theme draws the view anew.
 * @param {string} name Such as "text" or "depth-3".
 * @param {number} [strength] In percent; the rest is the colour of the page.
 */
export function colour(name, strength = 100) {
	const style = `color: color-mix(in srgb, var(--${name}) ${strength}%, var(--page))`;
	const probe = document.body.appendChild(element("i", { style }));
	const value = getComputedStyle(probe).color;

	probe.remove();
	return value;
}
