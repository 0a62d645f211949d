// What the two views of a compiler's work say of a compilation.
import { element } from "#viewer/shell/dom.js";
import { nameCell } from "#viewer/widgets/tree_table_cells.js";

/** @typedef {{ name: string, id: number, compiler: string, pid: number }} Compilation */

/** @param {{ name: string }} subject */
export function titleOf({ name }) {
	return name || "(anonymous)";
}

/** @param {Compilation} compilation */
export function keyOf({ pid, compiler, id, name }) {
	return `${pid}/${compiler}/${id}/${name}`;
}

/**
 * @param {Compilation} compilation
 * @param {boolean} showsPid
 * @param {string} [sought]
 */
export function compilationCell(compilation, showsPid, sought) {
	const { id, compiler, pid } = compilation;
	const number = Number.isSafeInteger(id) ? `#${id}` : `#≈${id.toPrecision(6)}`;
	const origin = [number, compiler, showsPid && `pid ${pid}`].filter(Boolean).join(" · ");

	return [nameCell(titleOf(compilation), sought), element("span", { class: "origin" }, origin)];
}
