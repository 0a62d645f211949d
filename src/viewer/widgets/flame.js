// A flame graph with its roots at the top, which zooms by mouse and by keyboard.
import { element, isReserved } from "#viewer/shell/dom.js";
import { counted, duration } from "#viewer/shell/format.js";
import * as state from "#viewer/shell/state.js";
import { showFailure, whileShowing } from "#viewer/shell/status.js";
import { colour } from "#viewer/shell/theme.js";
import { neighbour, rowsDownTo } from "#viewer/widgets/flame_layout.js";
import { encodePath, fetchZoom, restoreZoom } from "#viewer/widgets/flame_zoom.js";
import { drawLabel, drawOutline, snap, Surface } from "#viewer/widgets/surface.js";
import { Tooltip } from "#viewer/widgets/tooltip.js";

/** @import { FlameRow, Frame } from "#viewer/widgets/flame_layout.js" */
/** @import { Subtree, Zoom } from "#viewer/widgets/flame_zoom.js" */
/** @import { Description } from "#viewer/widgets/tooltip.js" */

/**
 * @template {FlameRow} Row
 * @typedef {object} FlameOptions
 * @property {string} stateKey Holds the zoom.
 * @property {Subtree<Row>} subtree
 * @property {(row: Row) => string} fill As colour() gives it, and fit to lie behind text.
 * @property {(row: Row) => string} [label] In place of the title.
 * @property {(row: Row, totalNs: number) => Description} describe
 * @property {(rows: Row[]) => void} [onShow] Is told of the rows that each zoom shows.
 * @property {AbortSignal} signal
 */

const ROW_HEIGHT = 20;
const MARGIN = 16;
const ALL = "All";
const HELP = "Arrows select, Enter zooms in, Escape goes back";

/**
 * @template {FlameRow} Row
 * @param {FlameOptions<Row>} options
 */
export async function flameGraph(options) {
	return new FlameGraph(options, await restoreZoom(options.subtree, state.get(options.stateKey)));
}

/** @template {FlameRow} Row */
class FlameGraph {
	#options;
	#zoom;
	#surface;
	#selected;
	/** @type {Frame<Row> | undefined} */
	#hovered;
	/** @type {Row[][]} */
	#earlierPaths = [];
	#latestRequest = 0;
	#tooltip = new Tooltip();
	#crumbs = element("nav", { class: "crumbs", "aria-label": "Zoom" });
	#leftOut = element("p", { class: "left-out" });
	#colours = { text: colour("text"), muted: colour("muted"), all: colour("fill-group") };

