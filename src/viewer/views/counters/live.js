// Keeps a live process's sample fresh, with a button to pause and a line that says how it goes.
import { element } from "#viewer/shell/dom.js";
import * as state from "#viewer/shell/state.js";
import { messageOf } from "#viewer/shell/status.js";
import { Poller } from "#viewer/views/counters/poller.js";

/** @import { Context } from "#viewer/shell/view.js" */
/** @import { Sample } from "#viewer/views/counters/sample.js" */

const GONE = "The process has gone. These are the last values that were read.";
const ENDED = "The process has ended. These are its last values.";

/**
 * @param {Sample} first
 * @param {() => Promise<Sample | undefined>} fetchSample It gives none once the process has gone.
 * @param {(sample: Sample) => Promise<void>} take
 * @param {Context} context
 */
export function liveControls(first, fetchSample, take, { isListed, signal }) {
	const button = element("button", { id: "counters-pause" });
	const line = element("span", { role: "status" });
	const poller = new Poller(poll, signal);
	const isPaused = () => state.get("counters.paused") === "true";
	let ending = first.state === "running" ? "" : ENDED;

	function update(failure = "") {
		const text = ending || (isPaused() ? "Paused" : failure || "Updating every second");

		if (line.textContent !== text) line.textContent = text;
		line.className = text === ending || text === failure ? "trouble" : "muted";
		button.textContent = isPaused() ? "Resume" : "Pause";
		button.hidden = Boolean(ending);
		poller.setPaused(Boolean(ending) || isPaused());
	}

	async function poll() {
		try {
			const sample = await fetchSample();

			if (signal.aborted || isPaused()) return;
			if (sample?.state !== "running") ending = sample ? ENDED : GONE;
			if (sample) await take(sample);
			update();
		} catch (error) {
			if (!(await isListed().catch(() => true))) ending = GONE;
			update(`These values are old; trying again. ${messageOf(error)}`);
		}
	}

	button.addEventListener("click", () => {
		state.set({ "counters.paused": isPaused() ? null : "true" });
		update();
	});
	update();
	return [button, line];
}
