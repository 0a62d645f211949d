// What a saved page works out for itself.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { indexes, sortedRange } from "#viewer/sources/ranking.js";
import { profile, scratch, tagperfJson, uses } from "./fixtures.js";
import { openPage } from "./harness.js";

const MARKS = ["inlined", "open", "abandoned", "unplaced", "partial"];
const FIGURES = [
	"title",
	"kind",
	"calls",
	"recursive_calls",
	"total_ns",
	"self_ns",
	"average_ns",
	"max_ns",
];
const SHAPES = ["top-down", "bottom-up"].flatMap((direction) =>
	["function", "code"].flatMap((by) =>
		["none", "thread", "scope"].map((root) => ({ direction, by, root })),
	),
);

// Runs in the page.
async function readDepthFirst(shapes) {
	const library = (await import("#viewer/sources/embedded.js")).embeddedLibrary();
	const source = await library.open((await library.profiles())[0]);
	const trees = [];

	async function below(tree, parent, depth) {
		const all = [];

		for (const row of (await tree.level(parent, { sort: "natural" }, 0, Infinity)).rows)
			all.push(
				{ ...row, depth },
				...(row.has_children ? await below(tree, row.id, depth + 1) : []),
			);
		return all;
	}

	for (const shape of shapes) trees.push(await below(await source.tree(shape), -1, 0));
	return trees;
}

function printedTree({ direction, by, root }) {
	const options = [
		...(direction === "bottom-up" ? ["--bottom-up"] : []),
		...(root === "none" ? [] : ["--root", root]),
	];

	return tagperfJson("tree", "--threshold", "0", "--by", by, ...options, profile()).nodes;
}

function essence(row) {
	const marks = row.marks ?? MARKS.filter((mark) => row[mark]);

	return [row.depth, marks, ...FIGURES.map((key) => row[key] ?? null)];
}

describe("sources", () => {
	test("each shape of a saved tree is exactly that of tagperf tree", async (t) => {
		const trees = await (await openPage(t, await uses.saved())).evaluate(readDepthFirst, SHAPES);

		for (const [i, shape] of SHAPES.entries()) {
			assert.ok(trees[i].length > 20);
			assert.deepEqual(trees[i].map(essence), printedTree(shape).map(essence));
		}
	});

	test("a range of a long level is that of a full sort", async () => {
		const count = 20_000;
		const compare = (one, other) => ((one * 7919) % 101) - ((other * 7919) % 101) || one - other;
		const sorted = (await indexes(0, count)).sort(compare);

		for (const from of [0, 511, 9_990, count - 100])
			for (const to of [from, from + 1, from + 100, count])
				assert.deepEqual(
					await sortedRange(await indexes(0, count), compare, from, to),
					sorted.subarray(from, to),
				);
	});

	test("a page that was cut short says so", async (t) => {
		const whole = readFileSync(new URL(await uses.saved()), "utf8");
		const path = scratch("cut.html");

		writeFileSync(path, whole.slice(0, whole.indexOf('data-name="profile/summary"') + 100));

		const page = await openPage(t, pathToFileURL(path).href);

		assert.match(await page.getByRole("alert").innerText(), /damaged or cut short/);
	});
});
