import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { duration } from "#viewer/shell/format.js";
import { matchLevel } from "#viewer/views/compare/matching.js";
import {
	engine,
	HOSTILE,
	oldProfile,
	profile,
	scratch,
	serving,
	tagperf,
	tagperfJson,
} from "./fixtures.js";
import { openPage, reload, settled, stateBecomes, testBothUses } from "./harness.js";

const TALL = { viewport: { width: 1280, height: 2000 } };

function shownRows(page) {
	return page.$$eval(".line.row", (rows) =>
		rows.map((row) => ({
			level: Number(row.ariaLevel),
			name: row.querySelector(".name")?.textContent,
			badges: [...row.querySelectorAll(".badge")].map((badge) => badge.textContent),
			cells: [...row.children].slice(1).map((cell) => cell.textContent),
		})),
	);
}

function childrenOfMain(path) {
	const { nodes } = tagperfJson("tree", "--threshold", "0", path);
	const main = nodes.find(({ title }) => title === "main");
	const children = nodes.filter(({ parent }) => parent === main.id);

	return new Map(children.map((child) => [child.title, child.total_ns]));
}

async function choose(page, label) {
	await page.getByRole("radio", { name: label }).click();
	await settled(page);
}

async function checkChanges(page) {
	const diff = tagperfJson("diff", oldProfile(), profile());
	const shown = await shownRows(page);

	assert.equal(await page.getAttribute(".verdict", "data-verdict"), diff.verdict);
	assert.match(await page.textContent(".verdict"), new RegExp(`Of the ${diff.tested} timing`));
	assert.ok(shown.some(({ name }) => name === HOSTILE));
	for (const one of diff.differences.filter(({ figure }) => ["time", "self"].includes(figure))) {
		const expected = [
			one.name,
			one.verdict === "unchanged" ? "within noise" : one.verdict,
			one.verdict === "added" ? "–" : duration(one.old),
			one.verdict === "removed" ? "–" : duration(one.new),
		].join();

		assert.ok(
			shown.some(({ name, cells }) => [name, cells[0], cells[1], cells[3]].join() === expected),
			expected,
		);
	}
}

async function checkTree(page) {
	const [before, after] = [oldProfile(), profile()].map(childrenOfMain);
	const size = (name) => Math.abs((after.get(name) ?? 0) - (before.get(name) ?? 0));
	const text = (ns) => (ns === undefined ? "–" : duration(ns));
	const names = [...new Set([...after.keys(), ...before.keys()])].sort((a, b) => size(b) - size(a));
	const all = await shownRows(page);
	const shown = all
		.slice(all.findIndex(({ name }) => name === "main"))
		.filter(({ level }) => level === 2)
		.slice(0, names.length);

	assert.deepEqual(
		shown.map(({ name, cells }) => [name, cells[0], cells[1]]),
		names.map((name) => [name, text(before.get(name)), text(after.get(name))]),
	);
	assert.deepEqual(shown.find(({ name }) => name === "verify").badges, ["removed"]);
	assert.deepEqual(shown.find(({ name }) => name === "optimize").badges, ["added"]);
	assert.match(await page.textContent(".caveat"), /one run each \(old run 1 of 5/);
}

/** Walk along the second level of the graph, and return what is said of one frame. */
async function spokenOf(page, title) {
	let spoken = "";

	await page.press("#flame", "ArrowDown");
	for (let last; spoken !== last && !spoken.startsWith(`${title},`); ) {
		[last, spoken] = [spoken, await page.textContent(".spoken")];
		await page.keyboard.press("ArrowRight");
	}
	return spoken;
}

describe("compare", () => {
	testBothUses(
		"the changes are those of diff, and the tree is that of both profiles",
		{ view: "compare" },
		async (page) => {
			await checkChanges(page);
			await choose(page, "Call tree");
			await checkTree(page);
			await reload(page);
			await checkTree(page);
		},
		TALL,
	);

	testBothUses(
		"the flame graph says in words what came and went",
		{ view: "compare", "compare-part": "flame", "compare-zoom": "main" },
		async (page) => {
			assert.match(
				await spokenOf(page, "optimize"),
				/^optimize, Old not called here, New \d.*Change \+/,
			);
			await choose(page, "Old widths");
			assert.match(
				await spokenOf(page, "verify"),
				/^verify, Old \d.*New not called here, Change −/,
			);
		},
	);

	test("a baseline of one run can be picked, and gives no verdict", async (t) => {
		const single = scratch("single.prof");

		tagperf("record", "-q", "-o", single, engine(), "old", HOSTILE);

		const url = await serving(profile(), oldProfile(), single);
		const page = await openPage(t, url, { view: "compare" });
		const [id] = await page.selectOption("#compare-baseline", { index: 1 });

		await stateBecomes(page, "baseline", id);
		await reload(page);
		assert.match(await page.textContent("#compare-verdict"), /^Too few runs/);
		assert.match(await page.textContent(".verdict"), /1 old and 5 new runs\. That takes 5 on/);
	});

	test("titles match whatever their lines and addresses", () => {
		const rows = (titles) => titles.map((title) => ({ title, kind: "function" }));
		const matched = (before, after) =>
			matchLevel(rows(before), rows(after)).map((one) => [
				one.title,
				one.old.length,
				one.new.length,
			]);

		assert.deepEqual(matched(["f (a.c:1)", "f (b.c:9)"], ["f (b.c:1)", "f (c.c:1)"]), [
			["f (b.c)", 1, 1],
			["f (c.c)", 0, 1],
			["f (a.c)", 1, 0],
		]);
		assert.deepEqual(matched(["f (x.so+0x10)"], ["f (x.so+0x2f)"]), [["f (x.so)", 1, 1]]);
		assert.deepEqual(matched(["f"], ["f (/src/a.c:3 in /bin/x)"]), [["f (a.c)", 1, 1]]);
		assert.deepEqual(matched(["f (a.c:1)", "f (a.c:5)"], ["f (a.c:5)"]), [["f (a.c)", 2, 1]]);
		assert.equal(matched(["f(int)", "x.so+0x10"], ["f(long)", "x.so+0x20"]).length, 4);
	});
});
