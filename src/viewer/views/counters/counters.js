// The counters of one process, by their dotted names. While it is live they keep moving.
import { searchField } from "#viewer/shell/controls.js";
import { element } from "#viewer/shell/dom.js";
import { count, counted } from "#viewer/shell/format.js";
import { icon } from "#viewer/shell/icons.js";
import * as state from "#viewer/shell/state.js";
import { detailsOf } from "#viewer/views/counters/details.js";
import { History } from "#viewer/views/counters/history.js";
import { liveControls } from "#viewer/views/counters/live.js";
import { processName } from "#viewer/views/counters/sample.js";
import { columnsOf, matchingNames, modelOf } from "#viewer/views/counters/table.js";
import { TreeTable } from "#viewer/widgets/tree_table.js";

/** @import { Context, View } from "#viewer/shell/view.js" */
/** @import { Source } from "#viewer/sources/source.js" */
/** @import { Sample } from "#viewer/views/counters/sample.js" */
/** @import { Shown } from "#viewer/views/counters/table.js" */

/** That of the latest live process. It outlasts a change of view or theme. */
const liveHistory = new History();

/** @param {Source} source */
async function samplesOf(source) {
	return /** @type {{ processes: Sample[] }} */ (await source.document("counters")).processes;
}

/**
 * A pid outlasts an exec, and a place in the list changes as a directory's processes come and go.
 * @param {Sample} sample
 */
function keyOf({ pid, start_unix_ns }) {
	return `${pid}-${start_unix_ns}`;
}

/** @param {Sample[]} samples */
function chosenIndex(samples) {
	const asked = samples.findIndex((sample) => keyOf(sample) === state.get("counters.process"));

	if (asked >= 0) return asked;
	return Math.max(
		0,
		samples.findIndex(({ counters }) => Object.keys(counters).length > 0),
	);
}

/**
 * @param {Sample[]} samples
 * @param {number} chosen
 */
function processPicker(samples, chosen) {
	const options = samples.map((sample, index) =>
		element("option", { value: keyOf(sample), selected: index === chosen }, processName(sample)),
	);
	const picker = element("select", { id: "counters-process", "aria-label": "Process" }, ...options);

	picker.addEventListener("change", () => state.go({ "counters.process": picker.value }));
	return picker;
}

/** @param {Sample} sample */
function lossesOf({ missing, explanations }) {
	return Object.entries(missing).map(([id, lost]) =>
		element("p", {}, icon("warning"), `Missing: ${explanations[id]}: ${count(lost)}`),
	);
}

class Counters {
	tally = element("span", { class: "muted" });
	losses = element("div", { class: "losses" });
	details = element("section", { class: "details", "aria-label": "Details", tabindex: 0 });
	#shown;
	#selected = "";

	/**
	 * @param {Sample} sample
	 * @param {Context} context
	 */
	constructor(sample, { source, signal }) {
		this.isLive = source.profile.is_live;
		/** @type {Shown} */
		this.#shown = {
			sample,
			names: [],
			history: this.isLive ? liveHistory : new History(),
			sought: state.get("counters.search") ?? "",
		};
		this.table = new TreeTable({
			id: "counters",
			label: "Counters",
			columns: columnsOf(this.#shown, this.isLive),
			signal,
			onSelect: ({ name }) => this.#select(name),
		});
	}

	/** @param {Sample} sample */
	async take(sample) {
		const shown = this.#shown;
		const names = Object.keys(sample.counters);
		const { scrollTop } = this.table.element;
		// Names are only ever added, unless the process has become another by an exec.
		const hasSameNames =
			names.length > 0 &&
			names.length === shown.names.length &&
			sample.start_unix_ns === shown.sample.start_unix_ns;

		Object.assign(shown, { sample, names });
		if (this.isLive) shown.history.add(sample, names);
		this.losses.replaceChildren(...lossesOf(sample));
		this.#select(this.#selected);
		if (hasSameNames) return this.table.refresh();
		await this.search(shown.sought);
		if (scrollTop) this.table.element.scrollTop = scrollTop;
	}

	/** @param {string} sought */
	async search(sought) {
		const shown = Object.assign(this.#shown, { sought });
		const names = matchingNames(shown);
		const all = counted(shown.names.length, "counter");

		this.tally.textContent = sought ? `${count(names.length)} of ${all}` : all;
		await this.table.show(modelOf(shown, names));
	}

	/** @param {string} name */
	#select(name) {
		const { sample, history } = this.#shown;

		this.#selected = name;
		this.details.replaceChildren(...detailsOf(sample, name, history).map((part) => part || ""));
	}
}

/** @type {View} */
export const countersView = {
	id: "counters",
	label: "Counters",
	hasContent: ({ summary, profile }) => profile.is_live || summary.contents.includes("counters"),
	async show(context) {
		const { root, source, signal } = context;
		const samples = await samplesOf(source);

		if (signal.aborted) return;

		const index = chosenIndex(samples);
		const counters = new Counters(samples[index], context);
		const fetchSample = async () =>
			(await samplesOf(source)).find(({ pid }) => pid === samples[index].pid);
		const take = (/** @type {Sample} */ sample) => counters.take(sample);
		const toolbar = element(
			"div",
			{ class: "toolbar" },
			samples.length > 1 && processPicker(samples, index),
			counters.tally,
			...(counters.isLive ? liveControls(samples[index], fetchSample, take, context) : []),
			searchField("counters.search", "Search counters", (text) => void counters.search(text)),
		);

		root.append(toolbar, counters.losses, counters.table.element, counters.details);
		await take(samples[index]);
	},
};
