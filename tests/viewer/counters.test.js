import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { describe, test } from "node:test";
import { crowdProfile, rowsOf, selectionIsNoted } from "./crowd.js";
import {
	HOSTILE,
	built,
	exported,
	liveEngine,
	profile,
	scratch,
	serving,
	tagperf,
} from "./fixtures.js";
import { openPage, reload, stateBecomes, testBothUses } from "./harness.js";

const view = { view: "counters" };
const row = (page, label) => page.locator(".row", { has: page.getByTitle(label, { exact: true }) });
const fact = (page, label) => page.locator(`.facts dt:text-is("${label}") + dd`).textContent();
const says = (page, text) => page.locator(".toolbar [role=status]", { hasText: text }).waitFor();

async function search(page, text, tally) {
	await page.fill("#search", text);
	await page.locator(".toolbar", { hasText: tally }).waitFor();
}

/** How many requests the page starts while its clock runs on for five seconds. */
async function requestsInFiveSeconds(page) {
	await page.evaluate(() => {
		const { fetch } = window;

		window.requests = 0;
		window.stopCounting = () => (window.fetch = fetch);
		window.fetch = (...args) => (window.requests++, fetch(...args));
	});
	await page.clock.fastForward(5000);
	return page.evaluate(() => (window.stopCounting(), window.requests));
}

function setHidden(page, value) {
	return page.evaluate((value) => {
		Object.defineProperty(document, "hidden", { value, configurable: true });
		document.dispatchEvent(new Event("visibilitychange"));
	}, value);
}

describe("counters", () => {
	testBothUses("show exact values, text and histograms", view, async (page) => {
		assert.match(await row(page, "huge").textContent(), /9,007,199,254,740,993/);
		assert.match(await row(page, "limit").textContent(), /64\.0\sMiB/);
		await row(page, "limit").click();
		assert.equal(await fact(page, "Value"), "67,108,864\u00a0B");
		assert.equal(await page.locator(".facts p").textContent(), HOSTILE);
		await row(page, "name").click();
		assert.equal(await fact(page, "Value"), HOSTILE);

		await search(page, "REQUEST.s", "1 of");
		await page.focus("#counters-table");
		await page.keyboard.press("End");
		await selectionIsNoted(page, "counters");
		await reload(page);
		assert.equal(await page.locator(".facts h2").textContent(), "request.serve");
		assert.equal(await fact(page, "Calls"), "40");
		assert.match(await fact(page, "P99"), /\d\s[nµm]s/);

		const bars = await page.locator(".plot i").evaluateAll((all) => all.map((bar) => bar.title));

		assert.equal(
			bars.reduce((sum, title) => sum + parseInt(title.split(": ")[1]), 0),
			40,
		);
	});

	test("the document has the objects of counterstat", async () => {
		const url = `${await serving(profile())}api/v1/counters?profile=1`;
		const [served] = (await (await fetch(url)).json()).processes;
		const printed = execFileSync(built("counterstat"), ["--json", profile()], { encoding: "utf8" });
		const { large_values, histograms, explanations } = served;

		assert.deepEqual(served, {
			...JSON.parse(printed.split("\n")[0]),
			large_values,
			histograms,
			explanations,
		});
		assert.deepEqual(large_values, { "engine.huge": "9007199254740993" });
	});

	test("100,000 can be searched and sorted, beside what is missing", async (t) => {
		const page = await openPage(t, exported(crowdProfile()), view);

		assert.match(await page.locator(".losses").textContent(), /^Missing: .*name.*: 1$/);
		await search(page, "constructor", "2 of 100,002 counters");
		assert.deepEqual(
			(await rowsOf(page, "counters")).map((cells) => cells[1]),
			["18,446,744,073,709,551,615", "-9,223,372,036,854,775,807"],
		);
		await search(page, "shard.s99.", "1,000 of");
		await page.click("#counters-by-value");
		await row(page, "item99999").waitFor();
		assert.equal((await rowsOf(page, "counters"))[2][1], "99,999");
	});

	test("each process has its own", async (t) => {
		const path = scratch("two.prof");
		const crowd = built("tests/viewer/programs/crowd");

		tagperf("record", "-q", "-o", path, "sh", "-c", '"$0" 3 0; "$0" 5 0; true', crowd);

		const page = await openPage(t, exported(path), view);
		const options = await page.locator("#counters-process option").allTextContents();
		const last = options.findLastIndex((text) => text.includes("crowd"));

		await page.getByText("5 counters").waitFor();

		const [key] = await page.selectOption("#counters-process", { index: last });

		await stateBecomes(page, "counters.process", key);
		await page.getByText("7 counters").waitFor();
	});

	test("a live process is polled while it runs and is watched", async (t) => {
		const engine = await liveEngine();
		const url = await serving(String(engine.pid));
		const page = await openPage(t, url, view, { expectedErrors: /ERR_FAILED/ });
		const value = async () => Number((await fact(page, "Value")).replaceAll(",", ""));

		await page.clock.install();
		await reload(page);
		await row(page, "count").click();

		const first = await value();

		await row(page, "count").locator(".sparkline").waitFor();
		assert.ok((await value()) > first);
		assert.equal(await page.locator(".chart figcaption").textContent(), "Per second");

		// It serves at most one request in 10 ms.
		const rate = parseFloat(await row(page, "count").getByText("/s").textContent());

		assert.ok(rate > 0 && rate <= 150, `${rate} a second`);

		await page.getByRole("button", { name: "Pause" }).press("Enter");
		assert.equal(await requestsInFiveSeconds(page), 0);
		await setHidden(page, true);
		await page.getByRole("button", { name: "Resume" }).click();
		assert.equal(await requestsInFiveSeconds(page), 0);

		await page.route("**/counters?*", (route) => route.abort());
		await setHidden(page, false);
		await page.clock.fastForward(1000);
		await says(page, "trying again");
		await page.unroute("**/counters?*");
		await page.clock.fastForward(1000);
		await says(page, "Updating");

		engine.stdin.end();
		await once(engine, "exit");
		await page.clock.fastForward(1000);
		await says(page, "has ended");
		assert.equal(await requestsInFiveSeconds(page), 0);
		assert.ok((await value()) > first);
	});
});
