// A table whose rows form a tree, fetched a level at a time. Put `element` in a flex column on the
// page, then call show(). tree_table_types.js has what it asks for.
import { element, emptyMessage, isReserved } from "#viewer/shell/dom.js";
import { showFailure } from "#viewer/shell/status.js";
import { activate, keyActions, toggleInfo } from "#viewer/widgets/tree_table_actions.js";
import { chosenOrder, headings } from "#viewer/widgets/tree_table_heading.js";
import {
	createLine,
	detailsPanel,
	layoutFor,
	updateLine,
} from "#viewer/widgets/tree_table_lines.js";
import { Memory } from "#viewer/widgets/tree_table_memory.js";
import { Outline } from "#viewer/widgets/tree_table_outline.js";
import { LINE_HEIGHT, LineWindow } from "#viewer/widgets/tree_table_window.js";

/** @import { Layout } from "#viewer/widgets/tree_table_lines.js" */
/** @import { Branch, Line } from "#viewer/widgets/tree_table_outline.js" */
/** @import { Model, Options } from "#viewer/widgets/tree_table_types.js" */

/** How long the old rows stay while the new ones load, so that a quick change does not flicker. */
const PATIENCE_MS = 200;
/** Lines kept in sight around the selection. */
const CONTEXT_LINES = 2;

/** @template Row */
export class TreeTable {
	#options;
	#heading = element("div", { role: "row", class: "heading", "aria-rowindex": 1 });
	#empty = emptyMessage("");
	/** @type {LineWindow<Line<Row>>} */
	#window;
	/** @type {Layout<Row>} */
	#layout = { columns: [], template: "", levels: 1 };
	/** On the screen. @type {Outline<Row> | null} */
	#outline = null;
	/** The same, or the one that is about to take its place. @type {Outline<Row> | null} */
	#latest = null;
	/** @type {Line<Row>[]} */
	#lines = [];
	#selected = -1;
	/** @type {Branch<Row> | null} */
	#announced = null;
	/** Details by the hash of their line, kept while out of sight. @type {Map<string, HTMLElement>} */
	#panels = new Map();
	#sizes = new ResizeObserver(() => this.#updateSoon());
	#frame = 0;
	/** Counts the user's actions: a walk down the tree stops at the next. */
	#actions = 0;
	/** Whether to keep the selection in sight, as rows arrive; scrolling by hand ends that. */
	#followsSelection = false;
	#scrollTop = 0;

