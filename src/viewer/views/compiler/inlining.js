// What a compiler inlined and refused: its compilations, the tree of one, and the sources.
import { footnotes, searchField } from "#viewer/shell/controls.js";
import { element } from "#viewer/shell/dom.js";
import { count, counted } from "#viewer/shell/format.js";
import { icon } from "#viewer/shell/icons.js";
import * as state from "#viewer/shell/state.js";
import { compilationCell, keyOf, titleOf } from "#viewer/views/compiler/compilation.js";
import { callKey, pathTo, placeOf, treeOf } from "#viewer/views/compiler/decisions.js";
import { SourcePane } from "#viewer/views/compiler/source_pane.js";
import { matches } from "#viewer/widgets/names.js";
import { TreeTable } from "#viewer/widgets/tree_table.js";
import { nameCell } from "#viewer/widgets/tree_table_cells.js";
import { pagesOf } from "#viewer/widgets/tree_table_pages.js";

/** @import { Context, View } from "#viewer/shell/view.js" */
/** @import { Call, Decided, Inlining } from "#viewer/views/compiler/decisions.js" */
/** @import { Column } from "#viewer/widgets/tree_table_types.js" */

function sought() {
	return state.get("inlining.search") ?? "";
}

/** @param {Decided} compilation */
function isSought({ name, id, inlined, refused }) {
	const text = sought();
	const isMatch = (/** @type {{ name: string, reason: string }} */ decision) =>
		matches(decision.name, text) || matches(decision.reason, text);

	return (
		matches(name, text) || text === String(id) || inlined.some(isMatch) || refused.some(isMatch)
	);
}

/**
 * @param {boolean} showsPids
 * @returns {Column<Decided>[]}
 */
function listColumns(showsPids) {
	const cell = (/** @type {Decided} */ row) => compilationCell(row, showsPids, sought());

	return [
		{ label: "Compilation", sort: "name", rises: true, cell },
		{
			label: "Calls",
			sort: "calls",
			hint: "Inlined or refused",
			width: 70,
			cell: (row) => count(row.decision_count),
		},
	];
}

/** @param {Call} call */
function callCell(call) {
	const { outcome, decision } = call;

	return [
		outcome === "root"
			? icon("function")
			: element("span", {
					class: `sign ${outcome}`,
					role: "img",
					"aria-label": outcome,
					title: outcome,
				}),
		nameCell(titleOf(call), sought()),
		decision?.parent_is_ambiguous && icon("warning", "The input allows other parents for it"),
	];
}

/**
 * @param {Inlining} all
 * @returns {Column<Call>[]}
 */
function treeColumns({ compilations, sources }) {
	const hasReasons = compilations.some(({ inlined, refused }) =>
		[...inlined, ...refused].some(({ reason }) => reason),
	);
	/** @type {Column<Call>} */
	const reasons = {
		label: "Reason",
		width: Math.max(150, Math.round(innerWidth * (sources.length ? 0.12 : 0.15))),
		isText: true,
		cell: ({ decision }) => nameCell(decision?.reason ?? "", sought()),
	};

	return [
		{ label: "Function", cell: callCell },
		...(hasReasons ? [reasons] : []),
		{
			label: "Called at",
			width: sources.length ? 84 : 130,
			hideBelow: hasReasons ? 640 : 0,
			cell: ({ decision }) => decision && element("span", { class: "muted" }, placeOf(decision)),
		},
	];
}

/** @param {Inlining} all */
function refusalsOf({ refusals }) {
	const items = refusals.map(({ reason, count: times }) =>
		element("li", {}, element("b", {}, count(times)), reason || "(none given)"),
	);

	return (
		items.length > 0 &&
		element(
			"details",
			{ class: "footnotes refusals" },
			element("summary", {}, icon("chevron"), `${counted(items.length, "reason")} for refusals`),
			element("ul", {}, ...items),
		)
	);
}

class Inlinings {
	tally = element("span", { class: "muted" });
	#all;
	/** The list is being brought to the state, so its selection is not the user's. */
	#listings = 0;

	/**
	 * @param {Inlining} all
	 * @param {Context} context
	 */
	constructor(all, { source, signal }) {
		this.#all = all;
		/** @type {SourcePane} */
		this.sources = new SourcePane(all.sources, (call) => void this.tree.reveal(pathTo(call)));
		this.list = new TreeTable({
			id: "inlining.list",
			label: "Compilations",
			columns: listColumns(source.summary.processes.length > 1),
			signal,
			onSelect: (row) => void (this.#listings || this.#choose(row)),
		});
		/** @type {TreeTable<Call>} */
		this.tree = new TreeTable({
			id: "inlining",
			label: "Inlining tree",
			columns: treeColumns(all),
			signal,
			onSelect: (call) => this.sources.show(call),
		});
	}

	async search() {
		const { compilations } = this.#all;
		const found = compilations.filter(isSought);
		const chosen =
			found.find((one) => keyOf(one) === state.get("inlining.compilation")) ?? found.at(0);
		const all = counted(compilations.length, "compilation");

		this.tally.textContent = sought() ? `${count(found.length)} of ${all}` : all;
		this.tree.element.hidden = !chosen;
		this.sources.element.hidden = !chosen || !this.#all.sources.length;
		this.#listings++;
		await this.list.show({
			children: pagesOf(
				() => found,
				(row, sort) => (sort === "name" ? row.name : row.decision_count),
			),
			key: keyOf,
			hasChildren: () => false,
			empty: sought() ? "No name or reason matches." : "No compilation has a decision.",
		});
		if (chosen) await this.list.reveal([keyOf(chosen)]);
		this.#listings--;
		if (chosen) await this.#choose(chosen);
	}

	/** @param {Decided} compilation */
	async #choose(compilation) {
		const root = treeOf(compilation);

		state.set({ "inlining.compilation": keyOf(compilation) });
		this.sources.show(root);
		await this.tree.show({
			children: pagesOf((/** @type {Call | null} */ parent) => parent?.calls ?? [root]),
			key: callKey,
			hasChildren: ({ calls }) => calls.length > 0,
			startsOpen: () => true,
			variant: keyOf(compilation),
		});
	}
}

/** @type {View} */
export const inliningView = {
	id: "inlining",
	label: "Inlining",
	hasContent: ({ summary }) => summary.contents.includes("inlining"),
	async show(context) {
		const all = /** @type {Inlining} */ (await context.source.document("inlining"));

		if (context.signal.aborted) return;

		const view = new Inlinings(all, context);
		const isCut = all.notes.some(({ id }) => id === "omitted_decisions");
		const toolbar = element(
			"div",
			{ class: "toolbar" },
			view.tally,
			isCut &&
				element(
					"span",
					{ class: "cut" },
					icon("warning"),
					`Only a part of the ${count(all.decision_count)} decisions is here: see the notes.`,
				),
			searchField("inlining.search", "Search names and reasons", () => void view.search()),
		);
		const panes = [view.list.element, view.tree.element, view.sources.element];

		context.root.append(
			toolbar,
			element("div", { class: "panes" }, ...panes),
			refusalsOf(all) || "",
			footnotes(all.notes) ?? "",
		);
		await view.search();
	},
};
