// Times by the page's own clock, so that driving the browser costs nothing.
/* global document, MutationObserver, requestAnimationFrame, window */
import assert from "node:assert/strict";

/**
 * The rows of programs/million.c to open in turn: a name's start, the place among the closed rows
 * of that name, and how many children it has. An open wide row pushes those below it out of sight.
 */
const CLICKS = {
	"top-down": [
		{ prefix: "trunk_", place: 0, children: 10 },
		{ prefix: "branch_", place: 1, children: 10000 },
		{ prefix: "branch_", place: 0, children: 10000 },
	],
	"bottom-up": [
		{ prefix: "leaf_", place: 0, children: 10 },
		{ prefix: "branch_", place: 0, children: 10 },
	],
};

/** Runs in the page. painted(find) gives what was found, and when the frame with it was drawn. */
function installProbe() {
	window.painted = async (find) => {
		const found = await new Promise((resolve) => {
			const observer = new MutationObserver(() => {
				if (!find()) return;
				observer.disconnect();
				resolve(find());
			});

			if (find()) resolve(find());
			else observer.observe(document, { childList: true, subtree: true });
		});

		await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
		return { found, at: performance.now() };
	};
}

/** Runs in the page, from its start. */
function openSummaryThenCalls() {
	window.result = (async () => {
		const summary = await window.painted(() => document.querySelector(".costs tbody th"));

		document.querySelector('#header a[href*="view=calls"]').click();

		const calls = await window.painted(() =>
			document.querySelector('.calls-view .row .name[title="main"]'),
		);

		return { costliest: summary.found.querySelector("span").textContent, ms: calls.at };
	})();
}

/** Runs in the page, before the click. */
function awaitChildren(row) {
	const level = String(Number(row.ariaLevel) + 1);
	const child = () => row.nextElementSibling?.ariaLevel === level && row.nextElementSibling;

	window.result = new Promise((resolve) => {
		row.addEventListener("pointerup", async ({ timeStamp }) => {
			const { found, at } = await window.painted(child);

			resolve({ children: Number(found.ariaSetSize), ms: at - timeStamp });
		});
	});
}

/** Each page has a context of its own, and so finds nothing in a cache. */
async function withPage(browser, url, scripts, work) {
	const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });

	page.on("pageerror", (error) => assert.fail(error));
	for (const script of [installProbe, ...scripts]) await page.addInitScript(script);
	await page.goto(url);
	await work(page);
	await page.close();
}

function resultOf(page) {
	return page.waitForFunction(() => window.result).then((handle) => handle.jsonValue());
}

export async function timeOpening(browser, url, costliest) {
	let result;

	await withPage(browser, url, [openSummaryThenCalls], async (page) => {
		result = await resultOf(page);
	});
	assert.equal(result.costliest, costliest);
	return result.ms;
}

async function timeExpansion(page, { prefix, place, children }) {
	const closed = page.locator(`.row[aria-expanded=false]:has(.name[title^=${prefix}])`).nth(place);

	await closed.evaluate(awaitChildren);
	await closed.locator("[data-action=open]").click();

	const result = await resultOf(page);

	assert.equal(result.children, children);
	return result.ms;
}

export async function timeWorstExpansion(browser, url) {
	const times = [];

	for (const [direction, clicks] of Object.entries(CLICKS))
		await withPage(browser, `${url}#view=calls&direction=${direction}`, [], async (page) => {
			await page.waitForSelector("#view[aria-busy=false] .row");
			for (const click of clicks) times.push(await timeExpansion(page, click));
		});
	return Math.max(...times);
}
