// The source of the selected function, under that of its caller.
import { element, emptyMessage } from "#viewer/shell/dom.js";
import { titleOf } from "#viewer/views/compiler/compilation.js";
import { listing } from "#viewer/views/compiler/listing.js";
import { nameCell } from "#viewer/widgets/tree_table_cells.js";

/** @import { Call, SourceText } from "#viewer/views/compiler/decisions.js" */

/** @param {SourceText} source */
function originOf({ script, line }) {
	return [script, line === null && "lines count from its start"].filter(Boolean).join(" · ");
}

/** @param {Call} call */
function verdictOf({ outcome, decision }) {
	const reason = decision?.reason ? `: ${decision.reason}` : "";

	return element(
		"p",
		{ class: `verdict ${outcome}` },
		outcome === "refused" ? "Refused" : "Inlined",
		reason,
	);
}

/** @param {Element} site */
function centre(site) {
	const box = /** @type {Element} */ (site.closest(".listing"));
	const { top, height } = box.getBoundingClientRect();

	box.scrollTop += site.getBoundingClientRect().top - top - height / 2;
}

export class SourcePane {
	element = element("div", { class: "sources" });
	#sources;
	#choose;

	/**
	 * @param {SourceText[]} sources
	 * @param {(call: Call) => void} choose Called for a call in the text.
	 */
	constructor(sources, choose) {
		this.#sources = sources;
		this.#choose = choose;
	}

	/** @param {Call} chosen */
	show(chosen) {
		const focused = this.element.contains(document.activeElement) && document.activeElement?.id;
		const { caller, outcome, source } = chosen;
		const hasOwn = outcome !== "refused" || source !== null;

		this.element.replaceChildren(
			...(caller ? [this.#section("Called from", caller, chosen), verdictOf(chosen)] : []),
			hasOwn ? this.#section("Source of", chosen, chosen) : "",
		);
		this.element.querySelectorAll("[aria-current]").forEach(centre);
		if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
	}

	/**
	 * @param {string} role
	 * @param {Call} shown
	 * @param {Call} chosen
	 */
	#section(role, shown, chosen) {
		const source = shown.source === null ? null : this.#sources[shown.source];

		return element(
			"section",
			{ "aria-label": `${role} ${titleOf(shown)}` },
			element(
				"header",
				{},
				role,
				element("strong", {}, nameCell(titleOf(shown))),
				source && nameCell(originOf(source)),
			),
			source?.text
				? listing(source, shown, chosen, this.#choose)
				: emptyMessage("Its source is not in this profile."),
		);
	}
}
