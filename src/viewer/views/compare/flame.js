// The paired tree as a flame graph: as wide as one run, and coloured by the change.
import { element } from "#viewer/shell/dom.js";
import { count, duration } from "#viewer/shell/format.js";
import { kindIcon } from "#viewer/shell/icons.js";
import { colour } from "#viewer/shell/theme.js";
import { signedAmount, signedShare } from "#viewer/views/compare/comparison.js";
import { changeOf, marksOf, SMALL_SHARE, trendOf } from "#viewer/views/compare/paired_tree.js";
import { flameGraph } from "#viewer/widgets/flame.js";
import { legend } from "#viewer/widgets/legend.js";

/** @import { Context } from "#viewer/shell/view.js" */
/** @import { Pair, PairedTree } from "#viewer/views/compare/paired_tree.js" */
/** @import { Description } from "#viewer/widgets/tooltip.js" */

/** @typedef {Pair & { total_ns: number }} Frame */

/** Each level costs a request to either tree, so the widest are opened, a few at a time. */
const MOST_LEVELS = 400;
const LEVELS_AT_ONCE = 16;

const LOOKS = {
	added: { sign: "+", label: "Added", colour: "grew", strength: 55 },
	grew: { sign: "▲", label: "Grew", colour: "grew", strength: 37 },
	same: { sign: "", label: `Within ${100 * SMALL_SHARE}%`, colour: "fill-group", strength: 80 },
	shrank: { sign: "▼", label: "Shrank", colour: "shrank", strength: 32 },
	removed: { sign: "−", label: "Removed", colour: "shrank", strength: 48 },
};

/**
 * @param {PairedTree} tree
 * @param {"old" | "new"} side
 * @param {number} parent
 * @returns {Promise<Frame[]>} The widest first.
 */
async function framesUnder(tree, side, parent) {
	return (await tree.level(parent))
		.map((pair) => ({ ...pair, total_ns: pair[side].total_ns }))
		.sort((one, other) => other.total_ns - one.total_ns);
}

/**
 * @param {(parent: number) => Promise<Frame[]>} level
 * @param {Frame[]} waiting
 * @param {number} limit
 * @returns {Promise<{ count: number, rows: Frame[] }>} The count is of those that were seen.
 */
async function widestFrom(level, waiting, limit) {
	/** @type {Frame[]} */
	const rows = [];

	for (let opened = 0; waiting.length && opened < MOST_LEVELS && rows.length < limit; ) {
		const taken = waiting.splice(0, Math.min(LEVELS_AT_ONCE, limit - rows.length));
		const parents = taken.filter((frame) => frame.hasChildren);
		const children = await Promise.all(parents.map(({ id }) => level(id)));

		rows.push(...taken);
		opened += parents.length;
		waiting = waiting.concat(...children).sort((one, other) => other.total_ns - one.total_ns);
	}
	return { count: rows.length + waiting.length, rows };
}

/**
 * @param {Frame} pair
 * @returns {Description}
 */
function describe(pair) {
	const trend = trendOf(pair);
	const marks = marksOf(pair);
	const share = pair.old.total_ns ? ` (${signedShare(changeOf(pair) / pair.old.total_ns)})` : "";
	/** @type {Description["facts"]} */
	const facts = [
		["Old", trend === "added" ? "not called here" : duration(pair.old.total_ns)],
		["New", trend === "removed" ? "not called here" : duration(pair.new.total_ns)],
		["Change", signedAmount(changeOf(pair), "nanoseconds") + share],
		["Calls", `${count(pair.old.calls)} → ${count(pair.new.calls)}`],
	];

	if (marks.length) facts.push(["Marks", marks.join(", ")]);
	return { title: pair.title, icon: kindIcon({ kind: pair.kind, marks }), facts };
}

/**
 * @param {Context} context
 * @param {PairedTree} tree
 * @param {"old" | "new"} side Whose times are the widths.
 */
export async function showFlame({ root, signal }, tree, side) {
	const unseen = side === "new" ? "removed" : "added";
	const looks = Object.entries(LOOKS).filter(([trend]) => trend !== unseen);
	const fills = Object.fromEntries(
		looks.map(([trend, look]) => [trend, colour(look.colour, look.strength)]),
	);
	const totalNs = (await tree.level(-1)).reduce((sum, pair) => sum + pair[side].total_ns, 0);
	const graph = await flameGraph({
		stateKey: "compare-zoom",
		async subtree(parent, minNs, limit) {
			const level = async (/** @type {number} */ id) =>
				(await framesUnder(tree, side, id)).filter((frame) => frame.total_ns >= minNs);

			return { total_ns: totalNs, ...(await widestFrom(level, await level(parent), limit)) };
		},
		fill: (frame) => fills[trendOf(frame)],
		label: (frame) => `${LOOKS[trendOf(frame)].sign} ${frame.title}`.trimStart(),
		describe,
		signal,
	});

	root.append(
		graph.element,
		element(
			"div",
			{ class: "chart-footer" },
			legend(looks.map(([trend, { sign, label }]) => [`${sign} ${label}`, fills[trend]])),
			element("span", {}, `What was ${unseen} has no width in the ${side} run.`),
		),
	);
}
