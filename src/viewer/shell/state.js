// The page's state lives in the URL's fragment, so a link or a reload shows the same thing.

/** @typedef {Record<string, string | null>} Changes A null takes its key out. */

/** Browsers refuse to change the address many times a second. */
const WRITE_DELAY_MS = 150;

let current = new URLSearchParams(location.hash.slice(1));
let pendingWrite = 0;
let redraw = () => {};

/** @param {Changes} changes */
function changed(changes) {
	const state = new URLSearchParams(current);

	for (const [key, value] of Object.entries(changes))
		if (value === null) state.delete(key);
		else state.set(key, value);
	return state;
}

function write() {
	clearTimeout(pendingWrite);
	pendingWrite = 0;
	history.replaceState(null, "", `#${current}`);
}

/** @param {string} key */
export function get(key) {
	return current.get(key);
}

/**
 * @template {string} Choice
 * @param {string} key
 * @param {readonly Choice[]} choices The first is the default.
 */
export function choice(key, choices) {
	return choices.find((one) => one === get(key)) ?? choices[0];
}

/**
 * Note what is already on the screen.
 * @param {Changes} changes
 */
export function set(changes) {
	current = changed(changes);
	pendingWrite ||= setTimeout(write, WRITE_DELAY_MS);
}

/**
 * Show something else, as a step that Back undoes.
 * @param {Changes} changes
 */
export function go(changes) {
	write();
	current = changed(changes);
	history.pushState(null, "", `#${current}`);
	redraw();
}

/** @param {Changes} changes */
export function href(changes) {
	return `#${changed(changes)}`;
}

/** @param {() => void} listener */
export function watch(listener) {
	redraw = listener;
	addEventListener("popstate", () => {
		current = new URLSearchParams(location.hash.slice(1));
		redraw();
	});
}
