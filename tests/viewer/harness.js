// One Chromium for all tests, and pages that fail their test on any error or stray request.
// The test files share a process: keep their hooks inside describe(), and await nothing at the top.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { uses } from "./fixtures.js";

const PATIENCE_MS = 30_000;
const OFFLINE_FLAGS = [
	"--disable-background-networking",
	"--disable-component-update",
	"--disable-gpu",
	"--disable-quic",
	"--disable-sync",
	"--no-first-run",
];

let launched;

after(async () => (await launched)?.close());

function findChromium() {
	// The whole browser takes several times as long to open a page.
	const name = process.env.CHROMIUM || "chromium-headless-shell";

	try {
		return execFileSync("sh", ["-c", 'command -v "$0"', name], { encoding: "utf8" }).trim();
	} catch {
		throw new Error(`${name} was not found: install it, or set CHROMIUM to its path`);
	}
}

function browser() {
	return (launched ??= chromium.launch({ executablePath: findChromium(), args: OFFLINE_FLAGS }));
}

function watchForFaults(page, url, expectedErrors) {
	const faults = [];
	const isAllowed = (request) =>
		url.startsWith("file:") ? request.split("#")[0] === url : request.startsWith(url);

	page.on("pageerror", (error) => faults.push(`exception: ${error.stack}`));
	page.on("console", (message) => {
		if (["error", "warning"].includes(message.type()) && !expectedErrors?.test(message.text()))
			faults.push(`console: ${message.text()}`);
	});
	page.on("request", (request) => {
		if (!/^(data|blob):/.test(request.url()) && !isAllowed(request.url()))
			faults.push(`request: ${request.url()}`);
	});
	page.on("dialog", (dialog) => {
		faults.push(`dialog: ${dialog.message()}`);
		void dialog.dismiss();
	});
	return faults;
}

/** Wait until a view is shown and waits for nothing. */
export async function settled(page) {
	await page.waitForFunction(() => document.getElementById("view")?.ariaBusy === "false");
}

/** Wait until the address has this value for the key; null is for none. */
export async function stateBecomes(page, key, value) {
	await page.waitForFunction(
		([key, value]) => new URLSearchParams(location.hash.slice(1)).get(key) === value,
		[key, value],
	);
}

export async function reload(page) {
	await page.reload();
	await settled(page);
}

/**
 * Open a page with the state, such as { view: "calls" }, until the test `t` ends. The options are
 * those of Playwright's newPage(), and expectedErrors: a pattern of console errors to let pass.
 */
export async function openPage(t, url, state = {}, { expectedErrors, ...options } = {}) {
	const viewport = { width: 1280, height: 800 };
	const page = await (await browser()).newPage({ viewport, ...options });
	const faults = watchForFaults(page, url, expectedErrors);

	t.after(async () => {
		const injected = await page.evaluate(() => document.images.length);

		await page.close();
		assert.deepEqual(faults, []);
		assert.equal(injected, 0, "a name was taken for markup");
	});
	page.setDefaultTimeout(PATIENCE_MS);
	await page.goto(`${url}#${new URLSearchParams(state)}`);
	await settled(page);
	return page;
}

/** Two tests, of the fixtures saved and served. Each calls body(page, "saved" or "served", t). */
export function testBothUses(name, state, body, options) {
	for (const [use, url] of Object.entries(uses))
		test(`${name} (${use})`, async (t) =>
			body(await openPage(t, await url(), state, options), use, t));
}
