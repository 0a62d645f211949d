// The call tree as a table.
import { chosenShape, footnotes, searchField, shapeSwitchers } from "#viewer/shell/controls.js";
import { element, isReserved } from "#viewer/shell/dom.js";
import { count, counted } from "#viewer/shell/format.js";
import * as state from "#viewer/shell/state.js";
import { showFailure, whileShowing } from "#viewer/shell/status.js";
import { columnsFor } from "#viewer/views/calls/columns.js";
import { detailsOf } from "#viewer/views/calls/details.js";
import { keyOf, search, wholeModel } from "#viewer/views/calls/models.js";
import { matches } from "#viewer/widgets/names.js";
import { TreeTable } from "#viewer/widgets/tree_table.js";

/** @import { Context, View } from "#viewer/shell/view.js" */
/** @import { Rows, Shape, Tree } from "#viewer/sources/source.js" */

/** A new table opens its hot path this far, and while a row has this much of the time. */
const OPENING = { levels: 10, share: 0.05 };
/** Enough to hold main, which comes after the loader's few stages. */
const FIRST_ROOTS = 32;
const KEYS = { "↑↓": "move", "←→": "close, open", i: "details", h: "hottest path", "/": "search" };

class Calls {
	tally = element("span", { class: "muted", id: "calls-matches", role: "status" });
	/** What the rows on show were searched for; null before any are. @type {string | null} */
	#sought = null;
	#searches = 0;
	#tree;
	#shape;
	#roots;
	#whole;

	/**
	 * @param {Context} context
	 * @param {Shape} shape
	 * @param {Tree} tree
	 * @param {Rows} roots
	 */
	constructor({ source, signal }, shape, tree, roots) {
		const columns = columnsFor(shape, roots.total_ns, () => this.#sought ?? "");

		this.table = new TreeTable({ id: "calls", label: "Calls", columns, signal });
		this.#tree = tree;
		this.#shape = shape;
		this.#roots = roots;
		this.#whole = wholeModel(tree, shape, async (row, parent) =>
			detailsOf(
				row,
				parent,
				row.kind === "group" ? null : await source.details(shape.by, row.title, row.kind),
			),
		);
	}

	/** @param {string} text */
	async filter(text) {
		const number = ++this.#searches;
		const isLatest = () => number === this.#searches;

		if (text === this.#sought) return;
		await (text
			? whileShowing("Searching…", this.#showMatches(text, isLatest))
			: this.#showWhole());
	}

	/**
	 * @param {string} text
	 * @param {1 | -1} step
	 */
	async nextMatch(text, step) {
		if (text !== this.#sought) await this.filter(text);
		else if (text) this.table.selectNext((row) => matches(row.title, text), step);
	}

	/** The row that was selected among the matches stays so. */
	async #showWhole() {
		this.#sought = this.tally.textContent = "";
		if (await this.table.show(this.#whole, this.table.selectedPath)) await this.#openHotPath();
	}

	/** Bottom-up, the list of functions is itself the answer, so only a group is opened. */
	async #openHotPath() {
		const { direction, root } = this.#shape;
		const levels = direction === "top-down" ? OPENING.levels : Number(root !== "none");
		const minNs = this.#roots.total_ns * OPENING.share;
		const main = this.#roots.rows.find((row) => row.title === "main");

		if (main && direction === "top-down" && !(await this.table.reveal([keyOf(main)]))) return;
		await this.table.followHottest(
			(row, depth) => depth <= levels && (depth <= 1 || row.total_ns >= minNs),
		);
	}

	/**
	 * @param {string} text
	 * @param {() => boolean} isLatest
	 */
	async #showMatches(text, isLatest) {
		const found = await search(this.#tree, this.#whole, text);
		const part = found.shown < found.count ? `, the largest ${count(found.shown)} shown` : "";

		if (!isLatest()) return;
		this.#sought = text;
		this.tally.textContent = counted(found.count, "match", "matches") + part;
		if (await this.table.show(found.model)) await this.nextMatch(text, 1);
	}
}

/** @param {Calls} calls */
function searchBox(calls) {
	const field = searchField("search", "Search names", (text) =>
		calls.filter(text).catch(showFailure),
	);

	field.title = "Enter selects the next match, and Shift+Enter the one before";
	field.addEventListener("keydown", (event) => {
		if (event.key === "Enter")
			calls.nextMatch(field.value, event.shiftKey ? -1 : 1).catch(showFailure);
		else if (event.key === "ArrowDown") calls.table.element.focus();
	});
	return element("div", { class: "search" }, calls.tally, field);
}

/**
 * The keys that the footer names work before the table has been given the focus.
 * @param {KeyboardEvent} event
 * @param {HTMLElement} table
 */
function passKey(event, table) {
	const { target, key } = event;
	const isIdle = target instanceof Element && target.matches("body, main, nav a");

	if (!isIdle || isReserved(event) || !/^(Arrow.*|[hi])$/i.test(key)) return;
	event.preventDefault();
	table.focus();
	table.dispatchEvent(new KeyboardEvent("keydown", { key }));
}

function keyHints() {
	const hints = Object.entries(KEYS).map(([key, action]) =>
		element("span", {}, element("kbd", {}, key), ` ${action}`),
	);

	return element("div", { class: "keys", id: "calls-keys" }, ...hints);
}

/** @param {Context} context */
async function show(context) {
	const { root, source, signal } = context;
	const shape = chosenShape();
	const toolbar = root.appendChild(element("div", { class: "toolbar" }, ...shapeSwitchers()));
	const tree = await whileShowing("Fetching the tree…", source.tree(shape));
	const roots = await tree.level(-1, { sort: "natural", reverse: false }, 0, FIRST_ROOTS);

	if (signal.aborted) return;

	const calls = new Calls(context, shape, tree, roots);

	calls.table.element.setAttribute("aria-describedby", "calls-keys");
	addEventListener("keydown", (event) => passKey(event, calls.table.element), { signal });
	toolbar.append(searchBox(calls));
	root.append(
		calls.table.element,
		element("footer", {}, footnotes(source.summary.notes), keyHints()),
	);
	await calls.filter(state.get("search") ?? "");
}

/** @type {View} */
export const callsView = {
	id: "calls",
	label: "Calls",
	hasContent: (source) => source.summary.contents.includes("tree"),
	show,
};
