import { element } from "#viewer/shell/dom.js";

/** @import { Child } from "#viewer/shell/dom.js" */

/**
 * The first cell names its row, and the others are figures.
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export function table(headings, rows) {
	const head = headings.map((text) => element("th", { scope: "col" }, text));
	const body = rows.map(([name, ...cells]) =>
		element(
			"tr",
			{},
			element("th", { scope: "row" }, name),
			...cells.map((cell) => element("td", {}, cell)),
		),
	);

	return element(
		"table",
		{},
		element("thead", {}, element("tr", {}, ...head)),
		element("tbody", {}, ...body),
	);
}
