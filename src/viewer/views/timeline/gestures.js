// Zooming and panning, by wheel, drag and key.

/** @import { TimeRange } from "#viewer/views/timeline/range.js" */
/** @import { Surface } from "#viewer/widgets/surface.js" */

const DRAG_THRESHOLD = 4;
const WHEEL_PIXELS_TO_DOUBLE = 250;
const KEY_PAN = 0.2;
export const ZOOM_STEP = 1.5;

/**
 * @param {HTMLElement} target
 * @param {(press: PointerEvent) => (dx: number, dy: number) => void} start
 *   Gives what follows the pointer's distance from the press.
 * @param {(event: PointerEvent) => void} click For a press that does not become a drag.
 */
export function onDrag(target, start, click) {
	target.addEventListener("pointerdown", (press) => {
		if (press.button || !press.isPrimary || !(press.target instanceof HTMLCanvasElement)) return;

		const follow = start(press);
		const pressed = new AbortController();
		const { signal } = pressed;
		const move = (/** @type {PointerEvent} */ { clientX, clientY }) => {
			const [dx, dy] = [clientX - press.clientX, clientY - press.clientY];

			if (Math.hypot(dx, dy) >= DRAG_THRESHOLD) target.classList.add("dragged");
			if (target.classList.contains("dragged")) follow(dx, dy);
		};
		const release = (/** @type {PointerEvent} */ event) => {
			if (event.type === "pointerup" && !target.classList.contains("dragged")) click(event);
			target.classList.remove("dragged");
			pressed.abort();
		};

		target.setPointerCapture(press.pointerId);
		target.addEventListener("pointermove", move, { signal });
		target.addEventListener("pointerup", release, { signal });
		target.addEventListener("pointercancel", release, { signal });
	});
}

/**
 * @param {Surface} surface
 * @param {TimeRange} range
 * @param {(event: PointerEvent) => void} [click]
 */
export function panByDrag(surface, range, click = () => {}) {
	const start = () => {
		const { from, to, span } = range;
		const { top } = surface;

		return (/** @type {number} */ dx, /** @type {number} */ dy) => {
			const ns = (dx / surface.width) * span;

			range.show(from - ns, to - ns);
			surface.element.scrollTop = top - dy;
		};
	};

	onDrag(surface.element, start, click);
}

/**
 * The wheel zooms at the pointer and pans sideways. With Shift it scrolls.
 * @param {HTMLElement} target
 * @param {Surface} surface
 * @param {TimeRange} range
 */
export function followWheel(target, surface, range) {
	const turn = (/** @type {WheelEvent} */ event) => {
		const { deltaX, deltaY } = event;

		event.preventDefault();
		if (event.shiftKey) surface.element.scrollTop += deltaY || deltaX;
		else if (Math.abs(deltaX) > Math.abs(deltaY)) range.pan(deltaX / surface.width);
		else
			range.zoom(2 ** (deltaY / WHEEL_PIXELS_TO_DOUBLE), surface.locate(event).x / surface.width);
	};

	target.addEventListener("wheel", turn, { passive: false });
}

/**
 * @param {string} key
 * @param {TimeRange} range
 * @param {number} fixed The share of the width that a zoom leaves where it is.
 * @returns {boolean} Whether the key is one of these.
 */
export function moveByKey(key, range, fixed) {
	if (["w", "+", "="].includes(key)) range.zoom(1 / ZOOM_STEP, fixed);
	else if (["s", "-"].includes(key)) range.zoom(ZOOM_STEP, fixed);
	else if (key === "a") range.pan(-KEY_PAN);
	else if (key === "d") range.pan(KEY_PAN);
	else if (key === "escape") range.reset();
	else return false;
	return true;
}
