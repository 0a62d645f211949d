import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { duration } from "#viewer/shell/format.js";
import { crowdProfile, rowsOf, selectionIsNoted } from "./crowd.js";
import { HOSTILE, exported, profile, serving, tagperfJson } from "./fixtures.js";
import { openPage, reload, stateBecomes, testBothUses } from "./harness.js";

const names = async (page, id) => (await rowsOf(page, id)).map(([name]) => name);
const selected = (page) => page.locator("#inlining-table [aria-selected=true] .name").first();
const listed = (page, name) => page.locator('[id="inlining.list-table"] .row', { hasText: name });

/** The word and the line of each call that is marked in the sources. */
function sites(page) {
	return page
		.locator(".site")
		.evaluateAll((all) => all.map((site) => [site.textContent, +site.closest("div").dataset.line]));
}

async function served(name) {
	return (await fetch(`${await serving(profile())}api/v1/${name}?profile=1`)).json();
}

describe("phases", () => {
	testBothUses(
		"have the figures of the command, in any order",
		{ view: "phases" },
		async (page) => {
			const { phases, compilations } = tagperfJson("phases", profile());

			assert.deepEqual(
				await rowsOf(page, "phases"),
				phases.map(({ name, level, count, total_ns, average_ns, p95_ns, max_ns }) => [
					name,
					String(level),
					String(count),
					duration(total_ns),
					"",
					...[average_ns, p95_ns, max_ns].map(duration),
				]),
			);
			assert.deepEqual(
				await rowsOf(page, "phases.slowest"),
				compilations.map(({ name, total_ns }) => [name, "4", duration(total_ns), ""]),
			);
			await page.press("#phases-by-name", "Enter");
			await stateBecomes(page, "phases.sort", "name");
			await reload(page);
			assert.deepEqual(await names(page, "phases"), [
				HOSTILE,
				"Build graph",
				"Compile",
				"Emit code",
			]);
		},
	);
});

describe("inlining", () => {
	const view = { view: "inlining" };

	test("the documents hold what the commands print", async () => {
		const added = ["sources", "source", "order", "offset", "decision_count"];
		const printed = JSON.stringify(await served("inlining"), (key, value) =>
			added.includes(key) ? undefined : value,
		);

		assert.deepEqual(JSON.parse(printed), tagperfJson("inlining", profile()));
		assert.deepEqual(await served("phases"), tagperfJson("phases", profile()));
	});

	testBothUses("the tree and the source lead to each other", view, async (page) => {
		await listed(page, HOSTILE).click();
		await page.getByRole("region", { name: `Source of ${HOSTILE}` }).waitFor();
		assert.deepEqual(
			(await rowsOf(page, "inlining")).map((cells) => cells.slice(0, 2)),
			[
				[HOSTILE, ""],
				["square", "hot"],
				[HOSTILE, HOSTILE],
				["print", "too large"],
			],
		);
		assert.deepEqual(await sites(page), [
			["square", 3],
			["print", 3],
		]);
		assert.equal(await page.locator("code").nth(1).textContent(), `  // ${HOSTILE}`);

		await page.getByRole("button", { name: "square: inlined" }).press("Enter");
		await page.getByRole("region", { name: "Source of square" }).waitFor();
		assert.equal(await selected(page).textContent(), "square");
		assert.equal(await page.locator(":focus").textContent(), "square");

		await page.press("#inlining-table", "End");
		await selectionIsNoted(page, "inlining");
		await reload(page);
		assert.equal(await page.locator(".site[aria-current]").textContent(), "print");
		assert.equal(await page.locator(".verdict").textContent(), "Refused: too large");
		assert.equal(await listed(page, HOSTILE).getAttribute("aria-selected"), "true");
	});

	test("calls are found in odd and long sources, and what is left out is said", async (t) => {
		const page = await openPage(t, exported(crowdProfile()), view);

		assert.deepEqual(await sites(page), [
			["target", 1],
			["target", 2],
			["target", 3],
		]);
		assert.match(await page.locator(".cut").textContent(), /72,005 decisions/);
		assert.match(await page.locator(".footnotes").last().textContent(), /Only 50,000 of 72,005/);
		assert.equal(await page.locator(".refusals li").first().textContent(), "72,000too wide");

		await listed(page, "long").click();
		await page.getByRole("region", { name: "Source of long" }).waitFor();
		await page.press("#inlining-table", "End");
		assert.deepEqual(await sites(page), [["target", 10000]]);

		await page.fill("#search", "too wide");
		await page.getByText("5 of 7 compilations").waitFor();
		await page.getByText("Its source is not in this profile.").waitFor();
		assert.deepEqual((await names(page, "inlining")).slice(0, 2), ["wide", "leaf"]);
	});
});
