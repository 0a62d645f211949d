// What a chart says of one thing in it: beside the pointer, and to a screen reader.
import { element } from "#viewer/shell/dom.js";

/**
 * @typedef {object} Description
 * @property {string} title
 * @property {Node} [icon]
 * @property {[label: string, value: string][]} facts
 */

const GAP = 14;

export class Tooltip {
	#box = element("div", { class: "tooltip", role: "tooltip", hidden: true });
	#spoken = element("div", { class: "spoken", "aria-live": "polite" });
	element = element("div", {}, this.#box, this.#spoken);

	/**
	 * @param {Description} description
	 * @param {{ clientX: number, clientY: number }} point
	 */
	show({ title, icon, facts }, { clientX, clientY }) {
		const pairs = facts.flatMap(([label, value]) => [
			element("dt", {}, label),
			element("dd", {}, value),
		]);

		this.#box.replaceChildren(
			element("strong", {}, icon, element("span", {}, title)),
			element("dl", {}, ...pairs),
		);
		this.#box.hidden = false;

		const { offsetWidth, offsetHeight } = this.#box;
		const x = Math.min(clientX + GAP, innerWidth - offsetWidth - GAP);
		const fitsBelow = clientY + GAP + offsetHeight < innerHeight;
		const y = fitsBelow ? clientY + GAP : clientY - 2 * GAP - offsetHeight;

		this.#box.style.translate = `${Math.round(Math.max(x, 0))}px ${Math.round(Math.max(y, 0))}px`;
	}

	/** @param {Description} description */
	announce({ title, facts }) {
		this.#spoken.textContent = [title, ...facts.map((fact) => fact.join(" "))].join(", ");
	}

	hide() {
		this.#box.hidden = true;
	}
}
