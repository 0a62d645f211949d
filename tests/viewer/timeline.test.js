import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { duration } from "#viewer/shell/format.js";
import { pixelsAlong, pressUntil, tooltipOf } from "./charts.js";
import { exported, HOSTILE, profile, tagperfJson, uses } from "./fixtures.js";
import { openPage, reload, stateBecomes, testBothUses } from "./harness.js";

/** From the top of a lane. The markers push the tracks down. */
const MARKERS_Y = 34;
const FIRST_TRACK_Y = 34;

let events;

function replayed(kind) {
	events ??= tagperfJson("replay", "--keep-overhead", profile()).events;
	return events.filter((event) => (kind ? event.kind === kind : "depth" in event));
}

async function fetchTimeline(query = "") {
	return (await fetch(`${await uses.served()}api/v1/timeline?profile=1${query}`)).json();
}

/** Also checks that the calls nest. */
function callsOf({ threads, functions }) {
	return threads.flatMap((thread) => {
		const ends = [];
		let start = 0;

		return thread.depth.map((depth, index) => {
			const length = thread.duration_ns[index];

			start += thread.start_step_ns[index];
			assert.ok(depth <= ends.length && start >= (ends[depth] ?? 0));
			assert.ok(!depth || start + length <= ends[depth - 1]);
			ends.splice(depth, Infinity, start + length);
			return { tid: thread.tid, title: functions[thread.function[index]].title, start, length };
		});
	});
}

/** The range in the address, once that differs from `before`. */
async function nextRange(page, before) {
	const handle = await page.waitForFunction((before) => {
		const range = new URLSearchParams(location.hash.slice(1)).get("timeline-range");

		return range !== before && range;
	}, before?.join("-"));

	return (await handle.jsonValue()).split("-").map(Number);
}

describe("the timeline's document", () => {
	test("has the calls and marks of replay, nested on one clock", async () => {
		const timeline = await fetchTimeline();
		const calls = callsOf(timeline);
		const loads = calls.filter(({ title }) => title === "load");

		assert.deepEqual(
			calls.map(({ tid, title, start }) => `${tid} ${title} ${start}`).sort(),
			replayed()
				.map(({ tid, title, time_ns }) => `${tid} ${title} ${time_ns}`)
				.sort(),
		);
		for (const [member, kind, key] of [
			["lines", "log", "text"],
			["milestones", "milestone", "name"],
		])
			assert.deepEqual(
				timeline[member].map((mark) => [mark[key], mark.time_ns]),
				replayed(kind).map((mark) => [mark[key], mark.time_ns]),
			);
		assert.equal(loads.length, 2);
		loads.forEach(({ start, length }, index) => {
			const { time_ns: ns } = timeline.lines[index];

			assert.ok(ns > start && ns < start + length, "a line lies outside the call that logged it");
		});
	});

	test("keeps the longest calls, and counts the rest", async () => {
		const [whole, bounded] = [await fetchTimeline(), await fetchTimeline("&max_calls=20")];
		const lengths = (timeline) =>
			callsOf(timeline)
				.map(({ length }) => length)
				.sort((a, b) => b - a);

		assert.deepEqual(lengths(bounded), lengths(whole).slice(0, 20));
		assert.equal(bounded.omitted_calls, lengths(whole).length - 20);
		assert.deepEqual(bounded.lines, whole.lines);
	});
});

