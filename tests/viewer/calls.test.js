import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { HOSTILE, profile, tagperfJson, uses } from "./fixtures.js";
import { openPage, reload, settled, stateBecomes, testBothUses } from "./harness.js";

const UNITS = { ns: 1, µs: 1e3, ms: 1e6, s: 1e9 };

const row = (page, name) =>
	page.locator(".row", { has: page.getByTitle(name, { exact: true }) }).first();
const selected = (page) => page.locator("[aria-selected=true] .name").textContent();
const namesAt = (page, level) =>
	page.locator(`.row[aria-level="${level}"] .name`).allTextContents();
const cellsOf = (page, name) => row(page, name).getByRole("gridcell").allTextContents();
const titles = (nodes) => nodes.map((node) => node.title);

function cliTree(...options) {
	const { nodes } = tagperfJson("tree", "--threshold", "0", ...options, profile());

	return {
		nodes,
		roots: nodes.filter((node) => node.parent === -1),
		named: (title) => nodes.find((node) => node.title === title),
		under: ({ id }) => nodes.filter((node) => node.parent === id),
	};
}

/** The page shows three digits. */
function assertTime(text, ns) {
	const [figure, unit] = text.split("\u00a0");

	assert.ok(Math.abs(figure * UNITS[unit] - ns) <= ns * 0.005, `${text} is not ${ns} ns`);
}

async function search(page, text, tally) {
	await page.getByRole("searchbox").fill(text);
	await page.locator("#calls-matches").getByText(tally, { exact: true }).waitFor();
	await settled(page);
}

/** The window is tall enough to hold every row, whichever path was the hottest. */
function testCalls(name, body) {
	testBothUses(name, { view: "calls" }, body, { viewport: { width: 1280, height: 1500 } });
}

describe("calls", () => {
	testCalls("opens on main, with the figures of tagperf tree", async (page) => {
		const tree = cliTree();
		const main = tree.named("main");
		const whole = tree.roots.reduce((sum, root) => sum + root.total_ns, 0);
		const [, total, share, self, , calls] = await cellsOf(page, "main");

		assert.deepEqual(await namesAt(page, 1), titles(tree.roots));
		assert.deepEqual(await namesAt(page, 2), titles(tree.under(main)));
		assert.ok((await namesAt(page, 2)).includes(HOSTILE));
		assertTime(total, main.total_ns);
		assertTime(self, main.self_ns);
		assert.equal(share, `${((100 * main.total_ns) / whole).toFixed(1)}%`);
		assert.equal(calls, "1");
		await page.keyboard.press("i");
		assert.equal(await page.locator(".call-details h3").textContent(), await selected(page));

		await page.getByLabel("Bottom-up").click();
		await settled(page);

		const tops = cliTree("--bottom-up");
		const top = tops.roots[0];

		assert.deepEqual((await namesAt(page, 1)).slice(0, 10), titles(tops.roots).slice(0, 10));
		assertTime((await cellsOf(page, top.title))[1], top.total_ns);
		await row(page, "hash").dblclick();
		await page.locator(".row[aria-level='2']").waitFor();
		assert.deepEqual(await namesAt(page, 2), ["intern"]);
	});

	test("a folded row says that it is recursive", async (t) => {
		const page = await openPage(t, await uses.saved(), { view: "calls", search: "parse" });
		const recursive = page.locator(".call-details tr", { hasText: "Recursive" });

		assert.deepEqual(await row(page, "main").locator(".badge").allTextContents(), []);
		assert.equal(await row(page, "parse").locator(".badge").textContent(), "recursive");
		await row(page, "parse").click();
		await page.keyboard.press("i");
		assert.equal(
			await recursive.locator("td").first().textContent(),
			String(cliTree().named("parse").recursive_calls),
		);
	});

	testCalls("a search marks its matches, whose details open in place", async (page) => {
		const tree = cliTree();
		const interns = tree.nodes.filter((node) => node.title === "intern");

		await search(page, "NTERN", `${interns.length} matches`);
		assert.deepEqual(
			await page.locator("mark").allTextContents(),
			interns.map(() => "ntern"),
		);
		await page.keyboard.press("Shift+Enter");
		await page.keyboard.press("ArrowDown");
		await page.keyboard.press("i");

		const details = page.locator(".call-details");
		const calls = details.locator("tbody tr").first().locator("td");

		await details.waitFor();
		assert.deepEqual(await calls.allTextContents(), ["40", "46"]);
		assert.match(await details.locator("code").first().textContent(), /engine\.c:\d+$/);
		assert.deepEqual((await details.locator(".name").allTextContents()).sort(), [
			"request.serve",
			"scan",
		]);

		await search(page, "no such name", "0 matches");
		await page.getByText("No name contains").waitFor();
		await search(page, "script.throw", "1 match");
		assert.equal(await row(page, "script.throw").locator(".badge").textContent(), "abandoned");
		assert.equal(await row(page, "script.throw").getByRole("img").textContent(), "scope");
		await page.getByRole("searchbox").fill("");
		await row(page, "set_counters").waitFor();
		await page.locator("[aria-selected=true]", { hasText: "script.throw" }).waitFor();
	});

	test("a reload keeps the order, the open rows, the selection and the details", async (t) => {
		const page = await openPage(t, await uses.saved(), { view: "calls" });
		const lines = () => page.locator(".line").allTextContents();
		const byName = page.getByRole("columnheader", { name: "Name" });

		await byName.dblclick();
		await page.locator(".row[aria-rowindex='2'] .name", { hasText: "work" }).waitFor();
		await page.getByRole("treegrid").press("Home");
		await page.keyboard.press("h");
		await page.locator("[aria-selected=true]", { hasText: "hash" }).waitFor();
		await page.keyboard.press("ArrowLeft");
		await page.keyboard.press("i");
		await page.locator(".call-details").waitFor();

		const hash = await page.locator("[aria-selected=true]").getAttribute("id");
		const before = await lines();

		await stateBecomes(page, "calls.info", hash.replace("calls-", ""));
		await reload(page);
		await page.locator(".call-details").waitFor();
		assert.deepEqual((await lines()).slice(0, 12), before.slice(0, 12));
		assert.equal(await selected(page), "intern");
		assert.equal(await byName.getAttribute("aria-sort"), "descending");
	});
});