	/**
	 * @param {FlameOptions<Row>} options
	 * @param {Zoom<Row>} zoom
	 */
	constructor(options, zoom) {
		const attributes = {
			id: "flame",
			tabindex: 0,
			role: "application",
			"aria-label": `Flame graph. ${HELP}.`,
		};

		this.#options = options;
		this.#zoom = zoom;
		this.#selected = zoom.levels[0][0];
		this.#surface = new Surface(attributes, (context) => this.#paint(context), options.signal);
		this.element = element(
			"div",
			{ class: "flame" },
			element("header", {}, this.#crumbs, element("span", { class: "key-help" }, HELP)),
			this.#surface.element,
			this.#leftOut,
			this.#tooltip.element,
		);
		this.#listen(this.#surface.element);
		this.#show(zoom);
	}

	/** For when the fills have changed. */
	redraw() {
		this.#surface.redraw();
	}

	/** @param {HTMLElement} graph */
	#listen(graph) {
		graph.addEventListener("pointermove", (event) => this.#hover(event));
		graph.addEventListener("pointerleave", () => this.#hover());
		graph.addEventListener("wheel", () => this.#hover(), { passive: true });
		graph.addEventListener("blur", () => this.#hover());
		graph.addEventListener("focus", () => this.redraw());
		graph.addEventListener("keydown", (event) => this.#takeKey(event));
		graph.addEventListener("click", (event) => {
			const frame = this.#frameAt(event);

			if (frame?.parent) this.#zoomInto(frame);
			else if (frame) this.#goBack();
		});
	}

	/** @param {Zoom<Row>} zoom */
	#show(zoom) {
		const cameFrom = this.#zoom.path.at(-1);
		const frames = zoom.levels.flat();
		const crumbs = [ALL, ...zoom.path.map((row) => row.title)];

		this.#zoom = zoom;
		this.#selected = frames.find(({ row }) => row?.id === cameFrom?.id) ?? frames[0];
		this.#hover();
		this.#crumbs.replaceChildren(...crumbs.map((title, depth) => this.#crumb(title, depth)));
		requestAnimationFrame(() => (this.#crumbs.scrollLeft = this.#crumbs.scrollWidth));
		this.#leftOut.hidden = zoom.leftOut <= 0;
		this.#leftOut.textContent = `Zoom in to see ${counted(zoom.leftOut, "narrower frame")}.`;
		this.#surface.setContentHeight(zoom.levels.length * ROW_HEIGHT + MARGIN);
		this.#surface.element.scrollTop = 0;
		this.#options.onShow?.(frames.flatMap(({ row }) => (row ? [row] : [])));
	}

	/**
	 * @param {string} title
	 * @param {number} depth
	 */
	#crumb(title, depth) {
		const { path } = this.#zoom;
		const isLast = depth === path.length;
		const button = element(
			"button",
			{ title, "aria-current": isLast && "location", tabindex: depth > 0 && -1 },
			title,
		);

		button.addEventListener("click", () => {
			this.#earlierPaths = this.#earlierPaths.filter((earlier) => earlier.length < depth);
			this.#surface.element.focus();
			void this.#zoomTo(path.slice(0, depth));
		});
		return button;
	}

	/** @param {Row[]} path */
	async #zoomTo(path) {
		const { subtree, stateKey, signal } = this.#options;
		const request = ++this.#latestRequest;

		try {
			const work = fetchZoom(subtree, path, this.#zoom.totalNs);
			const zoom = await whileShowing("Fetching frames…", work);

			if (signal.aborted || request !== this.#latestRequest) return;
			state.set({ [stateKey]: encodePath(path) });
			this.#show(zoom);
			this.#select(this.#selected);
		} catch (error) {
			showFailure(error);
		}
	}

	/** @param {Frame<Row>} frame */
	#zoomInto(frame) {
		if (!frame.parent) return;
		this.#earlierPaths.push(this.#zoom.path);
		void this.#zoomTo([...this.#zoom.path, ...rowsDownTo(frame)]);
	}

	#goBack() {
		const { path } = this.#zoom;

		if (path.length) void this.#zoomTo(this.#earlierPaths.pop() ?? path.slice(0, -1));
	}

	/** @param {KeyboardEvent} event */
	#takeKey(event) {
		const next = neighbour(this.#zoom.levels, this.#selected, event.key);

		if (isReserved(event)) return;
		if (next) this.#selectAndExplain(next);
		else if (event.key === "Enter") this.#zoomInto(this.#selected);
		else if (event.key === "Escape") this.#goBack();
		else return;
		if (!next) this.#hover();
		event.preventDefault();
	}

	/** @param {Frame<Row>} frame */
	#select(frame) {
		this.#selected = frame;
		this.#surface.reveal(frame.depth * ROW_HEIGHT, ROW_HEIGHT + MARGIN);
		this.#tooltip.announce(this.#describe(frame));
		this.redraw();
	}

	/** @param {Frame<Row>} frame */
	#selectAndExplain(frame) {
		const { x, y, height } = this.#boxOf(frame);

		this.#select(frame);
		this.#tooltip.show(this.#describe(frame), this.#surface.inWindow(x, y + height));
	}

	/** @param {MouseEvent} [event] */
	#hover(event) {
		const frame = event && this.#frameAt(event);

		if (event && frame) this.#tooltip.show(this.#describe(frame), event);
		else this.#tooltip.hide();
		if (!event || frame !== this.#hovered) this.redraw();
		this.#hovered = frame;
		this.#surface.element.style.cursor = frame ? "pointer" : "";
	}

	/**
	 * @param {Frame<Row>} frame
	 * @returns {Description}
	 */
	#describe({ row }) {
		const { totalNs } = this.#zoom;

		if (row) return this.#options.describe(row, totalNs);
		return { title: ALL, facts: [["Total", duration(totalNs)]] };
	}

	/** @param {MouseEvent} event */
	#frameAt(event) {
		const { x, y } = this.#surface.locate(event);
		const share = (x - MARGIN) / (this.#surface.width - 2 * MARGIN);
		const level = this.#zoom.levels[Math.floor(y / ROW_HEIGHT)] ?? [];

		return level.find(({ left, width }) => share >= left && share < left + width);
	}

	/** @param {Frame<Row>} frame */
	#boxOf({ left, width, depth }) {
		const whole = this.#surface.width - 2 * MARGIN;
		const x = snap(MARGIN + left * whole);
		const span = snap(MARGIN + (left + width) * whole) - x;

		return {
			x,
			y: snap(depth * ROW_HEIGHT),
			width: span > 2 ? span - snap(1) : Math.max(span, 1 / devicePixelRatio),
			height: snap(ROW_HEIGHT - 1),
		};
	}

	/** @param {CanvasRenderingContext2D} context */
	#paint(context) {
		const { top, height, element: graph } = this.#surface;
		const [first, last] = [top, top + height].map((y) => Math.floor(y / ROW_HEIGHT));

		for (const frame of this.#zoom.levels.slice(first, last + 1).flat()) {
			const box = this.#boxOf(frame);

			context.fillStyle = frame.row ? this.#options.fill(frame.row) : this.#colours.all;
			context.fillRect(box.x, box.y, box.width, box.height);
			context.fillStyle = this.#colours.text;
			drawLabel(
				context,
				frame.row ? (this.#options.label?.(frame.row) ?? frame.row.title) : ALL,
				box,
			);
		}
		if (this.#hovered) drawOutline(context, this.#boxOf(this.#hovered), this.#colours.muted);
		if (document.activeElement === graph)
			drawOutline(context, this.#boxOf(this.#selected), this.#colours.text);
	}
}
