// A list of any length, of which only the part in sight is in the document.
import { element } from "#viewer/shell/dom.js";

/** As in the style sheet. */
export const LINE_HEIGHT = 24;
const MARGIN = 6 * LINE_HEIGHT;

/** @template {{ hash: string, type: string }} Line */
export class LineWindow {
	body = element("div", { class: "lines", role: "rowgroup" });
	/** @type {Line[]} */
	#lines = [];
	#tops = [0];
	/** By hash, of the lines that are not of the usual height. @type {Map<string, number>} */
	#heights = new Map();
	/** @type {Map<string, HTMLElement>} */
	#nodes = new Map();
	#scroller;
	#painter;

	/**
	 * @param {HTMLElement} scroller Holds a sticky heading, and then the body.
	 * @param {{ create: (line: Line) => HTMLElement,
	 *   update: (node: HTMLElement, line: Line, index: number) => void }} painter
	 */
	constructor(scroller, painter) {
		this.#scroller = scroller;
		this.#painter = painter;
	}

	get height() {
		return this.#scroller.clientHeight - this.body.offsetTop;
	}

	/** @param {Line[]} lines */
	setLines(lines) {
		let top = 0;

		this.#lines = lines;
		this.#tops = [0, ...lines.map((line) => (top += this.#heights.get(line.hash) ?? LINE_HEIGHT))];
		this.body.style.height = `${top}px`;
	}

	/**
	 * @param {string} hash
	 * @param {number} height
	 */
	setHeight(hash, height) {
		this.#heights.set(hash, height);
	}

	/** @param {number} y */
	#indexAt(y) {
		let low = 0;

		for (let high = this.#lines.length - 1; low < high; ) {
			const middle = (low + high + 1) >> 1;

			if (this.#tops[middle] <= y) low = middle;
			else high = middle - 1;
		}
		return low;
	}

	/**
	 * Scroll as little as shows these lines, or the first of them.
	 * @param {number} first
	 * @param {number} last
	 */
	scrollTo(first, last) {
		const lowest = this.#tops[Math.min(last + 1, this.#lines.length)] - this.height;
		const scroller = this.#scroller;

		scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, lowest), this.#tops[first]);
	}

	/** Have the lines made anew at the next draw. */
	clear() {
		this.body.replaceChildren();
		this.#nodes.clear();
	}

	/** @param {number} pinned A line that stays though out of sight, for screen readers; or -1. */
	#wanted(pinned) {
		const top = this.#scroller.scrollTop;
		const last = Math.min(this.#indexAt(top + this.height + MARGIN), this.#lines.length - 1);
		const indices = new Set(pinned < 0 ? [] : [pinned]);

		for (let index = this.#indexAt(top - MARGIN); index <= last; index++) indices.add(index);
		return [...indices].sort((a, b) => a - b);
	}

	/**
	 * Lines that stay are not moved in the document, which would cost them focus and clicks.
	 * @param {number} pinned
	 */
	draw(pinned) {
		const indices = this.#wanted(pinned);
		const hashes = new Set(indices.map((index) => this.#lines[index].hash));

		for (const [hash, node] of this.#nodes) {
			if (hashes.has(hash)) continue;
			if (node.contains(document.activeElement)) this.#scroller.focus({ preventScroll: true });
			node.remove();
			this.#nodes.delete(hash);
		}

		let next = this.body.firstElementChild;

		for (const index of indices) {
			const line = this.#lines[index];
			const node = this.#nodes.get(line.hash) ?? this.#painter.create(line);

			this.#nodes.set(line.hash, node);
			node.style.top = `${this.#tops[index]}px`;
			this.#painter.update(node, line, index);
			if (node === next) next = node.nextElementSibling;
			else this.body.insertBefore(node, next);
		}
	}
}
