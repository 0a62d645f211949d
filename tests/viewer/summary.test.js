import assert from "node:assert/strict";
import { test } from "node:test";
import { count, duration } from "#viewer/shell/format.js";
import { HOSTILE, engine, exported, profile, scratch, tagperf, tagperfJson } from "./fixtures.js";
import { openPage, settled, stateBecomes, testBothUses } from "./harness.js";

function texts(page, selector) {
	return page.locator(selector).allTextContents();
}

function rowsOf(page, section) {
	return page
		.locator(`.${section} tbody tr`)
		.evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
}

async function assertStagesAddUpToBeforeMain(page) {
	const [, beforeMain] = await texts(page, ".answers .figure");
	const widths = await page
		.locator(".segments i")
		.evaluateAll((all) => all.map((one) => Number(one.getAttribute("style").match(/\d+/))));

	assert.deepEqual(await texts(page, ".legend .muted"), [
		...["exec", "loading", "relocation", "constructors"],
		...["the recorder's own work", "main to ready", "after ready"],
	]);
	assert.equal(duration(widths.slice(0, 4).reduce((sum, ns) => sum + ns)), beforeMain);
}

async function assertMilestonesLeadToReady(page) {
	const rows = await rowsOf(page, "milestones");
	const [ready] = await texts(page, ".answers .figure");
	const left = async (selector) => (await page.locator(selector).last().boundingBox()).x;

	assert.deepEqual(
		rows.map(([name]) => name),
		["1scripts loaded", `2${HOSTILE}`, "3startup"],
	);
	assert.equal(rows[2][2], ready);
	assert.ok(Math.abs((await left(".bar .pin")) + 9 - (await left(".segments i"))) < 6);
}

async function assertCostsAreTheReports(page) {
	const rows = await rowsOf(page, "costs");
	const { functions } = tagperfJson("report", "--sort", "self", profile());

	assert.ok(rows.length >= 10);
	assert.deepEqual(
		rows.map(([name, self, , total, calls]) => [name, self, total, calls]),
		functions
			.slice(0, rows.length)
			.map((one) => [
				one.kind + one.title,
				duration(one.self_ns),
				duration(one.total_ns),
				count(one.calls),
			]),
	);
}

testBothUses("the summary agrees with the commands, and leads to a cost", {}, async (page) => {
	await assertStagesAddUpToBeforeMain(page);
	await assertMilestonesLeadToReady(page);
	await assertCostsAreTheReports(page);
	assert.match((await texts(page, ".remark")).at(-1), /with about \d.* of hooks$/);
	assert.equal(await page.textContent("h1"), "engine<img src=x>");
	assert.ok((await page.textContent(".command")).includes("onerror=alert(1)>"));
	assert.match((await texts(page, ".warnings li")).join("\n"), /^Abandoned calls never/m);
	assert.match((await texts(page, ".notes li")).join("\n"), /^The hooks took about/m);

	const largest = await page.textContent(".costs a span");

	await page.click(".costs a");
	await stateBecomes(page, "view", "calls");
	await settled(page);
	assert.equal(await page.inputValue("#search"), largest);
});

test("the summary makes up no figure that was not recorded", async (t) => {
	const path = scratch("true.prof");

	tagperf("record", "-q", "-o", path, "true");

	const page = await openPage(t, exported(path));

	assert.match((await texts(page, ".answers .figure")).join(), /^–,\d.*,\d/);
	assert.equal(await page.locator(".warnings, .milestones, .pin").count(), 0);
	assert.match((await texts(page, ".legend li")).at(-1), /^from main on\d/);
});

test("the summary warns of calls that the recording left out", async (t) => {
	const path = scratch("filtered.prof");

	tagperf("record", "-q", "--no-loader", "-N", "recover", "-o", path, engine());

	const page = await openPage(t, exported(path));

	assert.match((await texts(page, ".answers .figure")).join(), /^\d.*,–,\d/);
	assert.match((await texts(page, ".warnings li")).join("\n"), /^Recorded with -N/m);
	assert.match((await texts(page, ".legend li")).join(), /^until ready\d.*,after ready\d/);
});
