import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { describe, test } from "node:test";
import { HOSTILE, liveEngine, scratch, serving, uses } from "./fixtures.js";
import { openPage, reload, settled } from "./harness.js";

const V8_OUTPUT = `--- FUNCTION SOURCE (a.js:top) id{0,-1} start{10} ---
() { f() }
--- END ---
INLINE (f) id{0,0} AS 0 AT <-1:15>
`;

// Runs in the page. Ids differ between sources, so a parent is given by its place in the answer.
async function readEverything(hostile) {
	const { embeddedLibrary } = await import("#viewer/sources/embedded.js");
	const { servedLibrary } = await import("#viewer/sources/served.js");
	const library = embeddedLibrary() ?? servedLibrary();
	const [profile, baseline] = await library.profiles();
	const source = await library.open(profile);
	const natural = { sort: "natural", reverse: false };
	const sorts = ["natural", "title", "calls", "total_ns", "self_ns", "average_ns", "max_ns"];
	const answers = { summary: source.summary };

	async function note(name, asked) {
		const { rows, ...rest } = await asked;
		const places = new Map(rows.map((row, place) => [row.id, place]));

		answers[name] = {
			...rest,
			rows: rows.map((row) => ({ ...row, id: 0, parent: places.get(row.parent) ?? -1 })),
		};
		return rows;
	}

	async function readTree(name, tree) {
		const roots = await note(`${name} roots`, tree.level(-1, natural, 0, 1000));
		const parents = roots.filter((row) => row.has_children);
		const parent = (parents.find((row) => row.title === "main") ?? parents[0]).id;
		const minNs = Math.ceil(answers[`${name} roots`].total_ns / 100);
		const asked = {
			part: tree.level(-1, natural, 1, 2),
			all: tree.subtree(-1, 0, 5000),
			large: tree.subtree(-1, minNs, 5000),
			few: tree.subtree(parent, 0, 5),
			common: tree.search("E", 7),
			hostile: tree.search(hostile, 100),
			absent: tree.search("no such title", 100),
		};

		for (const sort of sorts)
			for (const reverse of [false, true])
				for (const [level, id] of Object.entries({ roots: -1, children: parent }))
					asked[`${level} ${sort} ${reverse}`] = tree.level(id, { sort, reverse }, 0, 50);
		await Promise.all(Object.entries(asked).map(([key, rows]) => note(`${name} ${key}`, rows)));
	}

	for (const by of ["function", "code"]) {
		answers[`details by ${by}`] = await source.details(by, "main");
		for (const direction of ["top-down", "bottom-up"])
			for (const root of ["none", "thread", "scope"])
				await readTree(`${direction} ${by} ${root}`, await source.tree({ direction, by, root }));
	}
	for (const name of ["timeline", "counters", "phases", "inlining"])
		answers[name] = await source.document(name);
	answers.comparison = await source.comparison(await library.open(baseline));
	return JSON.stringify(answers);
}

describe("served", () => {
	test("a server and a saved page give the same rows and documents", async (t) => {
		const read = async (url) =>
			JSON.parse(await (await openPage(t, url)).evaluate(readEverything, HOSTILE));
		const saved = await read(await uses.saved());
		const served = await read(await uses.served());

		assert.ok(saved["bottom-up code scope all"].rows.length > 20);
		assert.ok(saved["top-down function none hostile"].rows.length > 1);
		assert.equal(saved["details by code"].title, "main");
		assert.deepEqual(Object.keys(served).sort(), Object.keys(saved).sort());
		for (const key of Object.keys(saved))
			assert.deepEqual({ [key]: served[key] }, { [key]: saved[key] });
	});

	test("a process is live until it ends, and can still be viewed then", async (t) => {
		const engine = await liveEngine();
		const page = await openPage(t, await serving(String(engine.pid)), { view: "calls" });

		assert.equal(await page.locator("#header .live").count(), 1);
		await page.click("#refresh");
		await settled(page);
		engine.stdin.end();
		await once(engine, "close");
		await page.click("#tab-summary");
		await page.getByText("Whole run").waitFor();
		assert.equal(await page.locator("#header .live").count(), 0);
		await page.click("#tab-calls");
		await settled(page);
		assert.equal(await page.getByRole("alert").count(), 0);
		assert.ok((await page.getByRole("row").count()) > 1);
	});

	test("V8's output is shown, and a file that cannot be read says why", async (t) => {
		const engine = await liveEngine();
		const trace = scratch("v8.txt");

		writeFileSync(trace, V8_OUTPUT);

		const url = await serving(scratch("missing"), trace, String(engine.pid));
		const page = await openPage(t, url, {}, { expectedErrors: /status of 500/ });

		assert.match(await page.getByRole("alert").innerText(), /missing: No such file/);
		await page.selectOption("#profile", "2");
		await reload(page);
		assert.equal(await page.getAttribute("nav [aria-current]", "id"), "tab-inlining");
		engine.stdin.end();
	});
});
