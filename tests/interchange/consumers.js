// What pprof, flamegraph.pl, speedscope's schema and DevTools make of the exports of one recording.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { analyzeEvents } from "@paulirish/trace_engine/analyze-trace.mjs";
import Ajv from "ajv";
import { built, scratch, tagperf, tagperfJson } from "../viewer/fixtures.js";

const LABEL_IN_JSON = 'a;b "c"\n\ufffdé 12';
const LABEL_IN_TEXT = String.raw`a;b "c"\x0a\xffé 12`;

const peers = built("peers-interchange/usr");
const profile = scratch("names.prof");

tagperf("record", "-q", "-o", profile, built("tests/interchange/programs/names"));

const report = tagperfJson("report", profile);
const sum = (numbers) => numbers.reduce((one, other) => one + other, 0);
const sorted = (numbers) => numbers.filter(Boolean).sort((one, other) => one - other);
const frameName = ({ title, kind }) => (kind === "function" ? title : `${title} [${kind}]`);

function exported(format, ...options) {
	const path = scratch(`names.${format}`);

	tagperf("export", "--format", format, "-o", path, ...options, profile);
	return path;
}

function exportedJson(...args) {
	return JSON.parse(readFileSync(exported(...args), "utf8"));
}

/** Run a consumer, which must have no complaint. */
function consume(program, ...args) {
	const { status, stdout, stderr, error } = spawnSync(program, args, { encoding: "utf8" });

	assert.ifError(error);
	assert.equal(stderr, "");
	assert.equal(status, 0);
	return stdout;
}

/** One figure of the report, by the name of a frame. */
function reported(figure, label) {
	return new Map(
		report.functions.map((row) => [frameName(row).replace(LABEL_IN_JSON, label), row[figure]]),
	);
}

function pprof(...args) {
	const pattern = ["-path", "*/pkg/tool/*/pprof", "-type", "f"];

	return consume(execFileSync("find", [peers, ...pattern], { encoding: "utf8" }).trim(), ...args);
}

/** A column of pprof's table, by name. */
function top(column, ...args) {
	const row = /^ *(?<flat>\d+)\S* +\S+% +\S+% +(?<cum>\d+)\S* +\S+% {2}(?<name>.*)$/gm;
	const rows = [...pprof("-top", "-nodefraction=0", ...args).matchAll(row)];

	return new Map(
		rows.map(({ groups }) => [
			groups.name.replace(/ \((partial-)?inline\)$/, ""),
			Number(groups[column]),
		]),
	);
}

function assertSameFigures(actual, expected) {
	const nonzero = (map) => new Map([...map].filter(([, figure]) => figure));

	assert.ok(nonzero(expected).size >= 6);
	assert.deepEqual(nonzero(actual), nonzero(expected));
}

test("pprof has the report's self times and calls, however the stacks are shaped", () => {
	for (const options of [[], ["--fold"], ["--max-depth", "3"], ["--root", "thread"]]) {
		const path = exported("pprof", ...options);

		assertSameFigures(top("flat", "-unit=ns", path), reported("self_ns", LABEL_IN_TEXT));
		assertSameFigures(top("flat", "-sample_index=calls", path), reported("calls", LABEL_IN_TEXT));
	}
});

test("pprof has the report's totals", () => {
	const totals = top("cum", "-unit=ns", exported("pprof"));

	assertSameFigures(totals, reported("total_ns", LABEL_IN_TEXT));
});

test("pprof shows an inlined call at its line, and the notes", () => {
	const source = readFileSync(new URL("programs/names.c", import.meta.url), "utf8").split("\n");
	const line = source.findIndex((text) => text.includes("the inlined call")) + 1;
	const path = exported("pprof", "--fold");
	const table = pprof("-top", "-lines", "-nodefraction=0", path);

	assert.match(table, /% {2}hash \S*names\.c:\d+ \(inline\)$/m);
	assert.match(table, new RegExp(`% {2}intern \\S*names\\.c:${line}$`, "m"));
	assert.match(pprof("-comments", path), /^a recursive call is folded/m);
});

/** The names and widths of the boxes that flamegraph.pl draws. */
function flameGraph(...options) {
	const script = `${peers}/share/perl5/Devel/NYTProf/flamegraph.pl`;
	const svg = consume("perl", script, "--minwidth=0", exported("folded", ...options));

	return [...svg.matchAll(/<title>(.*) \(([\d,]+) samples, [\d.]+%\)<\/title>/g)].map((box) => ({
		name: box[1],
		ns: Number(box[2].replaceAll(",", "")),
	}));
}