	/** @param {Options<Row>} options */
	constructor(options) {
		const { id, label, signal } = options;
		const grid = element("div", {
			id: `${id}-table`,
			class: "tree-table",
			role: "treegrid",
			tabindex: 0,
			"aria-label": label,
		});

		this.element = grid;
		this.#options = options;
		this.#window = new LineWindow(grid, {
			create: (line) => this.#createLine(line),
			update: (node, line, index) => {
				node.ariaRowIndex = String(index + 2);
				updateLine(this.#shown, line, node);
			},
		});
		this.#empty.hidden = true;
		grid.append(this.#heading, this.#window.body, this.#empty);
		grid.addEventListener("scroll", () => this.#scrolled());
		grid.addEventListener("keydown", (event) => this.#keyPressed(event));
		this.#window.body.addEventListener("click", (event) => this.#clicked(event));
		this.#sizes.observe(grid);
		signal.addEventListener("abort", () => {
			this.#sizes.disconnect();
			this.#actions++;
			if (this.#latest) this.#latest.isDropped = true;
		});
	}

	/** For code that runs only once there are lines. */
	get #shown() {
		return /** @type {Outline<Row>} */ (this.#outline);
	}

	/** The keys of the rows from a root to the selection. */
	get selectedPath() {
		const path = this.#lines[this.#selected]?.branch.path() ?? [];

		return path.map(({ row }) => this.#shown.model.key(/** @type {Row} */ (row)));
	}

	/**
	 * Show a tree, in place of any other, with the rows open that the URL names.
	 * @param {Model<Row>} model
	 * @param {string[]} [path] A row to reveal then.
	 * @returns {Promise<boolean>} Whether it is as new: neither the URL nor the user has had a say.
	 */
	async show(model, path = []) {
		const id = model.id ?? this.#options.id;
		const memory = new Memory(id, model.variant ?? "");
		const action = ++this.#actions;

		await this.#load(model, memory);
		if (path.length && action === this.#actions) await this.reveal(path);
		return !memory.isRestored && action === this.#actions;
	}

	/** Make the cells anew, after the figures in their rows have changed. */
	refresh() {
		for (const node of this.#window.body.querySelectorAll(".row")) {
			const line = this.#lines[Number(node.ariaRowIndex) - 2];
			const cells = [...createLine(this.#shown, line, this.#layout, null).children];

			// The first cell has the toggles, and one that was replaced would lose a click.
			for (const [index, cell] of cells.entries())
				if (index) node.children[index].replaceWith(cell);
		}
	}

	/**
	 * Open the way to a row, and select it, or the last row on the way that there is.
	 * @param {string[]} path Its keys, from a root down.
	 */
	reveal(path) {
		return this.#walk(this.#outline?.root, async ({ depth }) => path.at(depth + 1));
	}

	/**
	 * Open the hottest child of the selection, and its hottest, and so on, and select the last.
	 * @param {(child: Row, depth: number) => boolean} [goesOn] Whether to step to this child.
	 */
	followHottest(goesOn = () => true) {
		const start = this.#lines[this.#selected]?.branch ?? this.#outline?.root;

		return this.#walk(start, async ({ row, depth }) => {
			const { model } = this.#shown;
			const child = await model.hottest?.(row);

			return child !== undefined && goesOn(child, depth + 1) ? model.key(child) : undefined;
		});
	}

	/**
	 * Select the next row that passes a test, going round at the end.
	 * @param {(row: Row) => boolean} test
	 * @param {1 | -1} step
	 */
	selectNext(test, step) {
		const { length } = this.#lines;
		const start = this.#selected < 0 && step < 0 ? 0 : this.#selected;

		for (let distance = 1; distance <= length; distance++) {
			const index = (start + step * distance + length) % length;
			const { type, branch } = this.#lines[index];

			if (type === "row" && test(/** @type {Row} */ (branch.row)))
				return this.#act(() => this.#select(index));
		}
	}

	/**
	 * @param {Model<Row>} model
	 * @param {Memory} memory
	 */
	async #load(model, memory) {
		const order = chosenOrder(this.#options);
		const outline = new Outline(model, memory, order, () => this.#updateSoon());
		const present = () => {
			if (!outline.isDropped && this.#outline !== outline) this.#present(outline);
		};
		const patience = setTimeout(present, PATIENCE_MS);

		if (this.#latest) this.#latest.isDropped = true;
		this.#latest = outline;
		outline.isDropped = this.#options.signal.aborted;
		await outline.fill(outline.root);
		clearTimeout(patience);
		present();
		this.#update();
	}

	/** @param {Outline<Row>} outline */
	#present(outline) {
		const isOnlySorted = outline.memory === this.#outline?.memory;

		this.#outline = outline;
		this.#empty.textContent = outline.model.empty ?? "There is nothing to show.";
		this.#followsSelection = !isOnlySorted;
		if (!isOnlySorted) {
			this.#keepPanels(() => false);
			this.element.scrollTop = 0;
		}
		this.#window.clear();
		this.#update();
	}

	#sorted() {
		this.#actions++;
		if (this.#latest) void this.#load(this.#latest.model, this.#latest.memory);
	}

	/**
	 * @param {Branch<Row> | undefined} branch
	 * @param {(parent: Branch<Row>) => Promise<string | undefined>} nextKey
	 * @returns {Promise<boolean>} False if the user did something else meanwhile.
	 */
	async #walk(branch, nextKey) {
		const outline = this.#shown;
		const action = ++this.#actions;
		const isWanted = () => action === this.#actions && !outline.isDropped;

		while (branch && outline.canOpen(branch)) {
			const key = await nextKey(branch);

			if (key === undefined || !isWanted()) break;
			branch = await outline.find(branch, key, isWanted);
			if (!branch || !isWanted()) break;
			outline.memory.selected = branch.hash;
			this.#followsSelection = true;
			this.#updateSoon();
		}
		if (!isWanted()) return false;
		this.#act(() => {});
		return true;
	}

	/** @param {Line<Row>} line */
	#createLine(line) {
		let panel = this.#panels.get(line.hash) ?? null;

		if (line.type === "details" && !panel) {
			panel = detailsPanel(this.#shown, line.branch);
			this.#panels.set(line.hash, panel);
			this.#sizes.observe(panel);
		}

		const node = createLine(this.#shown, line, this.#layout, panel);

		node.id = `${this.#options.id}-${line.hash}`;
		return node;
	}

	/** @param {(hash: string) => boolean} isKept */
	#keepPanels(isKept) {
		for (const [hash, panel] of this.#panels) {
			if (isKept(hash)) continue;
			this.#sizes.unobserve(panel);
			this.#panels.delete(hash);
		}
	}

	#fit() {
		const layout = layoutFor(this.#options.columns, this.element.clientWidth);
		const hasSameColumns = layout.template === this.#layout.template;

		if (hasSameColumns && layout.levels === this.#layout.levels) return;
		this.#layout = layout;
		this.#window.clear();
		if (hasSameColumns) return;
		this.element.style.setProperty("--columns", layout.template);
		this.#heading.replaceChildren(...headings(this.#options, layout.columns, () => this.#sorted()));
	}

	#updateSoon() {
		this.#frame ||= requestAnimationFrame(() => this.#update());
	}

	#update() {
		const outline = this.#outline;

		cancelAnimationFrame(this.#frame);
		this.#frame = 0;
		if (!outline || this.#options.signal.aborted) return;
		for (const [hash, panel] of this.#panels)
			if (panel.isConnected) this.#window.setHeight(hash, panel.offsetHeight);
		this.#fit();
		this.#takeLines(outline);
		this.#keepPanels((hash) => this.#lines.some((line) => line.hash === hash));
		this.#empty.hidden = this.#lines.length > 0;
		this.element.ariaRowCount = String(this.#lines.length + 1);
		this.#window.setLines(this.#lines);
		this.#showSelection();
		this.#scrollTop = this.element.scrollTop;
		this.#window.draw(this.#selected);
	}

	/** @param {Outline<Row>} outline */
	#takeLines(outline) {
		const { memory } = outline;
		const before = this.#lines[this.#selected];
		const find = () => this.#lines.findIndex(({ hash }) => hash === memory.selected);

		this.#lines = outline.lines();
		// A line that stood for missing rows hands the selection to the last of them.
		if (before?.type === "rest" && before.hash === memory.selected && find() < 0)
			memory.selected = (before.branch.children.at(-1) ?? before.branch).hash;
		this.#selected = find();
	}

	#showSelection() {
		const index = this.#selected;

		if (index < 0) return this.element.removeAttribute("aria-activedescendant");

		const { type, hash, branch } = this.#lines[index];

		this.element.setAttribute("aria-activedescendant", `${this.#options.id}-${hash}`);
		if (this.#followsSelection) {
			this.#window.scrollTo(Math.max(index - CONTEXT_LINES, 0), index + CONTEXT_LINES);
			this.#window.scrollTo(index, index);
		}
		if (type !== "row" || branch === this.#announced) return;
		this.#announced = branch;
		this.#options.onSelect?.(/** @type {Row} */ (branch.row));
	}

	#scrolled() {
		if (this.element.scrollTop !== this.#scrollTop) this.#followsSelection = false;
		this.#window.draw(this.#selected);
	}

	/**
	 * Make a change that the user asked for, show it, and note it in the URL.
	 * @param {() => void} change
	 */
	#act(change) {
		if (this.#options.signal.aborted) return;
		this.#actions++;
		change();
		this.#update();
		this.#shown.memory.save(this.#lines[this.#selected]?.branch.way() ?? []);
	}

	/** @param {number} index */
	#select(index) {
		this.#shown.memory.selected = this.#lines[index].hash;
		this.#followsSelection = true;
	}

	/** @param {KeyboardEvent} event */
	#keyPressed(event) {
		if (event.target !== this.element || isReserved(event) || !this.#lines.length) return;

		const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
		const page = Math.max(1, Math.floor(this.#window.height / LINE_HEIGHT) - 1);
		const action = keyActions(this.#shown, this.#lines, this.#selected, page)[key];

		if (key === "h" && this.#shown.model.hottest) this.followHottest().catch(showFailure);
		else if (action)
			this.#act(() => {
				this.#select(Math.max(this.#selected, 0));
				action();
			});
		else return;
		event.preventDefault();
	}

	/** @param {MouseEvent} event */
	#clicked(event) {
		const target = /** @type {Element} */ (event.target);
		const line = this.#lines[Number(target.closest(".line")?.ariaRowIndex) - 2];
		const action = target.closest("[data-action]")?.getAttribute("data-action");

		if (!line || line.type === "details") return;
		this.element.focus({ preventScroll: true });
		this.#act(() => {
			this.#shown.memory.selected = line.hash;
			// Nothing should move under the pointer, but for details that would open out of sight.
			this.#followsSelection = action === "info";
			if (action === "info") toggleInfo(this.#shown, line);
			else if (action === "open" || event.detail === 2) activate(this.#shown, line);
		});
	}
}
