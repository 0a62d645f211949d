// What all views have in common.
import assert from "node:assert/strict";
import { test } from "node:test";
import { sentence } from "#viewer/shell/format.js";
import { HOSTILE, uses } from "./fixtures.js";
import { openPage, reload, settled, stateBecomes, testBothUses } from "./harness.js";

const VIEWS = [
	"summary",
	"calls",
	"flame",
	"timeline",
	"counters",
	"phases",
	"inlining",
	"compare",
];
/** The rest draw names on a canvas, or have them under a closed row. */
const VIEWS_WITH_HOSTILE_TEXT = ["summary", "calls", "phases", "inlining"];

async function assertShown(page, view) {
	await page.waitForSelector(`#view > .${view}-view`);
	await settled(page);
	assert.equal(await page.getAttribute("nav [aria-current]", "id"), `tab-${view}`);
	assert.deepEqual(await page.locator(".view[role=alert], #status.failed").allTextContents(), []);
}

function overflowOf(page) {
	return page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
}

function backgroundOf(page) {
	return page.evaluate(() => getComputedStyle(document.body).backgroundColor);
}

testBothUses("every view opens, and keeps names as text", {}, async (page) => {
	assert.equal(await page.locator("#header nav a").count(), VIEWS.length);
	for (const view of VIEWS) {
		await page.click(`#tab-${view}`);
		await assertShown(page, view);
		if (VIEWS_WITH_HOSTILE_TEXT.includes(view))
			await page.locator("#view").getByText(HOSTILE).first().waitFor({ state: "attached" });
		assert.equal(await page.locator("img").count(), 0, view);
	}
});

test("digits choose a view, which fits a narrow window, and Back undoes each", async (t) => {
	const page = await openPage(t, await uses.saved(), {}, { viewport: { width: 400, height: 700 } });

	for (const [index, view] of VIEWS.entries()) {
		await page.keyboard.press(String(index + 1));
		await assertShown(page, view);
		assert.equal(await overflowOf(page), 0, view);
	}
	await page.goBack();
	await assertShown(page, VIEWS.at(-2));
	await page.goBack();
	await assertShown(page, VIEWS.at(-3));
	await page.goForward();
	await assertShown(page, VIEWS.at(-2));
});

test("a slash goes to the search, where digits are text, and Back keeps it", async (t) => {
	const page = await openPage(t, await uses.saved(), { view: "calls" });

	await page.keyboard.type("/1");
	await stateBecomes(page, "search", "1");
	await assertShown(page, "calls");
	await page.click("#tab-summary");
	await assertShown(page, "summary");
	await page.goBack();
	await assertShown(page, "calls");
	assert.equal(await page.inputValue("#search"), "1");
});

test("the theme is the system's until one is chosen, which a reload keeps", async (t) => {
	const page = await openPage(t, await uses.saved(), { view: "nonsense" }, { colorScheme: "dark" });
	const dark = await backgroundOf(page);

	await assertShown(page, "summary");
	await page.getByLabel("Use the light theme").press("Enter");
	await settled(page);
	assert.equal(await page.evaluate(() => document.activeElement.id), "theme");
	await reload(page);
	assert.equal(await backgroundOf(page), "rgb(255, 255, 255)");
	assert.notEqual(dark, "rgb(255, 255, 255)");
	await page.goBack();
	await page.getByLabel("Use the light theme").waitFor();
	assert.equal(await backgroundOf(page), dark);
});

test("a profile that is not here is not replaced silently", async (t) => {
	const page = await openPage(t, await uses.saved(), { profile: "77" });

	assert.match(await page.textContent("#status.failed"), /not here, so this is .*new\.prof/);
});

test("a note has the page's figures, and keeps names and PIDs as they are", () => {
	assert.equal(
		sentence({ id: "bound", text: "the longest 100000 of 227814, of up to 7.02 us" }),
		"The longest 100,000 of 227,814, of up to 7.02\u00a0µs.",
	);
	assert.equal(
		sentence({ id: "loss", text: "sh 10644: lines that were dropped: 12345" }),
		"Process sh 10644: lines that were dropped: 12,345.",
	);
});
