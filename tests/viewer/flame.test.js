import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { duration } from "#viewer/shell/format.js";
import { pixelsAlong, pressUntil, tooltipOf } from "./charts.js";
import { HOSTILE, profile, tagperfJson, uses } from "./fixtures.js";
import { openPage, reload, settled, stateBecomes, testBothUses } from "./harness.js";

const ROW_HEIGHT = 20;

function crumbs(page) {
	return page.getByRole("navigation", { name: "Zoom" }).getByRole("button");
}

function reported(title) {
	return tagperfJson("report", profile()).functions.find((one) => one.title === title);
}

describe("the flame graph", () => {
	testBothUses("keys select, zoom and go back", { view: "flame" }, async (page) => {
		await page.focus("#flame");
		await page.keyboard.press("ArrowDown");
		await pressUntil(page, "ArrowLeft", "main");
		await page.keyboard.press("ArrowDown");
		for (let i = 0; i < 12; i++) await page.keyboard.press("ArrowLeft");
		await pressUntil(page, "ArrowRight", HOSTILE);

		const facts = await tooltipOf(page, HOSTILE);

		assert.ok(facts.Total.startsWith(`${duration(reported(HOSTILE).total_ns)} (`), facts.Total);
		assert.equal(facts.Calls, "1");
		assert.ok((await page.textContent(".spoken")).startsWith(`${HOSTILE}, Total `));

		await page.keyboard.press("Enter");
		await stateBecomes(page, "flame-zoom", `main\n${HOSTILE}`);
		await reload(page);
		assert.deepEqual(await crumbs(page).allTextContents(), ["All", "main", HOSTILE]);
		await page.press("#flame", "Escape");
		await stateBecomes(page, "flame-zoom", "main");
	});

	test("the mouse zooms, a search stands out, and every shape is drawn", async (t) => {
		const page = await openPage(t, await uses.saved(), {
			view: "flame",
			"flame-zoom": "main\nload\ngone",
		});
		const canvas = page.locator("#flame canvas");
		const position = { x: 17, y: 1.5 * ROW_HEIGHT };
		const colourAt = async (row) => (await pixelsAlong(canvas, row * ROW_HEIGHT + 2))[position.x];

		assert.deepEqual(await crumbs(page).allTextContents(), ["All", "main", "load"]);
		await canvas.hover({ position });

		const title = await page.textContent(".tooltip strong > span");

		assert.match(title, /^script\.load/);
		await canvas.click({ position });
		await stateBecomes(page, "flame-zoom", `main\nload\n${title}`);
		assert.deepEqual(await page.locator(".chart-legend li").allTextContents(), [
			"Function",
			"Inlined",
			"Scope",
		]);

		await page.fill("#search", "PARSE");
		await page.getByText("1 match in view, of 2").waitFor();
		assert.notEqual(await colourAt(1), await colourAt(0));
		assert.equal(await colourAt(2), await colourAt(0));

		await crumbs(page).first().click();
		await stateBecomes(page, "flame-zoom", null);
		for (const direction of ["bottom-up", "top-down"])
			for (const by of ["code", "function"])
				for (const root of ["thread", "scope", "none"]) {
					await page.goto(
						`${await uses.saved()}#view=flame&${new URLSearchParams({ direction, by, root })}`,
					);
					await page.locator(`#root-${root}:checked`).waitFor();
					await settled(page);

					const roots = await pixelsAlong(canvas, ROW_HEIGHT + 2);

					assert.ok(
						roots.filter(Boolean).length > roots.length * 0.9,
						`${direction} ${by} ${root}`,
					);
				}
	});

	test("a tree deeper than the window scrolls to the selection", async (t) => {
		const state = { view: "flame", "flame-zoom": "main" };
		const page = await openPage(t, await uses.saved(), state);

		await page.addStyleTag({ content: "#flame { flex: none; height: 50px }" });
		await page.focus("#flame");
		await pixelsAlong(page.locator("#flame canvas"), 0);
		for (let i = 0; i < 3; i++) await page.keyboard.press("ArrowDown");
		assert.ok((await page.$eval("#flame", (node) => node.scrollTop)) >= ROW_HEIGHT);
	});
});
