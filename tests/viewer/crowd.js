// What the tests of counters and of a compiler's views share.
import { existsSync } from "node:fs";
import { built, scratch, tagperf } from "./fixtures.js";

/** 100,000 counters, and more decisions than a document holds. */
export function crowdProfile() {
	const path = scratch("crowd.prof");

	if (!existsSync(path))
		tagperf("record", "-q", "-o", path, built("tests/viewer/programs/crowd"), "100000", "72000");
	return path;
}

/** The texts of the cells that a tree table has drawn, from the top. */
export function rowsOf(page, id) {
	return page
		.locator(`[id="${id}-table"] .row`)
		.evaluateAll((rows) =>
			rows
				.sort((one, other) => one.ariaRowIndex - other.ariaRowIndex)
				.map((row) =>
					[...row.children].map((cell) => (cell.querySelector(".name") ?? cell).textContent),
				),
		);
}

/** Wait until the address names the row that is selected. */
export function selectionIsNoted(page, id) {
	return page.waitForFunction((id) => {
		const hash = new URLSearchParams(location.hash.slice(1)).get(`${id}.row`);

		return document.getElementById(`${id}-${hash}`)?.ariaSelected === "true";
	}, id);
}
