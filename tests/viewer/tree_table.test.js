// The widget by itself, on a tree that is deep and wide, and answers when the test lets it.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { uses } from "./fixtures.js";
import { openPage, reload } from "./harness.js";

/** Runs in the page. */
async function mount() {
	const { TreeTable } = await import("#viewer/widgets/tree_table.js");
	const { nameCell } = await import("#viewer/widgets/tree_table_cells.js");
	const namesUnder = (parent) => {
		if (!parent) return ["level 0", "wide", "slow", "flaky"];
		if (parent === "wide") return Array.from({ length: 450 }, (_, i) => `leaf ${i}`);
		return [parent.startsWith("level") ? `level ${Number(parent.slice(6)) + 1}` : "leaf"];
	};
	const gate = new Promise((resolve) => (globalThis.answer = resolve));
	const columns = [{ label: "Name", sort: "name", cell: (name) => nameCell(name) }];
	const { signal } = new AbortController();
	const table = new TreeTable({ id: "test", label: "Test", columns, signal });
	let failures = 1;

	document.querySelector(".view").replaceChildren(table.element);
	await table.show({
		async children(parent, { reverse }, offset, limit) {
			const names = reverse ? namesUnder(parent).reverse() : namesUnder(parent);

			if (parent === "slow") await gate;
			if (parent === "flaky" && failures--) throw new Error("Too busy.");
			return { count: names.length, rows: names.slice(offset, offset + limit) };
		},
		key: (name) => name,
		hasChildren: (name) => !name.startsWith("leaf") && name !== "level 500",
		hottest: async (parent) => namesUnder(parent)[0],
	});
	table.element.focus();
}

async function openTable(t) {
	const page = await openPage(t, await uses.saved());

	await page.evaluate(mount);
	return page;
}

const row = (page, name) => page.locator(".row", { has: page.getByTitle(name, { exact: true }) });
const toggle = (page, name) => row(page, name).locator("[data-action=open]").click();
const selected = (page) => page.locator("[aria-selected=true] .name").textContent();
const names = (page) => page.locator(".row .name").allTextContents();

async function press(page, ...keys) {
	for (const key of keys) await page.keyboard.press(key);
}

describe("tree table", () => {
	test("a deep path stays readable, with few rows in the page and a bounded URL", async (t) => {
		const page = await openTable(t);

		await press(page, "h");
		await row(page, "level 500").waitFor();
		await page.waitForFunction(() => location.hash.includes("test.open"));

		const box = await row(page, "level 500").locator(".name").boundingBox();

		assert.equal(await row(page, "level 500").getAttribute("aria-level"), "501");
		assert.ok(box.x < 800 && box.width > 40 && box.y > 0 && box.y < 800, JSON.stringify(box));
		assert.ok((await names(page)).length < 60);
		assert.ok(new URL(page.url()).hash.length < 2600);
		await press(page, "Home", "PageDown", "PageDown", "PageUp");

		const onePageDown = await selected(page);

		await press(page, "Home", "PageDown");
		assert.equal(await selected(page), onePageDown);
		assert.match(onePageDown, /^level [23]\d$/);
		await press(page, "End");
		assert.equal(await selected(page), "flaky");
	});

	test("a long level comes in pages, which a reload restores", async (t) => {
		const page = await openTable(t);
		const rowCount = (count) => page.locator(`[aria-rowcount="${count}"]`).waitFor();

		await toggle(page, "wide");
		await rowCount(1 + 4 + 200 + 1);
		await press(page, "End", "ArrowUp", "ArrowUp", "Enter");
		await rowCount(1 + 4 + 400 + 1);
		await press(page, "End");
		await page.getByRole("button", { name: "Show 50 more" }).click();
		await rowCount(1 + 4 + 450);
		await press(page, "ArrowDown");
		assert.equal(await selected(page), "leaf 400");

		const hash = (await row(page, "leaf 400").getAttribute("id")).replace("test-", "");

		await page.waitForURL(new RegExp(`test.row=${hash}`));
		await reload(page);
		await page.evaluate(mount);
		assert.equal(await selected(page), "leaf 400");
	});

	test("a late answer undoes nothing, and a failed row can be tried again", async (t) => {
		const page = await openTable(t);

		await toggle(page, "slow");
		assert.equal(await row(page, "slow").getAttribute("aria-busy"), "true");
		await press(page, "h", "ArrowLeft");
		await page.getByRole("button", { name: "Name" }).dblclick();
		await page.evaluate(() => globalThis.answer());
		await page.locator("[aria-rowindex='2']", { hasText: "flaky" }).waitFor();
		assert.deepEqual(await names(page), ["flaky", "slow", "wide", "level 0"]);
		assert.equal(await selected(page), "slow");
		await toggle(page, "flaky");
		assert.equal(await page.getByRole("alert").textContent(), "Too busy.");
		await page.getByRole("button", { name: "Retry" }).click();
		await row(page, "leaf").waitFor();
		assert.equal(await page.getByRole("alert").count(), 0);
	});
});
