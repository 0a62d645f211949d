// Recordings of programs/engine.c, and the pages and servers that show them. Each is made at its
// first use, and shared by all tests.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

/** The name of a function, a label, a milestone, a phase, a compilation and more. */
export const HOSTILE = `</script><img src=x onerror=alert(1)>"'&amp;`;

const build = resolve(process.env.BUILD_DIR ?? "build");
const folder = mkdtempSync(join(tmpdir(), "tagperf-viewer-"));
const children = [];

after(() => children.forEach((child) => child.kill()));
process.on("exit", () => rmSync(folder, { recursive: true }));

function shared(make) {
	const made = new Map();

	return (...args) => {
		const key = JSON.stringify(args);

		if (!made.has(key)) made.set(key, make(...args));
		return made.get(key);
	};
}

/** A path in a folder that is removed at the end. */
export function scratch(name) {
	return join(folder, name);
}

/** The path of something that make built. */
export function built(name) {
	return join(build, name);
}

/** Run a command of tagperf, which must succeed, and return its output. */
export function tagperf(...args) {
	return execFileSync(built("tagperf"), args, {
		encoding: "utf8",
		maxBuffer: Infinity,
		stdio: "pipe",
	});
}

export function tagperfJson(command, ...args) {
	return JSON.parse(tagperf(command, "--json", ...args));
}

export const engine = shared(() => {
	const path = scratch("engine<img src=x>");
	const original = built("tests/viewer/programs/engine");

	execFileSync("objcopy", ["--redefine-sym", `renamed=${HOSTILE}`, original, path]);
	return path;
});

function recorded(version) {
	const path = scratch(`${version}.prof`);

	tagperf("record", "-q", "--runs", "5", "-o", path, engine(), version, HOSTILE);
	return path;
}

export const profile = shared(() => recorded("new"));
export const oldProfile = shared(() => recorded("old"));

let pages = 0;

/** The URL of what `tagperf export` writes with these arguments. */
export const exported = shared((...args) => {
	const path = scratch(`page-${++pages}.html`);

	tagperf("export", "--format", "html", "-o", path, ...args);
	return pathToFileURL(path).href;
});

/** Start a program, and wait until a line of its output or errors matches. */
async function started(program, args, pattern) {
	const child = spawn(program, args);
	const lines = [];
	const match = await new Promise((resolve, reject) => {
		children.push(child);
		once(child, "close").then(() => reject(new Error(`${program} ended: ${lines}`)), reject);
		for (const input of [child.stdout, child.stderr])
			createInterface({ input }).on("line", (line) => {
				lines.push(line);
				if (pattern.test(line)) resolve(line.match(pattern)[0]);
			});
	});

	return { child, match };
}

/** A promise of the URL of `tagperf serve` with these arguments. */
export const serving = shared(async (...args) => {
	const command = ["serve", "--listen", "127.0.0.1:0", ...args];

	return `${(await started(built("tagperf"), command, /http:\/\/[\d.]+:\d+/)).match}/`;
});

/** A new process whose request.count keeps rising. Close its stdin to end it. */
export async function liveEngine() {
	return (await started(engine(), ["live"], /^ready$/)).child;
}

/** Each gives the URL of profile(), with oldProfile() to compare it with. */
export const uses = {
	saved: async () => exported("--baseline", oldProfile(), profile()),
	served: () => serving(profile(), oldProfile()),
};
