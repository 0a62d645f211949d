// How the lines of a tree table look.
import { element } from "#viewer/shell/dom.js";
import { count } from "#viewer/shell/format.js";
import { icon } from "#viewer/shell/icons.js";
import { messageOf } from "#viewer/shell/status.js";
import { PAGE_ROWS } from "#viewer/widgets/tree_table_outline.js";

/** @import { Branch, Line, Outline } from "#viewer/widgets/tree_table_outline.js" */
/** @import { Column } from "#viewer/widgets/tree_table_types.js" */

const DEPTH_COLOURS = 7;
const FIGURE_WIDTH = 90;
/** As in the style sheet. */
const LEVEL_WIDTH = 12;
const MIN_LEVELS = 4;
const NAME_SHARE = 0.55;
const MIN_NAME_WIDTH = 280;

/**
 * @template Row
 * @typedef {object} Layout
 * @property {Column<Row>[]} columns Those that there is room for.
 * @property {string} template Their widths, for the grid.
 * @property {number} levels How many there is room to indent.
 */

/**
 * @template Row
 * @param {Column<Row>[]} all
 * @param {number} width
 * @returns {Layout<Row>}
 */
export function layoutFor(all, width) {
	const columns = all.filter(({ hideBelow = 0 }) => width >= hideBelow);
	const widths = columns.slice(1).map((column) => column.width ?? FIGURE_WIDTH);
	const left = widths.reduce((rest, one) => rest - one, width);
	const indent = left - Math.max(MIN_NAME_WIDTH, left * NAME_SHARE);

	return {
		columns,
		template: ["minmax(160px, 1fr)", ...widths.map((one) => `${one}px`)].join(" "),
		levels: Math.max(MIN_LEVELS, Math.floor(indent / LEVEL_WIDTH)),
	};
}

/**
 * A bar for each level. Where they would crowd out the name they start again from the left, after
 * the number of those left out.
 * @template Row
 * @param {Line<Row>} line
 * @param {number} levels
 */
function depthBars({ type, branch }, levels) {
	const depth = branch.depth + (type === "rest" ? 1 : 0);
	const skipped = depth - (depth % levels);
	const style = `--bars: ${depth - skipped}; --skipped: ${skipped};
		--own: var(--depth-${depth % DEPTH_COLOURS})`;

	return element(
		"span",
		{ class: "depth", style, "aria-hidden": "true" },
		skipped > 0 &&
			element("small", { title: `${count(skipped)} more levels` }, type === "row" && `+${skipped}`),
		element("i"),
	);
}

/**
 * The grid has the focus, and keys that do the same.
 * @param {"open" | "info"} action
 * @param {string} label
 * @param {Node} picture
 */
function toggle(action, label, picture) {
	const attributes = { "data-action": action, tabindex: -1, "aria-label": label, title: label };

	return element("button", attributes, picture);
}

/**
 * @template Row
 * @param {Outline<Row>} outline
 * @param {Line<Row>} line
 * @param {Layout<Row>} layout
 */
function rowCells(outline, line, { columns, levels }) {
	const row = /** @type {Row} */ (line.branch.row);
	const cells = columns.map(({ cell, isText }) =>
		element("div", { role: "gridcell", class: isText && "text" }, ...[cell(row)].flat()),
	);

	cells[0].prepend(
		depthBars(line, levels),
		outline.canOpen(line.branch)
			? toggle("open", "Expand or collapse", icon("chevron"))
			: element("span", { class: "leaf" }),
	);
	if (outline.model.details) cells[0].append(toggle("info", "Details (press i)", icon("info")));
	return cells;
}

/** @param {string} text */
function waiting(text) {
	return [element("span", { class: "spinner" }), element("span", { class: "muted" }, text)];
}

/**
 * @param {string} message
 * @param {HTMLElement} retry
 */
function failed(message, retry) {
	return [icon("warning"), element("span", { class: "name", role: "alert" }, message), retry];
}

/**
 * @template Row
 * @param {Branch<Row>} branch
 */
function restContent({ loading, failure, children, count: all }) {
	const left = (all ?? 0) - children.length;
	/** @param {string} label */
	const button = (label) => element("button", { "data-action": "open", tabindex: -1 }, label);

	if (failure) return failed(failure, button("Retry"));
	if (loading) return waiting("Loading…");
	return [
		button(`Show ${count(Math.min(left, PAGE_ROWS))} more`),
		element("span", { class: "name muted" }, `${count(children.length)} of ${count(all ?? 0)}`),
	];
}

/**
 * @template Row
 * @param {Outline<Row>} outline
 * @param {Branch<Row>} branch
 */
export function detailsPanel({ model }, { row, parent }) {
	const panel = element("div", { class: "panel" });
	const retry = element("button", {}, "Retry");

	async function load() {
		panel.ariaBusy = "true";
		panel.replaceChildren(element("p", {}, ...waiting("Loading the details…")));
		try {
			panel.replaceChildren(
				(await model.details?.(/** @type {Row} */ (row), parent?.row ?? null)) ?? "",
			);
		} catch (error) {
			panel.replaceChildren(element("p", {}, ...failed(messageOf(error), retry)));
		}
		panel.ariaBusy = null;
	}

	retry.addEventListener("click", () => {
		/** @type {HTMLElement | null} */ (panel.closest("[role=treegrid]"))?.focus();
		void load();
	});
	void load();
	return panel;
}

/**
 * @template Row
 * @param {Outline<Row>} outline
 * @param {Line<Row>} line
 * @param {Layout<Row>} layout
 * @param {HTMLElement | null} panel For a line of details.
 */
export function createLine(outline, line, layout, panel) {
	const { type, branch } = line;
	const level = branch.depth + (type === "row" ? 1 : 2);
	const node = element("div", { role: "row", class: `line ${type}`, "aria-level": level });

	if (type === "row") node.append(...rowCells(outline, line, layout));
	else
		node.append(
			element(
				"div",
				{ role: "gridcell", "aria-colspan": layout.columns.length },
				depthBars(line, layout.levels),
				panel ?? element("p"),
			),
		);
	return node;
}

/**
 * @template Row
 * @param {Outline<Row>} outline
 * @param {Line<Row>} line
 * @param {HTMLElement} node
 */
export function updateLine(outline, { type, branch, hash }, node) {
	if (type === "details") return;
	node.ariaSelected = String(hash === outline.memory.selected);
	node.ariaBusy = branch.loading && outline.isOpen(branch) ? "true" : null;
	if (type === "rest") {
		const stage = `${branch.children.length} ${node.ariaBusy} ${branch.failure}`;

		if (node.dataset.stage !== stage)
			node.querySelector("p")?.replaceChildren(...restContent(branch));
		node.dataset.stage = stage;
		return;
	}
	node.ariaPosInSet = String(branch.position + 1);
	node.ariaSetSize = String(branch.parent?.count);
	node.ariaExpanded = outline.canOpen(branch) ? String(outline.isOpen(branch)) : null;
	node
		.querySelector("[data-action=info]")
		?.setAttribute("aria-pressed", String(outline.memory.info.has(hash)));
}
