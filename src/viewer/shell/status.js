// The line that says what the page is waiting for, or what went wrong.
import { byId } from "#viewer/shell/dom.js";

/** @type {{ text: string }[]} */
const tasks = [];
let failure = "";

function show() {
	const line = byId("status");

	line.textContent = failure || (tasks.at(-1)?.text ?? "");
	line.className = failure ? "failed" : tasks.length ? "busy" : "";
	byId("view").ariaBusy = String(tasks.length > 0);
}

/** @param {unknown} error */
export function messageOf(error) {
	return error instanceof Error ? error.message : String(error);
}

/**
 * @template Result
 * @param {string} text Such as "Fetching the timeline…".
 * @param {Promise<Result>} work
 */
export async function whileShowing(text, work) {
	const task = { text };

	tasks.push(task);
	failure = "";
	show();
	try {
		return await work;
	} finally {
		tasks.splice(tasks.indexOf(task), 1);
		show();
	}
}

/**
 * For work that an event started, which nobody awaits.
 * @param {unknown} error
 */
export function showFailure(error) {
	failure = messageOf(error);
	show();
}