describe("the timeline", () => {
	testBothUses("keys select and zoom to a call", { view: "timeline" }, async (page) => {
		await page.focus("#lanes");
		await page.keyboard.press("ArrowDown");
		await pressUntil(page, "ArrowRight", "main");
		await page.keyboard.press("ArrowDown");
		await pressUntil(page, "ArrowLeft", "set_counters");
		await pressUntil(page, "ArrowRight", HOSTILE);

		const { time_ns: start, duration_ns: length } = replayed("function").find(
			({ title }) => title === HOSTILE,
		);

		assert.equal((await tooltipOf(page, HOSTILE)).Duration, duration(length));
		assert.ok((await page.textContent(".spoken")).startsWith(`${HOSTILE}, Duration `));
		await page.keyboard.press("Enter");

		const [from, to] = await nextRange(page);
		const readout = await page.textContent("#timeline-range");

		assert.ok(from < start && to > start + length && to - from < 1.2 * length);
		await reload(page);
		assert.equal(await page.textContent("#timeline-range"), readout);
		await page.press("#lanes", "PageDown");
		assert.match(await page.textContent(".spoken"), /^(worker|<img src=x>), expanded/);
		await page.keyboard.press("Enter");
		assert.match(await page.textContent(".spoken"), /, collapsed/);
		await page.keyboard.press("Escape");
		await stateBecomes(page, "timeline-range", null);
	});

	test("the wheel zooms, a drag pans, and the overview chooses", async (t) => {
		const page = await openPage(t, await uses.saved(), { view: "timeline" });
		const [lanes, overview] = [
			await page.locator("#lanes canvas").boundingBox(),
			await page.locator(".overview canvas").boundingBox(),
		];
		const drag = async ({ y, width }, from, to) => {
			await page.mouse.move(from * width, y + 30);
			await page.mouse.down();
			await page.mouse.move(to * width, y + 30);
			await page.mouse.up();
		};
		const assertNear = (range, expected) =>
			range.forEach((ns, index) =>
				assert.ok(Math.abs((ns / range[0]) * expected[0] - expected[index]) < 0.01, `${range}`),
			);

		await page.mouse.move(lanes.width / 2, lanes.y + 30);
		await page.mouse.wheel(0, -250);

		const zoomed = await nextRange(page);

		assertNear(zoomed, [0.25, 0.75]);
		await drag(lanes, 0.5, 0.3);

		const panned = await nextRange(page, zoomed);

		assertNear(panned, [0.35, 0.85]);
		await drag(overview, 0.1, 0.2);
		assertNear(await nextRange(page, panned), [0.1, 0.2]);
	});

	test("markers and the list of lines choose each other", async (t) => {
		const lines = replayed("log");
		const ns = lines[1].time_ns;
		const page = await openPage(t, await uses.saved(), {
			view: "timeline",
			"timeline-range": `${ns - 1000}-${ns + 1000}`,
		});
		const canvas = page.locator("#lanes canvas");
		const selected = page.locator("#log").getByRole("option", { selected: true }).locator(".text");

		assert.equal(await page.locator("#log").getByRole("option").count(), 1);
		await canvas.click({ position: { x: (await canvas.boundingBox()).width / 2, y: MARKERS_Y } });
		assert.equal((await tooltipOf(page, `loading ${HOSTILE}`)).Level, "info");
		assert.equal(await selected.textContent(), `loading ${HOSTILE}`);

		await page.getByRole("button", { name: "Whole run" }).click();

		const before = await pixelsAlong(canvas, MARKERS_Y);

		await page.press("#log", "ArrowDown");
		assert.notDeepEqual(await pixelsAlong(canvas, MARKERS_Y), before);
		await stateBecomes(page, "timeline-line", "2");
		await reload(page);
		assert.equal(await selected.textContent(), lines[2].text);
		assert.deepEqual(
			await page.locator(".flag").allTextContents(),
			replayed("milestone").map(({ name }) => name),
		);
	});

	test("what a bound leaves out is said", async (t) => {
		const page = await openPage(t, exported("--max-calls", "20", profile()), { view: "timeline" });

		assert.match(
			await page.textContent(".missing"),
			RegExp(`longest 20 of ${replayed().length} calls`),
		);
	});

	test("calls thinner than a pixel show as their density", async (t) => {
		const timeline = await fetchTimeline();
		const page = await openPage(t, await uses.served(), { view: "summary" });
		const column = (cell) => Array.from({ length: 2000 }, (_, index) => cell(index));
		// Each is a tenth of a pixel after the last: the first half brief, the second nearly touching.
		const thread = {
			...timeline.threads[0],
			function: column(() => 0),
			depth: column(() => 0),
			start_step_ns: column(() => 1e6),
			duration_ns: column((index) => (index < 1000 ? 1e3 : 9e5)),
		};
		const json = { ...timeline, duration_ns: 12.8e9, threads: [thread], lines: [], milestones: [] };

		await page.route(/api\/v1\/timeline/, (route) => route.fulfill({ json }));
		await page.click("#tab-timeline");
		await page.locator("#lanes canvas[width]").waitFor();

		const pixels = await pixelsAlong(page.locator("#lanes canvas"), FIRST_TRACK_Y);
		const [sparse, dense, idle] = [pixels[50], pixels[170], pixels[250]];

		assert.ok(sparse && dense);
		assert.notEqual(sparse, dense);
		assert.equal(idle, "");
	});
});
