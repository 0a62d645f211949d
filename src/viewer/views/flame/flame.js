// The call tree as a flame graph.
import { chosenShape, footnotes, searchField, shapeSwitchers } from "#viewer/shell/controls.js";
import { element } from "#viewer/shell/dom.js";
import { count, counted, duration, percent } from "#viewer/shell/format.js";
import { kindIcon } from "#viewer/shell/icons.js";
import * as state from "#viewer/shell/state.js";
import { showFailure, whileShowing } from "#viewer/shell/status.js";
import { colour } from "#viewer/shell/theme.js";
import { flameGraph } from "#viewer/widgets/flame.js";
import { kindFills, kindLegend } from "#viewer/widgets/legend.js";
import { matches, shownMarks } from "#viewer/widgets/names.js";

/** @import { Context, View } from "#viewer/shell/view.js" */
/** @import { Row, Tree } from "#viewer/sources/source.js" */
/** @import { Description } from "#viewer/widgets/tooltip.js" */

/**
 * @param {Row} row
 * @param {number} totalNs
 * @returns {Description}
 */
function describe(row, totalNs) {
	const share = (/** @type {number} */ ns) => `${duration(ns)} (${percent(ns, totalNs)})`;
	/** @type {Description["facts"]} */
	const facts = [["Total", share(row.total_ns)]];
	const marks = shownMarks(row);

	if (row.self_ns !== null) facts.push(["Self", share(row.self_ns)]);
	if (row.calls) facts.push(["Calls", count(row.calls)]);
	if (marks.length) facts.push(["Marks", marks.join(", ")]);
	return { title: row.title, icon: kindIcon(row), facts };
}

/** Which of the frames on show hold a text. */
class Highlight {
	element = element("span", { class: "muted", id: "flame-matches", role: "status" });
	/** @type {Row[]} */
	#rows = [];
	/** @type {Set<Row> | null} */
	#matches = null;
	#text = state.get("search") ?? "";
	#colours = { kind: kindFills(), match: colour("fill-match"), other: colour("fill-group", 60) };
	#wholeTree;

	/** @param {Tree | null} wholeTree If it can count the matches that are not on show. */
	constructor(wholeTree) {
		this.#wholeTree = wholeTree;
	}

	/** @param {Row} row */
	fill(row) {
		if (!this.#matches) return this.#colours.kind(row);
		return this.#matches.has(row) ? this.#colours.match : this.#colours.other;
	}

	/** @param {{ text?: string, rows?: Row[] }} change */
	update({ text = this.#text, rows = this.#rows }) {
		this.#text = text;
		this.#rows = rows;
		this.#matches = text ? new Set(rows.filter((row) => matches(row.title, text))) : null;
		this.#report().catch(showFailure);
	}

	async #report() {
		const found = this.#matches;

		this.element.textContent = found && `${counted(found.size, "match", "matches")} in view`;
		if (!found || !this.#wholeTree) return;

		const all = await whileShowing("Searching…", this.#wholeTree.search(this.#text, 1));

		if (found === this.#matches) this.element.append(`, of ${count(all.count)}`);
	}
}

/** @param {Context} context */
async function show({ root, source, signal }) {
	const shape = chosenShape();
	const toolbar = root.appendChild(element("div", { class: "toolbar" }, ...shapeSwitchers()));
	const tree = await whileShowing("Fetching the tree…", source.tree(shape));
	const highlight = new Highlight(shape.direction === "top-down" ? tree : null);
	const legend = element("div");
	const graph = await flameGraph({
		stateKey: shape.direction === "top-down" ? "flame-zoom" : "flame-zoom-up",
		subtree: (parent, minNs, limit) => tree.subtree(parent, minNs, limit),
		fill: (row) => highlight.fill(row),
		describe,
		signal,
		onShow(rows) {
			legend.replaceChildren(kindLegend(rows));
			highlight.update({ rows });
		},
	});

	toolbar.append(
		searchField("search", "Highlight functions", (text) => {
			highlight.update({ text });
			graph.redraw();
		}),
	);
	root.append(
		graph.element,
		element("div", { class: "chart-footer" }, legend, highlight.element),
		footnotes(source.summary.notes) ?? "",
	);
}

/** @type {View} */
export const flameView = {
	id: "flame",
	label: "Flame graph",
	hasContent: (source) => source.summary.contents.includes("tree"),
	show,
};
