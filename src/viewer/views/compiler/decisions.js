// The document "inlining", and one compilation of it as a tree.
import { count } from "#viewer/shell/format.js";

/** @import { Note } from "#viewer/sources/source.js" */
/** @import { Compilation } from "#viewer/views/compiler/compilation.js" */

/**
 * @typedef {object} Decision
 * @property {string} name
 * @property {number} [id] A refusal has none.
 * @property {number} parent
 * @property {boolean} parent_is_ambiguous
 * @property {string} reason
 * @property {number | null} position
 * @property {number | null} line
 * @property {number | null} column
 * @property {number} order
 * @property {number | null} offset Of the call, in its caller's text.
 * @property {number | null} source The callee's.
 */

/**
 * @typedef {Compilation & { decision_count: number, source: number | null, inlined: Decision[],
 *   refused: Decision[] }} Decided
 */

/** @typedef {{ script: string, line: number | null, text: string }} SourceText */

/**
 * @typedef {object} Inlining
 * @property {Decided[]} compilations
 * @property {SourceText[]} sources
 * @property {{ reason: string, count: number }[]} refusals
 * @property {number} decision_count
 * @property {Note[]} notes
 */

/**
 * The function that was compiled, or a call in it.
 * @typedef {object} Call
 * @property {string} name
 * @property {"root" | "inlined" | "refused"} outcome
 * @property {number | null} source
 * @property {Decision | null} decision
 * @property {Call | null} caller
 * @property {Call[]} calls
 */

/** @param {Decided} compilation */
export function treeOf({ name, source, inlined, refused }) {
	/** @type {Call} */
	const root = { name, outcome: "root", source, decision: null, caller: null, calls: [] };
	const byId = new Map([[-1, root]]);

	for (const decision of [...inlined, ...refused].sort((one, other) => one.order - other.order)) {
		const caller = byId.get(decision.parent) ?? root;
		/** @type {Call} */
		const call = {
			name: decision.name,
			outcome: decision.id === undefined ? "refused" : "inlined",
			source: decision.source,
			decision,
			caller,
			calls: [],
		};

		caller.calls.push(call);
		if (decision.id !== undefined) byId.set(decision.id, call);
	}
	return root;
}

/** @param {Call} call */
export function callKey({ decision }) {
	return String(decision?.order ?? "root");
}

/** @param {Call} call */
export function pathTo(call) {
	const keys = [];

	for (let at = /** @type {Call | null} */ (call); at; at = at.caller) keys.push(callKey(at));
	return keys.reverse();
}

/** @param {Decision} decision */
export function placeOf({ line, column, position }) {
	if (line === null) return position === null ? "" : `position ${count(position)}`;
	return column === null ? `line ${line}` : `${line}:${column}`;
}
