// usage: node driver.js CHROMIUM TAGPERF PROGRAMS LODASH
// Reads the name of a case from each line of its input, and answers with one figure.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { timeOpening, timeWorstExpansion } from "./timings.js";

const [browserPath, tagperfPath, programs, lodash] = process.argv.slice(2);
const folder = mkdtempSync(join(programs, "viewer-"));

process.on("exit", () => rmSync(folder, { recursive: true }));

function tagperf(...args) {
	return execFileSync(tagperfPath, args, { encoding: "utf8", maxBuffer: Infinity, stdio: "pipe" });
}

function recordAndExport(name, ...args) {
	const [profile, page] = ["prof", "html"].map((type) => join(folder, `${name}.${type}`));

	tagperf("record", "--quiet", "-o", profile, join(programs, name), ...args);
	tagperf("export", "--format", "html", "-o", page, profile);
	return { profile, page, url: pathToFileURL(page).href };
}

async function serve(profile) {
	const server = spawn(tagperfPath, ["serve", "--listen", "127.0.0.1:0", profile]);

	process.on("exit", () => server.kill());
	for await (const line of createInterface({ input: server.stdout }))
		for (const [url] of line.matchAll(/http:\/\/[\d.]+:\d+/g)) return url;
	throw new Error("tagperf serve did not start");
}

const engine = recordAndExport("engine-traced", lodash);
const million = recordAndExport("million");
const [costliest] = JSON.parse(tagperf("report", "--json", "-s", "self", engine.profile)).functions;

assert.equal(
	tagperf("tree", "--threshold", "0", million.profile).match(/ leaf_\d+$/gm).length,
	1e6,
);

const served = await serve(million.profile);
const browser = await chromium.launch({ executablePath: browserPath, args: ["--disable-gpu"] });
const cases = {
	size: () => statSync(engine.page).size / 1e6,
	open: () => timeOpening(browser, engine.url, costliest.title),
	"expand-saved": () => timeWorstExpansion(browser, million.url),
	"expand-served": () => timeWorstExpansion(browser, served),
};

for await (const name of createInterface({ input: process.stdin }))
	console.log(await cases[name]());
await browser.close();
process.exit();