test("flamegraph.pl draws a box for each node of the tree, and the report's total", () => {
	for (const options of [[], ["--no-fold"], ["--root", "thread"], ["--by", "code"]]) {
		const { nodes } = tagperfJson("tree", "-p", "0", ...options, profile);

		assert.deepEqual(
			sorted(flameGraph("--fold", ...options).map(({ ns }) => ns)),
			sorted([report.total_ns, ...nodes.map((node) => node.total_ns)]),
		);
	}
});

test("flamegraph.pl takes each name for one frame", () => {
	const names = flameGraph("--root", "thread").map(({ name }) => name);

	assert.ok(names.includes(String.raw`load: a\x3bb &quot;c&quot;\x0a\xffé 12 [scope]`), `${names}`);
	assert.ok(names.some((name) => name.includes(String.raw`pool\x3b1\x202`)));
});

/** The self time of each frame. The schema cannot check that events nest, so this does. */
function selfTimesOf({ shared, profiles: [{ events, endValue }] }) {
	const times = new Map();
	const stack = [];
	let now = 0;

	for (const { type, frame, at } of events) {
		const name = shared.frames[stack.at(-1)]?.name;

		assert.ok(at >= now);
		times.set(name, (times.get(name) ?? 0) + at - now);
		now = at;
		if (type === "O") stack.push(frame);
		else assert.equal(stack.pop(), frame);
	}
	assert.deepEqual([stack, now], [[], endValue]);
	return times;
}

test("speedscope's schema passes a file with the report's self times", () => {
	const schema = createRequire(import.meta.url)("speedscope/dist/release/file-format-schema.json");
	const validate = new Ajv({ strict: false }).compile(schema);

	assert.ok(!validate({ profiles: [] }));
	for (const options of [[], ["--fold"], ["--root", "thread"]]) {
		const file = exportedJson("speedscope", ...options);

		assert.ok(validate(file), JSON.stringify(validate.errors));
		assertSameFigures(selfTimesOf(file), reported("self_ns", LABEL_IN_JSON));
		assert.equal(file.profiles[0].endValue, report.total_ns);
	}
});

/** The threads that DevTools finds, with the calls that it has placed in their trees. */
async function devTools(...options) {
	const { traceEvents } = exportedJson("chrome", ...options);
	const { Meta, Renderer } = (await analyzeEvents(traceEvents)).parsedTrace.data;
	const [[pid, { threads }]] = Renderer.processes;
	const nodes = [...Renderer.entryToNode.values()];

	return {
		program: Meta.processNames.get(pid).args.name,
		threads: [...threads.values()],
		calls: nodes.filter(({ entry }) => entry.ph === "X"),
	};
}

test("DevTools nests every call as replay does", async () => {
	const row = (...members) => JSON.stringify(members);
	const { events } = tagperfJson("replay", profile);
	const { calls } = await devTools();

	assert.deepEqual(
		calls
			.map(({ entry: { tid, ts, name, args }, depth }) =>
				row(tid, Math.trunc(ts * 1000), depth, name, args.duration_ns),
			)
			.sort(),
		events
			.filter((event) => "depth" in event)
			.map((call) => row(call.tid, call.time_ns, call.depth, call.title, call.duration_ns))
			.sort(),
	);
});

test("DevTools has the report's calls, and its total to within the hooks' cost", async () => {
	const { calls } = await devTools();
	const roots = calls.filter(({ depth }) => depth === 0);
	const excess = sum(roots.map(({ entry }) => entry.args.duration_ns)) - report.total_ns;

	for (const { title, calls: count } of report.functions)
		assert.equal(calls.filter(({ entry }) => entry.name === title).length, count, title);
	// Each call is also rounded from ticks by itself.
	assert.ok(Math.abs(excess) <= report.overhead_ns + calls.length, `${excess} ns`);
});

test("DevTools finds the names, the milestone and the log line", async () => {
	const { program, threads } = await devTools();
	const marks = threads.flatMap(({ entries }) => entries.map(({ cat, name }) => `${cat} ${name}`));

	assert.equal(program, "names");
	assert.deepEqual(threads.map(({ name }) => name).sort(), ["names", "pool;1 2"]);
	assert.ok(marks.includes('milestone loaded; "all"'));
	assert.ok(marks.includes(`log loading ${LABEL_IN_JSON}`));
});

test("DevTools places every call of a bounded trace", async () => {
	assert.equal((await devTools("--max-calls", "25")).calls.length, 25);
});
