// A canvas that fills its box in the device's own pixels, over content that may scroll.
import { element } from "#viewer/shell/dom.js";

/** @import { Attributes } from "#viewer/shell/dom.js" */

const FONT_SIZE = 11.5;
const LABEL_MARGIN = 4;
export const NARROWEST_LABEL = 34;

/** As of the latest drawing. Asking the window is too slow for each box. */
let ratio = 1;

export class Surface {
	/** The size of what is seen. All lengths are CSS pixels, and y counts from the content's top. */
	width = 0;
	height = 0;
	#canvas = element("canvas", { "aria-hidden": "true" });
	#content = element("div", {}, this.#canvas);
	#context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
	#font = "";
	#pendingFrame = 0;
	#paint;

	/**
	 * @param {Attributes} attributes
	 * @param {(context: CanvasRenderingContext2D) => void} paint
	 * @param {AbortSignal} signal
	 */
	constructor(attributes, paint, signal) {
		const observer = new ResizeObserver(() => this.#resize());

		this.#paint = paint;
		this.element = element("div", attributes, this.#content);
		this.element.classList.add("surface");
		this.element.addEventListener("scroll", () => this.redraw());
		observer.observe(this.element);
		// A move to another screen may change the pixels and leave the box.
		addEventListener("resize", () => this.redraw(), { signal });
		signal.addEventListener("abort", () => observer.disconnect());
	}

	get top() {
		return this.element.scrollTop;
	}

	/** @param {number} height */
	setContentHeight(height) {
		this.#content.style.height = `${height}px`;
		this.redraw();
	}

	/**
	 * @param {number} y
	 * @param {number} height
	 */
	reveal(y, height) {
		this.element.scrollTop = Math.min(y, Math.max(this.top, y + height - this.height));
	}

	/** @param {MouseEvent} event */
	locate(event) {
		const box = this.#canvas.getBoundingClientRect();

		return { x: event.clientX - box.left, y: event.clientY - box.top + this.top };
	}

	/**
	 * @param {number} x
	 * @param {number} y
	 */
	inWindow(x, y) {
		const box = this.#canvas.getBoundingClientRect();

		return { clientX: box.left + x, clientY: box.top + y - this.top };
	}

	redraw() {
		this.#pendingFrame ||= requestAnimationFrame(() => this.#draw());
	}

	#resize() {
		this.width = this.element.clientWidth;
		this.height = this.element.clientHeight;
		this.#font = `${FONT_SIZE}px ${getComputedStyle(this.element).fontFamily}`;
		this.#draw();
	}

	#draw() {
		ratio = devicePixelRatio;

		const [width, height] = [this.width, this.height].map((size) => Math.floor(size * ratio));

		cancelAnimationFrame(this.#pendingFrame);
		this.#pendingFrame = 0;
		if (!width || !height) return;
		if (this.#canvas.width === width && this.#canvas.height === height) this.#context.reset();
		else Object.assign(this.#canvas, { width, height });
		this.#canvas.style.width = `${width / ratio}px`;
		this.#canvas.style.height = `${height / ratio}px`;
		this.#context.setTransform(ratio, 0, 0, ratio, 0, -Math.round(this.top * ratio));
		this.#context.font = this.#font;
		this.#context.textBaseline = "middle";
		this.#paint(this.#context);
	}
}

/**
 * The nearest edge between two of the device's pixels.
 * @param {number} position
 */
export function snap(position) {
	return Math.round(position * ratio) / ratio;
}

/**
 * As much of a text as fits in a box, in the context's colour.
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {Box} box
 */
export function drawLabel(context, text, { x, y, width, height }) {
	const room = width - 2 * LABEL_MARGIN;

	if (width < NARROWEST_LABEL) return;
	for (let shown = text, length = text.length; length > 0; ) {
		const needed = context.measureText(shown).width;

		if (needed <= room) return context.fillText(shown, x + LABEL_MARGIN, y + height / 2 + 0.5);
		length = Math.min(length - 1, Math.floor((length * room) / needed));
		shown = `${text.slice(0, length)}…`;
	}
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Box} box
 * @param {string} colour
 */
export function drawOutline(context, { x, y, width, height }, colour) {
	context.strokeStyle = colour;
	context.lineWidth = 2;
	context.strokeRect(x + 1, y + 1, Math.max(width - 2, 1), height - 2);
}

/** @typedef {{ x: number, y: number, width: number, height: number }} Box */
