// Two profiles compared: the verdict of all their runs, or the call trees of one run each.
import { chosenShape, footnotes, shapeSwitchers, switcher } from "#viewer/shell/controls.js";
import { element, emptyMessage } from "#viewer/shell/dom.js";
import { icon } from "#viewer/shell/icons.js";
import * as state from "#viewer/shell/state.js";
import { messageOf, whileShowing } from "#viewer/shell/status.js";
import { showChanges } from "#viewer/views/compare/changes.js";
import { showFlame } from "#viewer/views/compare/flame.js";
import { PairedTree } from "#viewer/views/compare/paired_tree.js";
import { showTree } from "#viewer/views/compare/tree.js";

/** @import { Context, View } from "#viewer/shell/view.js" */
/** @import { Profile, Shape, Source } from "#viewer/sources/source.js" */

const PARTS = { changes: "Changes", tree: "Call tree", flame: "Flame graph" };
const WIDTHS = { new: "New widths", old: "Old widths" };

/**
 * @param {Context} context
 * @param {Profile | undefined} chosen Undefined if it could not be opened.
 */
function baselinePicker({ source, others }, chosen) {
	const options = others.map(({ id, name }) =>
		element("option", { value: id, selected: id === chosen?.id }, name),
	);
	const picker = element(
		"select",
		{ id: "compare-baseline", "aria-label": "Baseline" },
		...options,
	);
	const named = (/** @type {Profile} */ { name }) => element("b", { title: name }, name);

	if (!chosen) picker.selectedIndex = -1;
	picker.addEventListener("change", () => state.go({ baseline: picker.value }));
	return element(
		"div",
		{ class: "sides" },
		"Old",
		others.length > 1 ? picker : named(others[0]),
		"→ New",
		named(source.profile),
	);
}

/**
 * @param {Source} baseline
 * @param {Source} source
 */
function caveat(baseline, source) {
	const runOf = (/** @type {Source} */ { summary }) => `run ${summary.run} of ${summary.runs}`;
	const text =
		`These trees are of one run each (old ${runOf(baseline)}, new ${runOf(source)}), ` +
		"so a difference here may be only noise. The tested ones are under Changes.";

	return element("p", { class: "caveat" }, icon("info"), text);
}

/**
 * @param {string} side
 * @param {Source} source
 */
function notesOf(side, { summary }) {
	return summary.notes.map(({ id, text }) => ({ id, text: `${side}: ${text}` }));
}

/**
 * @param {Context} context
 * @param {Source} baseline
 * @param {string} part
 */
async function showTrees(context, baseline, part) {
	const { root, source } = context;
	/** Thread ids differ from run to run, so the roots are merged. @type {Shape} */
	const shape = { ...chosenShape(), root: "none" };
	const tree = new PairedTree(...(await Promise.all([baseline.tree(shape), source.tree(shape)])));

	root.append(caveat(baseline, source));
	if (part === "tree") await showTree(context, tree, shape);
	else await showFlame(context, tree, state.choice("compare-widths", ["new", "old"]));
	root.append(footnotes([...notesOf("old", baseline), ...notesOf("new", source)]) ?? "");
}

/** @param {Context} context */
async function show(context) {
	const part = state.choice("compare-part", Object.keys(PARTS));
	const [direction, by] = shapeSwitchers();
	const toolbar = element(
		"div",
		{ class: "toolbar" },
		switcher("compare-part", "Comparison", PARTS),
		...(part === "changes" ? [] : [direction, by]),
		part === "flame" && switcher("compare-widths", "Widths", WIDTHS),
	);

	context.root.append(toolbar);

	// A baseline may have gone, and then the picker must stay.
	const baseline = await context.openBaseline().catch((error) => {
		context.root.appendChild(emptyMessage(messageOf(error))).role = "alert";
	});

	toolbar.append(baselinePicker(context, baseline?.profile));
	if (!baseline) return;
	await whileShowing(
		"Comparing…",
		part === "changes" ? showChanges(context, baseline) : showTrees(context, baseline, part),
	);
}

/** @type {View} */
export const compareView = {
	id: "compare",
	label: "Compare",
	hasContent: (_, others) => others.length > 0,
	show,
};
