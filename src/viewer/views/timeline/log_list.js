// The log lines of the range on show. Only those in sight are on the page.
import { element, isReserved } from "#viewer/shell/dom.js";
import { count, counted } from "#viewer/shell/format.js";
import { icon } from "#viewer/shell/icons.js";
import * as state from "#viewer/shell/state.js";
import { timeOf } from "#viewer/views/timeline/descriptions.js";
import { linesWithin } from "#viewer/views/timeline/model.js";

/** @import { LogLine } from "#viewer/sources/source.js" */
/** @import { Scene } from "#viewer/views/timeline/timeline.js" */

const ROW_HEIGHT = 20;
const ROWS_IN_SIGHT = 7;
const LINE_KEY = "timeline-line";
const CLOSED_KEY = "timeline-log-closed";

export class LogList {
	/** @type {LogLine[]} */
	#lines = [];
	/** @type {LogLine | undefined} */
	#selected;
	#tally = element("span", { class: "muted" });
	#rows = element("div", { role: "presentation" });
	#list = element(
		"div",
		{ id: "log", role: "listbox", tabindex: 0, "aria-label": "Log lines" },
		this.#rows,
	);
	#scene;
	#onSelect;
	element = element(
		"details",
		{ class: "log", open: !state.get(CLOSED_KEY) },
		element("summary", {}, icon("chevron"), element("strong", {}, "Log"), this.#tally),
		this.#list,
	);

	/**
	 * @param {Scene} scene
	 * @param {(line: LogLine) => void} onSelect
	 */
	constructor(scene, onSelect) {
		this.#scene = scene;
		this.#onSelect = onSelect;
		this.#list.style.height = `${Math.min(scene.timeline.lines.length, ROWS_IN_SIGHT) * ROW_HEIGHT}px`;
		this.#list.addEventListener("scroll", () => this.#draw());
		this.#list.addEventListener("keydown", (event) => this.#takeKey(event));
		this.element.addEventListener("toggle", () =>
			state.set({ [CLOSED_KEY]: this.element.open ? null : "1" }),
		);
		scene.range.watch(() => this.#followRange());
		this.#followRange();
	}

	/** Call once the list is on the page. */
	restoreSelection() {
		const line = this.#scene.timeline.lines[Number(state.get(LINE_KEY) ?? NaN)];

		if (line) this.select(line);
	}

	/** @param {LogLine} line */
	select(line) {
		const top = this.#lines.indexOf(line) * ROW_HEIGHT;
		const { scrollTop, clientHeight } = this.#list;

		this.#selected = line;
		state.set({ [LINE_KEY]: String(this.#scene.timeline.lines.indexOf(line)) });
		this.#list.scrollTop = Math.min(top, Math.max(scrollTop, top + ROW_HEIGHT - clientHeight));
		this.#draw();
		this.#onSelect(line);
	}

	#followRange() {
		const { timeline, range } = this.#scene;
		const all = counted(timeline.lines.length, "line");

		this.#lines = linesWithin(timeline.lines, range.from, range.to);
		this.#tally.textContent = range.isWhole
			? all
			: `${count(this.#lines.length)} of ${all} in this range`;
		this.#rows.style.height = `${this.#lines.length * ROW_HEIGHT}px`;
		this.#draw();
	}

	/** @param {KeyboardEvent} event */
	#takeKey(event) {
		const at = this.#selected ? this.#lines.indexOf(this.#selected) : -1;
		const last = this.#lines.length - 1;
		const next = {
			ArrowUp: at - 1,
			ArrowDown: at + 1,
			PageUp: at - ROWS_IN_SIGHT,
			PageDown: at + ROWS_IN_SIGHT,
			Home: 0,
			End: last,
		}[event.key];

		if (next === undefined || last < 0 || isReserved(event)) return;
		event.preventDefault();
		this.select(this.#lines[Math.min(Math.max(next, 0), last)]);
	}

	#draw() {
		const first = Math.floor(this.#list.scrollTop / ROW_HEIGHT);
		const lines = this.#lines.slice(first, first + ROWS_IN_SIGHT + 2);

		this.#rows.replaceChildren(...lines.map((line, index) => this.#row(line, first + index)));

		const active = this.#rows.querySelector("[aria-selected=true]");

		if (active) this.#list.setAttribute("aria-activedescendant", active.id);
		else this.#list.removeAttribute("aria-activedescendant");
	}

	/**
	 * @param {LogLine} line
	 * @param {number} index
	 */
	#row(line, index) {
		const row = element(
			"div",
			{
				id: `log-${index}`,
				role: "option",
				"aria-selected": String(line === this.#selected),
				"aria-posinset": index + 1,
				"aria-setsize": this.#lines.length,
				style: `top: ${index * ROW_HEIGHT}px; height: ${ROW_HEIGHT}px`,
			},
			element("span", { class: "time" }, timeOf(line)),
			element("span", { class: "level", style: `--level: var(--level-${line.level})` }, line.level),
			element("span", { class: "tags", title: line.tags }, line.tags),
			element("span", { class: "text", title: line.text }, line.text),
		);

		row.addEventListener("click", () => this.select(line));
		return row;
	}
}
